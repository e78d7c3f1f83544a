import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from ml.errors import DataError
from ml.files import examples_from_upload, read_examples, read_messages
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


def test_an_export_in_an_unknown_layout_is_not_taken_for_an_empty_chat(export):
    content = "Taxi\nDate Saved : 2026-03-08\n" + "2026年3月6日 午後2:18, 空 : こんにちは\n" * 3
    with pytest.raises(DataError, match="unknown layout"):
        list(read_messages(export(content), sent=NOW))


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "document", [CHAT, {"about": "", "chats": {"list": [CHAT]}}], ids=["chat", "account"]
)
def test_a_telegram_export_gives_what_people_wrote_and_when(export, document, indent):
    assert list(read_messages(export(json.dumps(document, indent=indent)), sent=NOW)) == CONVERSATION


def test_a_telegram_export_on_one_line_has_no_limit_on_its_length(export):
    content = json.dumps({"messages": CHAT["messages"] * 3000})
    assert len(content) > 1_000_000
    assert list(read_messages(export(content), sent=NOW)) == CONVERSATION * 3000


def test_a_telegram_export_is_never_data(export):
    path = export(json.dumps(CHAT))
    with pytest.raises(DataError, match="preview only"):
        read_examples(path)
    with pytest.raises(DataError, match="preview only"):
        examples_from_upload("renamed.csv", path.read_bytes(), max_rows=10)
