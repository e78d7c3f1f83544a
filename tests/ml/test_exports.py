import json
import unicodedata
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from ml.errors import DataError
from ml.files import examples_from_upload, read_examples, read_messages
from ml.files.conversations import read_conversations
from ml.types import Message

SEOUL = ZoneInfo("Asia/Seoul")
NOW = datetime(2027, 1, 1, tzinfo=SEOUL)
POST = "12시 반 역 가실 분\n\n출발 : 북문"
CONVERSATION = [
    Message(POST, datetime(2026, 3, 6, 12, 18, tzinfo=SEOUL)),
    Message("저요", datetime(2026, 3, 7, 0, 5, tzinfo=SEOUL)),
]

KAKAO = {
    "windows-korean": f"""택시방 님과 카카오톡 대화
저장한 날짜 : 2026-03-08 21:10:05

--------------- 2026년 3월 6일 금요일 ---------------
바다님이 들어왔습니다.타인, 기관 등의 사칭에 유의해 주세요.
[하늘 [3층]] [오후 12:18] {POST}
메시지가 삭제되었습니다.
하늘님이 별님, 달님을 초대하였습니다.
--------------- 2026년 3월 7일 토요일 ---------------
[바다] [오전 12:05] 저요
구름님이 나갔습니다.
별님을 내보냈습니다.
""",
    "windows-english": f"""택시방 님과 카카오톡 대화
Date Saved : 2026-03-08 21:10:05

--------------- Friday, March 6, 2026 ---------------
[Haneul] [12:18 PM] {POST}
Haneul invited Bada.
--------------- Saturday, March 7, 2026 ---------------
[Bada] [12:05 AM] 저요
""",
    "android-korean": f"""\ufeff택시방 4 님과 카카오톡 대화
저장한 날짜 : 2026년 3월 8일 오후 9:10


2026년 3월 6일 오후 12:18
2026년 3월 6일 오후 12:18, 하늘\x08 3층 : {POST}
2026년 3월 6일 오후 12:19, 하늘님이 바다님을 초대했습니다.

2026년 3월 7일 오전 12:05
2026년 3월 7일 오전 12:05, 회원님 : 저요
""",
    "android-english": f"""KakaoTalk Chats with Taxi room
Date Saved : March 8, 2026, 9:10 PM

March 6, 2026, 12:18 PM
March 6, 2026, 12:18 PM, Haneul : {POST}

March 7, 2026, 12:05 AM
March 7, 2026, 12:05 AM, you : 저요
""",
    "android-2015-excerpt": f"""12:18pm, March 6, 2026, Haneul : {POST}
12:19pm, March 6, 2026, Haneul invited Bada.
12:05am, March 7, 2026, Bada : 저요
""",
    "ios-korean": f"""\ufeff택시방 (4명)과 카카오톡 대화-1.txt
저장한 날짜 : 2026. 3. 8. 오후 9:10

2026년 3월 6일 금요일
2026. 3. 6. 오후 12:18, 하늘 : {POST}
2026. 3. 6. 오후 12:19: 하늘님이 바다님을 초대했습니다.

2026. 3. 7. 토요일
2026. 3. 7. 00:05, 바다 : 저요
""",
    "ios-times-only": f"""Talk_2026.3.8 21:10-1.txt
저장한 날짜 : 2026. 3. 8. 오후 9:10

2026년 3월 6일 금요일
오후 12:18, 하늘 : {POST}
2026년 3월 7일 토요일
오전 12:05, 바다 : 저요
""",
    "ios-english": f"""KakaoTalk Chats with Taxi room (4 people)-1.txt
Date Saved : Mar 8, 2026, 9:10 PM

Friday, March 6, 2026
Mar 6, 2026 at 12:18\u202fPM, Haneul : {POST}
Mar 6, 2026, 12:19 PM: Haneul invited Bada.
Saturday, March 7, 2026
Mar 7, 2026 at 00:05, Bada : 저요
""",
    "mac": f"""Date,User,Message
2026-03-06 12:17:02,"하늘","하늘 invited 바다."
2026-03-06 12:18:00,"하늘","{POST}"
2026-03-06 12:19:00,"구름","구름님이 나갔습니다."
2026-03-07 00:05:00,"바다","저요"
""",
}

CHAT = {
    "name": "택시방",
    "messages": [
        {"type": "service", "date": "2026-03-06T12:17:02", "text": "방을 만들었습니다"},
        {"type": "message", "date": "2026-03-06T04:18:00", "date_unixtime": "1772767080", "text": POST},
        {"type": "message", "date": "2026-03-06T12:19:00", "photo": "1.jpg", "text": ""},
        {"type": "message", "date": "2026-03-07T00:05:00", "text": [{"type": "bold", "text": "저"}, "요"]},
    ],
}


@pytest.fixture
def export(tmp_path):
    def save(content, newline="\n"):
        (tmp_path / "export").write_text(content, encoding="utf-8", newline=newline)
        return tmp_path / "export"

    return save


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", KAKAO)
def test_a_kakaotalk_export_gives_what_people_wrote_and_when(export, layout, newline):
    assert list(read_messages(export(KAKAO[layout], newline), sent=NOW)) == CONVERSATION


def test_dates_and_chat_pasted_into_a_message_stay_in_it(export):
    pasted = "\n2026년 3월 9일 월요일\n2026. 3. 6. 오후 2:18, 별 : 저도요"
    content = KAKAO["windows-korean"].replace("저요", f"저요{pasted}")
    assert [message.text for message in read_messages(export(content), sent=NOW)] == [POST, f"저요{pasted}"]


