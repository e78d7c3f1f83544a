"""Whole exchanges on the board, with the shipped models."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.conversation.board import EVENTS_PER_RIDE, Problem
from ml.conversation.events import Event, Kind
from ml.conversation.ride import State, fold
from ml.places.aliases import Places
from tests.conversation.room import JUN, MINA, POST, POSTER, Room, shown
from tests.times import chatter

either_follower = pytest.mark.parametrize("model", [None, "rules"])


def test_a_ride_sent_in_pieces_is_one_ride_that_quotes_them_all():
    room = Room()
    for piece in ("오늘 6시에", "대전역 택시 타실 분", "정문에서요"):
        room.say(piece, after=6)
    assert shown(room.ride) == "open 18:00 정문>대전역 ?"
    assert room.ride.text == "오늘 6시에\n대전역 택시 타실 분\n정문에서요"


@pytest.mark.parametrize(
    "post", ["이따 여섯시반 쪽문에서대전역 택팟 두분 구해여", "대전역 택시 같이 타실 분"]
)
def test_a_posters_other_talk_is_no_piece_of_their_ride(post):
    room = Room()
    room.say("6시 반에 치킨 같이 시키실 두 분 구해요")
    room.say(post, after=5)
    assert [event.text for event in room.ride.events] == [post]
    assert bool(room.ride.trip.depart) == ("여섯시반" in post)


def test_an_answer_fills_what_the_post_left_out():
    room = Room()
    room.say("6시 대전역 택시 타실 분")
    room.say("어디서 타요?", MINA, after=300)
    room.say("희망관이요")
    assert shown(room.ride) == "open 18:00 희망관>대전역 ?"


@pytest.mark.parametrize(
    ("answer", "leaves"),
    [
        ("넵 그때 봬요", "18:20"),
        ("넵 좋아요", "18:20"),
        ("죄송해요 기차 때문에 어려워요", "18:00"),
        ("10분까지는 돼요", "18:10"),
    ],
)
def test_a_proposal_counts_once_the_poster_agrees(answer, leaves):
    room = Room()
    room.say(POST)
    room.say("저요! 혹시 20분도 괜찮으세요?", MINA)
    assert shown(room.ride) == "open 18:00 정문>대전역 2"
    room.say(answer)
    assert shown(room.ride) == f"open {leaves} 정문>대전역 2"


@either_follower
def test_people_ask_for_a_seat_and_take_it_back_and_their_words_are_not_kept(model):
    room = Room(model)
    post = room.say(POST)
    room.say("저요", MINA)
    room.say("저도요", JUN)
    room.say("저 빠질게요", MINA, reply_to=post)
    assert list(room.ride.party.answers) == [JUN]
    assert [event.text for event in room.ride.events] == [POST, None, None, None]


def test_an_ask_goes_to_the_ride_that_it_names():
    room = Room()
    room.say(POST)
    room.say("7시 기숙사에서 터미널 택시 타실 분", JUN)
    room.say("대전역 아직 자리 있나요?", MINA)
    assert [list(ride.party.answers) for ride in room.rides] == [[MINA], []]


@either_follower
def test_a_post_may_hold_two_rides(model):
    room = Room(model)
    room.say("6시 정문에서 대전역, 9시 대전역에서 기숙사 택시 같이 타실 분")
    assert list(map(shown, room.rides)) == ["open 18:00 정문>대전역 ?", "open 21:00 대전역>기숙사 ?"]


def test_a_second_taxi_leaves_the_first_and_its_party_alone():
    room = Room()
    room.say(POST)
    room.say("저요", MINA)
    room.say("마감")
    room.say("6시 정문에서 대전역 한 대 더 갑니다 타실 분")
    assert [(ride.state, list(ride.party.answers)) for ride in room.rides] == [
        ("closed", [MINA]),
        ("open", []),
    ]


@either_follower
def test_saying_a_ride_again_makes_no_second_one(model):
    room = Room(model)
    room.say(POST)
    again = room.say(POST, after=1200)
    assert room.ride.post.message == again.id


@either_follower
@pytest.mark.parametrize("words", ["저 취소할게요", "취소", "cancelled"])
def test_neither_a_reply_to_something_else_nor_another_topic_cancels(model, words):
    room = Room(model)
    room.say(POST, topic=5)
    room.say(words, reply_to=room.say("치킨 시킬 사람", MINA, topic=5), topic=5)
    room.say(words, topic=6)
    room.say(words)
    assert room.ride.state is State.OPEN


@either_follower
def test_with_two_rides_a_closing_must_name_one_and_an_alias_will_do(model):
    room = Room(model, Places(aliases=(("대전역", "본역"),)))
    room.say(POST)
    room.say("내일 9시 기숙사에서 터미널 택시 타실 분")
    room.say("마감")
    assert room.outcome.problem is Problem.WHICH_RIDE
    room.say("본역 마감")
    assert [ride.state for ride in room.rides] == [State.CLOSED, State.OPEN]


@either_follower
def test_an_edited_follow_up_applies_once(model):
    room = Room(model)
    room.say(POST.replace("두 분", "세 분"))
    room.edit(room.say("10분 늦출게요"), "20분 늦출게요")
    room.edit(room.say("한 분 구했어요"), "두 분 구했어요")
    assert shown(room.ride) == "open 18:20 정문>대전역 1"


@either_follower
@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (f"[마감] {POST}", "closed 18:00 정문>대전역 2"),
        (f"{POST}\n→ 마감됐습니다", "closed 18:00 정문>대전역 2"),
        ("6시 정문에서 대전역 택시 같이 타실 분 4/4", "closed 18:00 정문>대전역 2"),
        (f"CANCELLED {POST}", "cancelled 18:00 정문>대전역 2"),
        (f"{POST} (7시로 변경)", "open 19:00 정문>대전역 2"),
        (POST.replace("정문", "쪽문"), "open 18:00 쪽문>대전역 2"),
        (f"{POST}, 선착순 마감", "open 18:00 정문>대전역 2"),
        (f"{POST} 당일 취소 금지", "open 18:00 정문>대전역 2"),
        ("오늘 학식 뭐예요?", "withdrawn 18:00 정문>대전역 2"),
    ],
)
def test_an_edit_of_the_post_counts_until_it_is_undone(model, edited, expected):
    room = Room(model)
    post = room.say(POST)
    room.edit(post, edited)
    assert shown(room.ride) == expected
    room.edit(post, POST)
    assert shown(room.ride) == "open 18:00 정문>대전역 2"


def test_a_new_ride_takes_nothing_from_other_peoples_words():
    room = Room()
    room.say("내일 9시 기숙사에서 터미널 택시 타실 분", JUN)
    room.say("6시 반에 치킨 같이 시키실 두 분 구해요", MINA, after=5)
    room.say("대전역 택시 같이 타실 분", after=5)
    room.say("6시 반 정문에서 유성온천역 택시 같이 타실 분 2명 구해요", 4, after=5)
    assert list(map(shown, room.rides[1:])) == ["open ? ?>대전역 ?", "open 18:30 정문>유성온천역 2"]


@pytest.mark.parametrize(("words", "state"), [("마감", "closed"), ("취소할게요", "cancelled")])
def test_the_guides_words_work_across_other_peoples_talk(words, state):
    room = Room()
    room.say(POST)
    for text in ("배고프다", "과제 다 했어?", "ㅋㅋㅋ", "오늘 춥네", "내일 휴강이래", "졸려"):
        room.say(text, MINA, after=1)
    room.say("나도 졸리다", after=1)
    room.say(words, after=1)
    assert room.ride.state == state


def test_a_proposal_is_still_answered_after_much_chatter():
    room = Room()
    room.say(POST)
    room.say("혹시 6시 반은 안 될까요?", MINA)
    for text in (
        "그 영화 스토리가 너무 지루하고 유치했어",
        "배우들의 연기는 정말 훌륭했는데",
        "결말이 너무 허무해",
        "감독의 연출력이 부족한 작품이야",
        "원작 소설의 감동을 전혀 느낄 수 없는 영화",
    ):
        room.say(text, JUN, after=5)
    room.say("네 그렇게 해요")
    assert shown(room.ride) == "open 18:30 정문>대전역 2"


@either_follower
@pytest.mark.parametrize(
    ("minutes_late", "words", "expected"),
    [
        (30, "7시로 변경", ["open 19:00 정문>대전역 2"]),
        (30, "마감", ["closed 18:00 정문>대전역 2"]),
        (30, POST.replace("6시", "7시"), ["open 18:00 정문>대전역 2", "open 19:00 정문>대전역 2"]),
        (70, "8시로 변경", ["open 18:00 정문>대전역 2"]),
    ],
)
def test_a_poster_may_speak_of_an_overdue_ride_for_an_hour(model, minutes_late, words, expected):
    room = Room(model)
    room.say(POST, after=0)
    room.say(words, after=60 * (120 + minutes_late))
    assert list(map(shown, room.rides)) == expected


@either_follower
def test_an_overdue_ride_takes_no_askers_and_yields_to_its_posters_next(model):
    room = Room(model)
    post = room.say(POST, after=0)
    room.say("저요", MINA, after=60 * 150, reply_to=post)
    room.say("내일 9시 기숙사에서 터미널 택시 타실 분")
    room.say("마감")
    assert [(ride.state, ride.party.answers) for ride in room.rides] == [("open", {}), ("closed", {})]


def test_a_new_ride_is_on_the_day_that_its_writer_just_named():
    room = Room()
    room.say("금요일에 집 가시는 분 계세요?")
    room.say("4시 20분 정문에서 대전역 택시 같이 타요")
    assert shown(room.ride) == "open 12/16:20 정문>대전역 ?"


def test_a_poster_who_closes_a_food_order_leaves_the_taxi_open():
    room = Room()
    room.say(POST)
    room.say("치킨 같이 시키실 분 두 명 구해요", after=300)
    room.say("저요", MINA)
    room.say("마감")
    assert shown(room.ride) == "open 18:00 정문>대전역 2"


def accept_mina(room):
    room.say("저요", MINA)
    room.board.put(room.ride.after(Event(kind=Kind.ACCEPTED, at=room.now, chat=1, person=MINA)))


@either_follower
def test_one_who_was_accepted_takes_one_seat_whatever_the_poster_then_writes(model):
    for write in (
        lambda room, post: room.say("한 분 구했어요"),
        lambda room, post: room.say(POST),
        lambda room, post: room.say(POST, chat=2),
        lambda room, post: room.edit(post, POST.replace("두 분", "한 분")),
    ):
        room = Room(model)
        post = room.say(POST)
        accept_mina(room)
        write(room, post)
        assert shown(room.ride) == "open 18:00 정문>대전역 1"


def test_a_ride_takes_only_so_many_events_but_can_always_end():
    room = Room("rules")
    post = room.say(POST)
    room.say("한 분 더")
    room.board.put(room.ride.after(*room.ride.events[-1:] * EVENTS_PER_RIDE))
    room.say("저요", MINA, reply_to=post)
    assert room.outcome.rides == {}
    room.say("취소")
    assert room.ride.state is State.CANCELLED


_WORDS = st.one_of(
    chatter,
    st.sampled_from(
        [POST, "대전역 가실 분", "7시요", "저요", "넵", "마감", "취소", "한 분 더", "10분 늦출게요", "4/4"]
    ),
)
_STEPS = st.lists(
    st.tuples(
        _WORDS, st.sampled_from([POSTER, MINA]), st.sampled_from(["say", "reply", "edit"]), st.integers(0, 9)
    ),
    max_size=8,
)


@either_follower
@settings(derandomize=True, max_examples=80, deadline=None)
@given(steps=_STEPS)
def test_in_any_chat_only_posters_change_rides_and_a_reaction_changes_nothing(model, steps):
    room = Room(model)
    turns = [room.say(POST)]
    for text, writer, how, index in steps:
        index %= len(turns)
        if how == "edit":
            turn = turns[index] = room.edit(turns[index], text)
        else:
            turns.append(turn := room.say(text, writer, reply_to=turns[index] if how == "reply" else None))
        for ride in room.outcome.rides.values():
            kinds = {event.kind for event in ride.events_of(turn.id)}
            assert ride.poster == turn.writer or kinds <= {Kind.ASKED, Kind.LEFT}
            assert ride == fold(ride.id, ride.poster, ride.events, ride.chat)
        room.edit(turn, turn.text)
        assert room.outcome.rides == {}
