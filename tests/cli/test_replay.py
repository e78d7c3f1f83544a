import json
from pathlib import Path

import pytest
from rich.text import Text

from bot.cli import stories
from bot.cli.summary import Summary
from ml.conversation.playback import Played
from ml.files.conversations import read_conversations

POST = "6시 정문에서 대전역 택시 같이 타실 분 2명 구해요"
RIDE = {
    "ride": 1,
    "state": "open",
    "depart": ["2027-03-12T18:00"] * 2,
    "from": "정문",
    "to": "대전역",
    "seats": 2,
}
LINES = [
    {"chat": "a", "id": 1, "who": "준", "sent": "2027-03-12T17:40:05", "text": POST, "rides": [RIDE]},
    {"chat": "a", "id": 2, "who": "민아", "sent": "2027-03-12T17:41:00", "text": "치킨 맛있다", "topic": 7},
    {"chat": "a", "id": 3, "who": "준", "sent": "2027-03-12T17:42:00", "text": POST.replace("2명", "3명"),
     "edits": 1, "rides": [RIDE | {"seats": 3}]},
    {"chat": "a", "id": 4, "who": "준", "sent": "2027-03-12T17:45:00", "text": "마감합니다", "reply_to": 1,
     "rides": [RIDE | {"seats": 3, "state": "closed"}]},
]  # fmt: skip
KAKAO = f"""택시방 님과 카카오톡 대화
저장한 날짜 : 2027-03-12 21:00:00

--------------- 2027년 3월 12일 금요일 ---------------
[준] [오후 5:40] {POST}
[민아] [오후 5:41] 취소합니다
[준] [오후 5:45] 마감합니다
"""


def saved(content, name="chat.jsonl"):
    text = content if isinstance(content, str) else "".join(f"{json.dumps(line)}\n" for line in content)
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.fixture(autouse=True)
def _rules(taxipot, monkeypatch):
    monkeypatch.setenv("TAXIPOT_MODEL", "rules")


def test_json_is_the_conversation_with_the_boards_own_labels(taxipot):
    mislabelled = [line | {"rides": "wrong", "asks": 9} for line in LINES]
    assert taxipot("replay", saved(mislabelled), "--json").objects == LINES


def test_an_export_is_told_as_each_rides_story_and_a_summary(taxipot):
    lines = [" ".join(line.split()) for line in taxipot("replay", saved(KAKAO, "방.txt")).out.splitlines()]
    assert lines[2:5] == [
        "Ride 1: 정문 → 대전역 · Fri 2027-03-12 18:00 · closed",
        f"03-12 17:40 new ride 준: {POST} ⇒ 18:00, from 정문, to 대전역, 2 seats",
        "17:45 closed 준: 마감합니다",
    ]
    assert {"Messages 3 from 2 writers, on 2027-03-12", "Rides 1 from 1 poster", "Closed 1 (100%)"} < set(
        lines
    )


def test_a_story_shows_who_asked_and_the_proposal_that_moved_the_ride():
    other = {"chat": "a", "who": "민아"}
    path = saved(
        [
            LINES[0],
            other | {"id": 2, "sent": "2027-03-12T17:42", "text": "저요", "asks": 1},
            other | {"id": 3, "sent": "2027-03-12T17:43", "text": "20분 돼요?"},
            LINES[3]
            | {"text": "넵", "reply_to": None, "rides": [RIDE | {"depart": ["2027-03-12T18:20"] * 2}]},
            other | {"id": 5, "sent": "2027-03-12T17:50", "text": "빠질게요", "leaves": 1},
        ]
    )
    summary = Summary()
    played = (Played(line, line.labels) for line in read_conversations(path))
    [story] = stories.stories(summary.count_messages(played))
    summary.count_ride(story)
    lines = [
        " ".join(Text.from_ansi(line).plain.split())
        for line in (*story.as_text(names_chat=False), *summary.as_text())
    ]
    assert lines[2:6] == [
        "17:42 asks 민아: 저요",
        "17:43 민아: 20분 돼요?",
        "17:45 changed 준: 넵 ⇒ 18:20",
        "17:50 leaves 민아: 빠질게요",
    ]
    assert {"Someone asked 1 (100%), half of them within 2 minutes", "Moved 1 (100%)"} < set(lines)


