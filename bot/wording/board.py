"""A group's notice: what the bot does there, what it keeps, and the open rides."""

from collections.abc import Sequence
from datetime import datetime

from bot.wording import rides
from bot.wording.groups import BLIND
from bot.wording.notes import Button, Note, Phrase, note, short, start_link
from db.records import Group, Ride

_NO_RIDES = Phrase(
    "🚕 <b>택시팟 알림</b>\n지금은 모집 중인 택시팟이 없어요.",
    "🚕 <b>Taxi-share alerts</b>\nNo open rides right now.",
)
_NOTICE = Phrase(
    "택시 같이 탈 사람은 평소처럼 여기서 구하세요. 이 메시지에 모아 두고, 구독한 멤버에게 알려드려요.\n"
    "<i>대화는 자동으로 읽고 30분까지만 메모리에 둬요. 택시팟 글, 글쓴이의 이름과 덧붙인 말, 신청한 분의 ID만 "
    "출발 후 7일까지 보관하고, 다른 대화는 저장하지도 학습하지도 않아요.</i> /privacy",
    "Look for people to share a taxi here as you always do. I list the rides in this message, and alert the members who subscribed.\n"
    "<i>Messages here are read automatically and held in memory for up to 30 minutes. Only taxi posts, their writers' names and follow-ups, "
    "and the ids of those who ask for a seat are kept, until 7 days after the ride. Other chat is neither stored nor learnt from.</i> /privacy",
)
_GET_ALERTS = Phrase("🔔 알림 받기", "🔔 Get alerts")
_RETIRED = Phrase("이 목록은 이제 업데이트되지 않아요.", "This list is no longer kept up to date.")


def board(
    group: Group, soonest: Sequence[Ride], total: int, now: datetime, bot_username: str, *, blind: bool
) -> Note:
    language = group.language
    listing = rides.listing(language, soonest, [group], now, total=total)
    warning = BLIND(language, title=short(group.title)) if blind else ""
    subscribe = Button(_GET_ALERTS.plain(language), url=start_link(bot_username, "group"))
    return note(listing if soonest else _NO_RIDES(language), _NOTICE(language), warning, rows=[[subscribe]])


def retired(language: str) -> Note:
    return note(_RETIRED(language))
