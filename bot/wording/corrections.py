"""Answers to /fix, /taxi and /nottaxi. The whole group sees them, so each is a line or two."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from bot.wording import rides
from bot.wording.notes import Note, Phrase, lines, note
from db.records import Ride, RideState
from ml.conversation.fixes import Trouble

_HOW_TO_FIX = Phrase(
    "틀린 것만 적어 주세요.\n<code>/fix 7시 반</code> · <code>/fix 10분 늦게</code>\n"
    "<code>/fix 정문 → 대전역</code> · <code>/fix 2자리</code> · <code>/fix 마감</code>",
    "Say only what is wrong.\n<code>/fix 7:30</code> · <code>/fix 10 min later</code>\n"
    "<code>/fix main gate → airport</code> · <code>/fix 2 seats</code> · <code>/fix full</code>",
)
_WITH_A_NUMBER = Phrase(
    "번호를 앞에 붙이면 돼요: <code>/fix #2 7시</code>", "Put its number first: <code>/fix #2 7pm</code>"
)
_IF_ABOUT_YOUR_RIDE = Phrase(
    "내가 올린 팟 얘기라면 이렇게 보내 주세요: <code>/fix {words}</code>\n알림을 바꾸거나 끄려면 /subscriptions",
    "If that is about your ride, send <code>/fix {words}</code>\nTo change or stop alerts: /subscriptions",
)
WHICH_RIDE = Phrase(
    "{rides}\n어느 팟을 어떻게 고칠까요? 예: <code>/{command} #1 7시</code>",
    "{rides}\nWhich ride, and what of it? For example: <code>/{command} #1 7pm</code>",
)
TROUBLES = {
    Trouble.UNREAD: Phrase(
        "“{words}” 부분을 못 알아들어서 그대로 뒀어요. 예: <code>7시 반</code>, <code>정문 → 대전역</code>, <code>2자리</code>, <code>마감</code>",
        "I could not read “{words}”, so nothing changed. Try <code>7:30</code>, <code>main gate → airport</code>, <code>2 seats</code> or <code>full</code>.",
    ),
    Trouble.PASSED: Phrase(
        "“{words}”: 이미 지난 시간이 돼서 그대로 뒀어요. 날짜도 같이 적어 주세요.",
        "“{words}” gives a time that has passed, so nothing changed. Name the day too.",
    ),
    Trouble.NO_TIME_TO_MOVE: Phrase(
        "아직 출발 시간이 안 정해진 팟이에요. 몇 시인지 적어 주세요.",
        "This ride has no hour to move yet. Say when it leaves.",
    ),
    Trouble.WHICH_END: Phrase(
        "“{words}”: 출발지면 <code>{words}에서</code>, 도착지면 <code>{words}까지</code>라고 적어 주세요.",
        "If “{words}” is a place, say which end: <code>from {words}</code> or <code>to {words}</code>.",
    ),
    Trouble.CONFLICTING: Phrase(
        "“{words}” 중 어느 쪽인지 몰라서 그대로 뒀어요. 맞는 것만 적어 주세요.",
        "“{words}” says two things, so nothing changed. Give only the right one.",
    ),
}
TOO_LONG = Phrase("고칠 내용만 {limit}자 안으로 적어 주세요.", "Give only the change, in {limit} characters.")
TOO_MANY_RIDES = Phrase(
    "모집 중인 팟은 한 사람당 {limit}개까지라 다시 열 수 없어요.",
    "One person can have {limit} open rides, so this one cannot open again.",
)
REPLY_NEEDED = Phrase("고칠 글에 답장으로 보내 주세요.", "Send this as a reply to the post to correct.")
NO_REPLY_IN_PRIVATE = Phrase(
    "내 팟은 답장 없이 /fix 만 보내면 돼요. 다른 팟은 그룹에서 그 글에 답장으로 고쳐 주세요.",
    "For your own ride, send /fix without replying. For another, reply to its post in the group.",
)
NO_RIDE_OF_YOURS = Phrase(
    "그룹의 택시팟 글에 답장으로 보내면 시간, 장소, 자리를 고쳐요. 예: <code>/fix 7시 반</code>",
    "Send this as a reply to a ride's post in the group, to set its time, places or seats: <code>/fix 7:30</code>",
)
NOT_YOURS = Phrase("글쓴이나 관리자만 고칠 수 있어요.", "Only the poster or an admin can fix this ride.")
NOT_A_RIDE = Phrase(
    "택시팟 목록에 없는 글이에요. 시간과 장소를 넣어 다시 올려 주세요.",
    "That message is not listed as a ride. Post it again with the time and place.",
)
NOT_A_RIDE_YET = Phrase(
    "택시팟 목록에 없는 글이에요. 올리려면 그 글에 답장으로 /taxi",
    "That message is not listed as a ride. To list it, reply to it with /taxi",
)
NOT_THEIR_POST = Phrase(
    "전달된 글은 택시팟으로 올릴 수 없어요. 글쓴이가 직접 써야 해요.",
    "A forwarded post makes no ride. Its writer has to post it here.",
)
NO_RIDE_MADE = Phrase(
    "글쓴이에게 같은 팟이 이미 있거나 모집 중인 팟이 너무 많아서 새로 올리지 않았어요.",
    "Its poster has that ride already, or too many open, so I made no new one.",
)
NOW_OTHER = Phrase("택시팟에서 뺐어요. 보낸 알림은 내렸어요.", "Not a ride. Any alerts are withdrawn.")
_UNDONE = Phrase("그 말은 없던 걸로 했어요.", "That message no longer counts.")


def summary(language: str, shown: Sequence[Ride], now: datetime) -> Markup:
    """A line for each ride, numbered if there are several."""
    return lines(
        *(
            (f"#{number} " if len(shown) > 1 else "") + _line(language, ride, now)
            for number, ride in enumerate(shown, 1)
        )
    )


def how_to_fix(language: str, shown: Sequence[Ride], now: datetime) -> Note:
    numbered = _WITH_A_NUMBER(language) if len(shown) > 1 else ""
    return note(summary(language, shown, now), lines(_HOW_TO_FIX(language), numbered))


def suggest_fix(language: str, shown: Sequence[Ride], words: str, now: datetime) -> Note:
    return note(summary(language, shown, now), _IF_ABOUT_YOUR_RIDE(language, words=words))


def undone(language: str, shown: Sequence[Ride], now: datetime) -> Markup:
    return lines(_UNDONE(language), summary(language, shown, now))


def _line(language: str, ride: Ride, now: datetime) -> str:
    state, headline = ride.state_at(now), rides.headline(language, ride.trip, now)
    if state is not RideState.OPEN:
        return f"{rides.STATES[state].plain(language)} · {headline}"
    return " · ".join(filter(None, [f"🚕 {headline}", rides.seats(language, ride.seats)]))