def test_a_ride_that_changes_after_its_story_was_told_is_continued_and_counted_once(taxipot, monkeypatch):
    monkeypatch.setattr(stories, "_STORIES_HELD", 1)
    other = LINES[1] | {"text": "7시 기숙사에서 터미널 택시 같이 타실 분"}
    out = taxipot("replay", saved([LINES[0], other, LINES[3]])).out
    assert "Ride 1, continued: 정문 → 대전역" in out and "2 from 2 posters" in out


def test_what_replay_writes_can_be_evaluated(taxipot):
    replayed = taxipot("replay", saved(KAKAO, "방.txt"), "--json").out
    [scores] = taxipot("evaluate", "-", "--json", stdin=replayed).objects
    assert scores.items() >= {"messages": 3, "board_true": 1, "rides_found": 1, "errors": []}.items()


def test_evaluate_gives_the_figures_and_the_errors_by_kind(taxipot):
    path = saved([*LINES[:3], LINES[3] | {"text": "치킨 시켰어요"}])
    [scores] = taxipot("evaluate", path, "--json").objects
    assert (scores["board_true"], scores["changes_followed"], scores["state_changes_followed"]) == (
        0.75,
        0.5,
        0,
    )
    assert scores["kinds"] == {"missed closing, cancellation or reopening": 1}
    out = taxipot("evaluate", path).out
    assert "Board true after 75.0%" in out and "a #4" in out and "read open; should be closed" in out
    assert "for single messages" in taxipot("evaluate", path, "--positive", "1").refusal


def test_a_table_with_writers_and_times_is_one_chat(taxipot):
    path = saved(f"who,sent,글\n준,2027-03-12 17:40:05,{POST}\n", "a.csv")
    assert taxipot("replay", path, "--json", "--text-column", "글").objects == [LINES[0] | {"chat": "a.csv"}]


def test_a_telegram_export_is_told_but_never_written_as_data(taxipot):
    message = {"id": 5, "date": "2027-03-12T17:40:05", "from": "준\x1b[2J", "from_id": "user1", "text": POST}
    path = saved(json.dumps({"name": "택시방", "messages": [message]}), "result.json")
    out = taxipot("replay", path).out
    assert "Ride 1: 정문 → 대전역" in out and "\x1b" not in out
    assert "preview only" in taxipot("replay", path, "--json").refusal


def test_a_chat_without_rides_or_messages_says_so(taxipot):
    assert "none found" in taxipot("replay", saved(LINES[1:2])).out
    assert taxipot("replay", saved("")).out == "No messages.\n"


@pytest.mark.parametrize("content", [f"{POST}\n", f"text,sent\n{POST},2027-03-12T17:40\n", [{"text": POST}]])
def test_a_file_without_writers_or_times_says_that_replay_needs_them(taxipot, content):
    assert "replay needs the writers and times" in taxipot("replay", saved(content, "a.txt")).refusal


@pytest.mark.parametrize("command", ["replay", "evaluate"])
@pytest.mark.parametrize("field", ["chat", "id", "who", "sent", "text"])
def test_a_missing_field_is_refused_by_line(taxipot, command, field):
    lacking = {name: value for name, value in LINES[1].items() if name != field}
    assert field in taxipot(command, saved([LINES[0], lacking])).refusal.partition("line 2: ")[2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": 1}, "id 1 comes after id 1"),
        ({"id": "둘"}, "id must be a whole number"),
        ({"reply_to": 1.5}, "reply_to must be a whole number"),
        ({"edits": 2}, "edits must be the id of an earlier message"),
        ({"sent": "어제"}, "sent '어제' is not a date"),
        ({"asks": 2}, "asks names ride 2"),
        ({"rides": RIDE}, "rides must be a list"),
        ({"rides": [7]}, "each of rides needs its number"),
        ({"rides": [RIDE | {"state": "full"}]}, "state must be open, closed or cancelled"),
        ({"rides": [RIDE | {"depart": "18:00"}]}, "depart must be"),
    ],
)
def test_a_bad_value_is_refused_by_line(taxipot, change, cause):
    assert f"line 2: {cause}" in taxipot("evaluate", saved([LINES[0], LINES[1] | change])).refusal