@pytest.mark.parametrize("layout", KAKAO)
def test_a_kakaotalk_export_keeps_its_writers(export, layout):
    first, second = read_conversations(export(KAKAO[layout]))
    assert (first.id, second.id) == (1, 2)
    assert first.who.startswith(("하늘", "Haneul")) and second.who in ("바다", "Bada", "회원님", "you")


@pytest.mark.parametrize("layout", KAKAO)
@pytest.mark.parametrize(
    "dated",
    [
        "2026년 3월 13일 금요일\n두 분",
        "2026년 3월 7일 토요일\n두 분",
        "2026년 3월 13일 오전 9:00\n두 분",
        "2026년 3월 13일 오전 9:00, 정문",
    ],
)
def test_a_date_on_a_line_of_its_own_stays_in_its_message(export, layout, dated):
    first, second = read_messages(export(KAKAO[layout].replace(POST, f"{POST}\n{dated}")), sent=NOW)
    assert (first.text, second) == (f"{POST}\n{dated}", CONVERSATION[1])


@pytest.mark.parametrize(
    "notice",
    [
        "구름님이 부방장에서 해제되었습니다.",
        "채팅방 관리자가 3개의 메시지를 가렸습니다.",
        "별님이 들어왔습니다.운영정책을 위반한 메시지로 신고 접수 시 이용에 제한이 있을 수 있습니다.",
        "방장이 하늘님에서 바다님으로 변경되었습니다.",
        "Byeol has been removed from this chatroom.",
    ],
)
def test_a_notice_is_neither_a_message_nor_part_of_one(export, notice):
    windows = KAKAO["windows-korean"] + f"{notice}\n"
    mac = KAKAO["mac"] + f'2026-03-07 00:06:00,"별","{notice}"\n'
    for content in (windows.replace("구름님이 나갔습니다.", notice), mac):
        assert list(read_messages(export(content), sent=NOW)) == CONVERSATION


def test_thousands_of_notices_in_a_row_are_no_long_message(export):
    notice = "2026년 3월 6일 오후 12:19, 하늘님이 바다님을 초대했습니다.\n"
    content = KAKAO["android-korean"].replace(notice, notice * 4000)
    assert list(read_messages(export(content), sent=NOW)) == CONVERSATION


@pytest.mark.parametrize("layout", KAKAO)
def test_decomposed_hangul_and_no_break_spaces_lose_no_message(export, layout):
    content = unicodedata.normalize(
        "NFD", KAKAO[layout].replace("오후 ", "오후\xa0").replace("6일 ", "6일\xa0")
    )
    assert list(read_messages(export(content), sent=NOW)) == CONVERSATION


def test_an_invisible_mark_before_a_stamp_loses_no_message(export):
    content = KAKAO["android-korean"].replace("\n2026", "\n\u200e2026")
    assert list(read_messages(export(content), sent=NOW)) == CONVERSATION


def test_an_export_in_an_unknown_layout_is_not_taken_for_an_empty_chat(export):
    content = "Taxi\nDate Saved : 2026-03-08\n" + "2026年3月6日 午後2:18, 空 : こんにちは\n" * 3
    with pytest.raises(DataError, match="unknown layout"):
        list(read_messages(export(content), sent=NOW))


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "document",
    [CHAT, {"about": "", "chats": {"list": [CHAT]}}, {"chats": {"list": []}, "left_chats": {"list": [CHAT]}}],
    ids=["chat", "account", "left"],
)
def test_a_telegram_export_gives_what_people_wrote_and_when(export, document, indent):
    assert list(read_messages(export(json.dumps(document, indent=indent)), sent=NOW)) == CONVERSATION


def test_a_telegram_export_on_one_line_has_no_limit_on_its_length(export):
    content = json.dumps({"messages": CHAT["messages"] * 3000})
    assert len(content) > 1_000_000
    assert list(read_messages(export(content), sent=NOW)) == CONVERSATION * 3000


def test_a_telegram_export_keeps_writers_replies_and_topics(export):
    def message(number, writer, **more):
        return {
            "id": number,
            "date": "2026-03-06T12:18:00",
            "from": "하늘",
            "from_id": writer,
            "text": "가",
        } | more

    messages = [
        {"id": 1, "type": "service", "action": "topic_created"},
        message(2, "user1", reply_to_message_id=1),
        message(3, "user2", reply_to_message_id=2),
        message(4, "user1", text=[{"type": "strikethrough", "text": "6시"}, "8시"]),
        message(5, "user1", forwarded_from="바다"),
        message(6, "user2", reply_to_message_id=4),
    ]
    chats = [{"name": "택시방", "messages": messages}, {"name": "택시방", "messages": messages[3:4]}]
    lines = read_conversations(export(json.dumps({"chats": {"list": chats}})), preview=True)
    assert [(line.chat, line.id, line.who, line.text, line.reply_to, line.topic) for line in lines] == [
        ("택시방", 2, "하늘", "가", None, 1),
        ("택시방", 3, "하늘 (2)", "가", 2, 1),
        ("택시방", 4, "하늘", "8시", None, None),
        ("택시방", 6, "하늘 (2)", "가", 4, None),
        ("택시방 (2)", 4, "하늘", "8시", None, None),
    ]


def test_a_telegram_export_in_html_is_refused_with_the_way_to_get_json(tmp_path):
    (tmp_path / "messages.html").write_text('<!DOCTYPE html>\n<html>\n<div class="text">\n저요\n</div>')
    for path in (tmp_path, tmp_path / "messages.html"):
        with pytest.raises(DataError, match="export the chat again with JSON"):
            list(read_messages(path, sent=NOW))


def test_a_telegram_export_is_never_data(export):
    path = export(json.dumps(CHAT))
    with pytest.raises(DataError, match="preview only"):
        read_examples(path)
    with pytest.raises(DataError, match="preview only"):
        examples_from_upload("renamed.csv", path.read_bytes(), max_rows=10)
