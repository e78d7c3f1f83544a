"""Examples come only from those who give them, and wait for an owner."""

import pytest

from bot import limits
from bot.retraining.examples import as_example
from db import examples
from db.records import ExampleState
from tests.bot.campus import POST, data_of, labels


def accepted(campus):
    return {
        row.text: row.label for row in campus.query(lambda tx: examples.in_state(tx, ExampleState.ACCEPTED))
    }


async def upload(campus, content, name="examples.csv", **details):
    campus.owner.upload(name, content if isinstance(content, bytes) else content.encode(), **details)
    await campus.settle()
    return campus.owner.inbox[-1].text


async def test_teaching_a_text_again_changes_its_label(campus):
    await campus.ask(campus.owner, "/teach taxi 노랑이 ㄱ")
    await campus.ask(campus.owner, "/teach other 노랑이 ㄱ")
    assert "/teach taxi" in (await campus.ask(campus.owner, "/teach 노랑이 ㄱ")).text
    assert accepted(campus) == {"노랑이 ㄱ": "other"}


@pytest.mark.parametrize(("decision", "learnt"), [("받기", {"노랑이 ㄱ": "taxi"}), ("버리기", {})])
async def test_an_admins_example_waits_for_review(campus, decision, learnt):
    await campus.ask(campus.admin, "/teach taxi 노랑이 ㄱ")
    assert accepted(campus) == {}
    review = await campus.ask(campus.owner, "/review")
    assert "노랑이 ㄱ" in review.text
    await campus.press(campus.owner, review, decision)
    assert "없어요" in review.text
    assert accepted(campus) == learnt


async def test_a_text_is_given_only_by_pressing_a_button_that_says_so(campus):
    person = campus.member()
    answer = await campus.ask(person, POST)
    assert "학습용으로" in answer.text
    assert "없어요" in (await campus.ask(campus.owner, "/review")).text
    assert "오래된" in await campus.press_data(
        campus.owner, campus.owner.inbox[0], data_of(answer, "틀렸어요")
    )
    for _ in range(2):
        await campus.press(person, answer, "틀렸어요")
    review = await campus.ask(campus.owner, "/review")
    assert "1개" in review.text
    await campus.press(campus.owner, review, "받기")
    assert accepted(campus) == {POST: "other"}


async def test_an_owners_press_is_accepted_at_once_and_may_be_changed(campus):
    answer = await campus.ask(campus.owner, POST)
    for label, learnt in [("틀렸어요", "other"), ("틀렸어요", "other"), ("맞아요", "taxi")]:
        assert "/retrain" in await campus.press(campus.owner, answer, label)
        assert accepted(campus) == {POST: learnt}


async def test_nothing_is_taken_from_a_group(campus):
    forwarded = campus.owner.say(POST, forwarded=True)
    await campus.ask(campus.owner, "/classify", reply_to=forwarded)
    await campus.ask(campus.owner, f"/teach taxi {POST}", forwarded=True)
    await campus.ask(campus.admin, "/taxi", campus.group, reply_to=await campus.post())
    assert not any("👍" in label for message in campus.owner.inbox for label in labels(message))
    assert [campus.query(lambda tx, state=state: examples.count(tx, state)) for state in ExampleState] == [
        0,
        0,
        0,
    ]


async def test_an_owners_file_is_accepted_whole(campus):
    assert "2개가 새 예문" in await upload(campus, "Text;Label\r\n노랑이 ㄱ;True\r\n\r\n치킨 ㄱ;False\r\n")
    assert accepted(campus) == {"노랑이 ㄱ": "taxi", "치킨 ㄱ": "other"}


async def test_a_file_from_korean_excel_is_read_once_its_caption_says_so(campus):
    content = "text,label\n노랑이 ㄱ,1\n치킨 ㄱ,0\n".encode("cp949")
    assert "--encoding cp949" in await upload(campus, content)
    await upload(campus, content, caption="--encoding cp949")
    assert len(accepted(campus)) == 2


async def test_a_caption_may_name_a_files_columns(campus):
    content = "글 내용,라벨\n노랑이 ㄱ,1\n치킨 ㄱ,0\n"
    assert "'글 내용', '라벨'" in await upload(campus, content)
    await upload(campus, content, caption='--text-column "글 내용" --label-column 라벨')
    assert len(accepted(campus)) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text,label\n가,taxi\n나,taxi\n", "라벨이 전부 같아요"),
        ("text,label\n가,taxi\n나,<maybe>\n", "3번째 줄: 모르는 라벨"),
        ("text,label\n가,taxi\n나,other\n가,other\n", "4번째 줄"),
        ("text,label\n" + "".join(f"글{row},{row % 2}\n" for row in range(limits.EXAMPLES + 1)), "5,000"),
        ("x" * (limits.UPLOAD_BYTES + 1), "2 MB"),
    ],
    ids=["one class", "unknown label", "contradiction", "too many rows", "too big"],
)
async def test_a_bad_file_is_refused_with_its_cause(campus, content, cause):
    assert cause in await upload(campus, content)
    assert accepted(campus) == {}


