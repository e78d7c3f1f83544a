"""Short ways to write times in tables. March 2027 starts on a Monday, so the 10th is a Wednesday."""

from datetime import datetime
from zoneinfo import ZoneInfo

from hypothesis import strategies as st

from ml.types import Window

SEOUL = ZoneInfo("Asia/Seoul")


def moment(text):
    """From "3/10 18:30", or "2028/1/1 00:00" outside 2027."""
    dated = text if text.count("/") == 2 else f"2027/{text}"
    return datetime.strptime(dated, "%Y/%m/%d %H:%M").replace(tzinfo=SEOUL)


def window(text):
    """From "3/10 18:30", "3/10 18:00~19:00" or "3/10 20:00~3/11 00:00"."""
    if text is None:
        return None
    earliest, _, latest = text.partition("~")
    if latest and "/" not in latest:
        latest = f"{earliest.split()[0]} {latest}"
    return Window(moment(earliest), moment(latest or earliest))


WEDNESDAY_NOON = moment("3/10 12:00")

any_moment = st.datetimes(datetime(2020, 1, 1), datetime(2060, 1, 1), timezones=st.just(SEOUL))  # noqa: DTZ001

_PIECES = (
    "오늘 내일 낼 모레 담주 이번주 다음달 금 금요일 월수금 주말 평일 추석 전날 새벽 아침 오후 밤 자정 지금 "
    "시 반 분 뒤 전 월 일 시간 열한 두 "
    "0 1 2 4 6 12 24 30 31 59 99 1830 : / . ~ - ? "
    "( ) -> 에서 부터 까지 으로 이후 대전역 쪽문 학교 택시 명 자리 더 마감 취소 변경 늦출게요 구했어요 "
    "am pm to past half in at tmr tonight next fri min hour from station full ㅋ İ ſ ٣ ² ６ 🚕"
)
chatter = st.one_of(
    st.lists(st.sampled_from([*_PIECES.split(), *" " * 30, "\n", "\0", "\ud800"]), max_size=14).map("".join),
    st.text(max_size=30),
)
"""Any text at all, and time words, places and follow-ups jumbled together."""