async def test_with_nothing_new_retrain_says_how_to_add_examples(campus):
    assert "/teach taxi" in (await campus.ask(campus.owner, "/retrain")).text


@pytest.mark.parametrize(
    ("lesson", "learnt"),
    [
        ("택시팟 아님 치킨 ㄱ", {"치킨 ㄱ": "other"}),
        ("택시팟 ㄱ", {"ㄱ": "taxi"}),
        ("택시 요금 얼마예요?", {}),
    ],
)
async def test_a_label_is_told_from_the_start_of_the_text(campus, lesson, learnt):
    await campus.ask(campus.owner, f"/teach {lesson}")
    assert accepted(campus) == learnt


async def test_a_wrong_file_can_be_taken_back(campus):
    await campus.ask(campus.owner, "/teach taxi 노랑이 ㄱ")
    await upload(campus, "text,label\n가,taxi\n나,other\n")
    await campus.press(campus.owner, campus.owner.inbox[-1], "되돌리기")
    assert accepted(campus) == {"노랑이 ㄱ": "taxi"}


def marks(campus):
    stored = campus.query(lambda tx: examples.in_state(tx, ExampleState.ACCEPTED))
    return {
        each.text: each.spans and {span.field: span.text for span in each.spans}
        for each in map(as_example, stored)
    }


SLANG = ["6시 정문에서 노랑이까지", "7시 노랑이까지 가실 분"]


async def test_each_line_is_shown_as_it_was_read(campus):
    answer = await campus.ask(campus.owner, f"/teach taxi {POST}\nother 6시 치킨\n<b>피자")
    assert accepted(campus) == {POST: "taxi", "6시 치킨": "other", "<b>피자": "other"}
    assert "↳ 시간 “6시 반” · 출발 “정문” · 도착 “대전역” · 자리 “2명”\n2. 💬 6시 치킨" in answer.text
    assert marks(campus)[POST] == {"when": "6시 반", "from": "정문", "to": "대전역", "seats": "2명"}


async def test_one_press_stops_a_word_being_a_place_in_every_line(campus):
    answer = await campus.ask(campus.owner, "\n".join(["/teach taxi", *SLANG]))
    assert marks(campus) == dict.fromkeys(SLANG)
    data = data_of(answer, "“노랑이” 장소 아님")
    for _ in range(2):
        await campus.press_data(campus.owner, answer, data)
    mended = {SLANG[0]: {"when": "6시", "from": "정문"}, SLANG[1]: {"when": "7시"}}
    assert marks(campus) == mended
    assert "❓" not in answer.text
    await campus.ask(campus.owner, f"/teach taxi {SLANG[0]}")
    assert marks(campus) == mended


async def test_a_word_that_is_marked_only_in_part_goes_with_the_same_press(campus):
    answer = await campus.ask(campus.owner, "/teach taxi [노랑](to)이 ㄱ\n[노랑이](from) ㄱㄱ")
    await campus.press(campus.owner, answer, "장소 아님")
    assert marks(campus) == {"노랑이 ㄱ": (), "노랑이 ㄱㄱ": ()}


async def test_a_line_is_mended_word_by_word_or_taken_out(campus):
    answer = await campus.ask(campus.owner, "\n".join(["/teach taxi", *SLANG]))
    for label in ("✏️1", "노랑이까지", "정문에서", "이대로", "✏️2", "이 줄 빼기"):
        await campus.press(campus.owner, answer, label)
    assert marks(campus) == {SLANG[0]: {"when": "6시", "to": "정문"}}
    await campus.press(campus.owner, answer, "모두 빼기")
    assert marks(campus) == {}


async def test_an_admins_marks_outlast_review_and_are_then_no_longer_theirs_to_change(campus):
    answer = await campus.ask(campus.admin, "/teach taxi 노랑이 [둔산](to)ㄱ")
    review = await campus.ask(campus.owner, "/review")
    assert "도착 “둔산”" in review.text
    await campus.press(campus.owner, review, "받기")
    assert "확인이 끝난" in await campus.press(campus.admin, answer, "모두 빼기")
    assert marks(campus) == {"노랑이 둔산ㄱ": {"to": "둔산"}}


async def test_a_full_lesson_fits_one_message_and_a_longer_one_is_refused(campus):
    taught = [f"{number}번 🚕 {POST} {POST}" for number in range(limits.LINES_PER_LESSON + 1)]
    assert "40줄까지" in (await campus.ask(campus.owner, "\n".join(["/teach taxi", *taught]))).text
    assert "20개까지" in (await campus.ask(campus.admin, "\n".join(["/teach taxi", *taught[1:]]))).text
    assert accepted(campus) == {}
    assert "\n40. 🚕" in (await campus.ask(campus.owner, "\n".join(["/teach taxi", *taught[1:]]))).text
