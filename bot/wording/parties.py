"""What a ride's askers and its poster are told, from the first Join to the fare."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.wording import general, rides
from bot.wording.notes import Action, Button, Note, Phrase, bold, button, lines, note, quotation, short
from bot.wording.rides import RideCard
from db.records import Fare, Joiner, Ride, RideState, Topic
from ml.conversation.party import Answer
from ml.requests.fares import Split

_LONGEST_QUOTE = 1000

_NEWS = {
    Topic.REMINDER: (
        Phrase("⏰ 곧 출발", "⏰ Leaving soon"),
        Phrase("신청한 택시팟이에요.", "This is the ride you joined."),
    ),
    Topic.CHANGED: (
        Phrase("🔄 변경", "🔄 Changed"),
        Phrase("신청한 택시팟이 바뀌었어요.", "A ride you joined has changed."),
    ),
    Topic.CANCELLED: (
        rides.STATES[RideState.CANCELLED],
        Phrase(
            "신청한 택시팟이 취소됐어요. 다른 팟은 /rides", "The ride you joined is off. For others: /rides"
        ),
    ),
    Topic.REOPENED: (
        Phrase("🔓 다시 열림", "🔓 Back on"),
        Phrase("신청한 택시팟이 다시 열렸어요.", "A ride you joined is on again."),
    ),
    Topic.RELAY: (Phrase("💬 글쓴이의 말", "💬 From the poster"), Phrase("", "")),
}
_UNSURE = Phrase("❓ 확인 필요", "❓ Please check")
_ANSWERS = {
    Answer.ACCEPTED: (
        Phrase("✅ 탑승 확정", "✅ You're in"),
        Phrase("글쓴이가 수락했어요.", "The poster accepted you."),
    ),
    Answer.DECLINED: (
        Phrase("🙅 이번엔 어려워요", "🙅 Not this time"),
        Phrase("글쓴이가 이번에는 같이 타기 어렵대요.", "The poster cannot take you."),
    ),
    Answer.WAITING: (
        Phrase("🔒 마감", "🔒 Closed"),
        Phrase(
            "내 자리가 있는지는 글쓴이에게 확인해 주세요.", "Check with the poster whether you have a seat."
        ),
    ),
}
_PARTY_COMPLETE = Phrase("모집이 끝났고, 같이 타게 됐어요.", "The party is complete, and you are in it.")
_NO_LONGER_FOLLOWED = Phrase(
    "<b>🚫 알림 취소 · {ride}</b>\n신청한 글의 소식을 더는 전할 수 없어요. 가는지는 그룹에서 확인해 주세요.",
    "<b>🚫 Withdrawn · {ride}</b>\nI can no longer follow the post you joined. Ask in the group whether it is on.",
)

_JOINERS = Phrase("🙋 같이 타고 싶대요: {names}", "🙋 Would like to join: {names}")
_NO_JOINERS = Phrase("신청했던 분이 취소했어요.", "No one is asking to join now.")
_ALSO_IN_GROUP = Phrase("그룹에서 신청한 분이 {count}명 더 있어요.", "{count} more asked in the group.")
_MARKS = {Answer.WAITING: "", Answer.ACCEPTED: " ✅", Answer.DECLINED: " ✖️"}
_ACCEPT = Phrase("✅ {name} 수락", "✅ Accept {name}")
_DECLINE = Phrase("✖️ {name} 거절", "✖️ Decline {name}")
_CANCEL = Phrase("❌ 택시팟 취소", "❌ Cancel the ride")
_ENDED_BY_WORDS = Phrase(
    "이 말을 보고 바꿨어요. 잘못 알아들었다면 되돌리기를 눌러 주세요.",
    "I went by these words. If I misread them, undo it.",
)
_UNDO = Phrase("↩️ 되돌리기", "↩️ Undo")

JOINED = Phrase(
    "글쓴이에게 전할게요. 자리는 글쓴이와 확인해 주세요.",
    "I'm telling the poster. Confirm your seat with them.",
)
ALREADY_JOINED = Phrase("이미 글쓴이에게 전했어요.", "You have already asked to join.")
LEFT = Phrase("신청을 취소했어요.", "You're off this ride.")
NOT_JOINED = Phrase("신청한 택시팟이 아니에요.", "You are not on this ride.")
WAS_DECLINED = Phrase("글쓴이가 이번에는 같이 타기 어렵대요.", "The poster cannot take you this time.")
TOO_OFTEN = Phrase(
    "이 택시팟에는 더 신청할 수 없어요. 글쓴이에게 직접 말해 주세요.",
    "You cannot ask again for this ride. Tell the poster yourself.",
)
OWN_RIDE = Phrase("직접 올리신 택시팟이에요.", "This is your own ride.")
NOT_POSTER = Phrase("글쓴이만 누를 수 있어요.", "Only the poster can do that.")
NOT_MEMBER = Phrase("그 그룹의 멤버만 참여할 수 있어요.", "Only members of that group can join.")
TOO_MANY_JOINERS = Phrase("벌써 {limit}명이 신청했어요.", "{limit} people have asked to join already.")
NO_LONGER_ASKING = Phrase("그분은 신청을 취소했어요.", "They are no longer asking for a seat.")
NO_KNOWN_ASKERS = Phrase(
    "신청한 분들이 봇을 시작하지 않았어요. 그룹에서 직접 답해 주세요.",
    "Those who asked have not started the bot. Answer them in the group.",
)
ANSWERED_TOO_OFTEN = Phrase(
    "더는 바꿀 수 없어요. 그분에게 직접 말해 주세요.", "You cannot change this again. Tell them yourself."
)
SHOWN = Phrase("신청한 분들을 보내드릴게요.", "Sending you who asked.")
NO_SEAT_LEFT = Phrase(
    "남은 자리가 없어요. 자리가 더 있으면 그룹에 말해 주세요.",
    "No seat is left. If there is room, say so in the group.",
)
ANSWERED = {
    Answer.ACCEPTED: Phrase("수락했어요.", "Accepted."),
    Answer.DECLINED: Phrase("거절했어요.", "Declined."),
}
ALREADY_ANSWERED = {
    Answer.ACCEPTED: Phrase("이미 수락한 분이에요.", "You have already accepted them."),
    Answer.DECLINED: Phrase("이미 거절한 분이에요.", "You have already declined them."),
}
CLOSED = Phrase("마감했어요.", "Closed.")
CANCELLED = Phrase("취소했어요.", "Cancelled.")
WITHDRAWN = Phrase("알림을 내렸어요.", "Withdrawn.")
UNDONE = Phrase("되돌렸어요. 신청한 분들에게도 알릴게요.", "Undone. I am telling those who joined.")
NOTHING_TO_UNDO = Phrase(
    "이미 되돌렸거나 그 뒤에 바뀌었어요.", "That was undone already, or the ride has changed since."
)

_FARE_GOES_TO = Phrase("수락한 {count}명에게 보낼까요?", "Send it to the {count} you accepted?")
_SEND_FARE = Phrase("📨 보내기", "📨 Send")
_COPY_SHARE = Phrase("📋 금액 복사", "📋 Copy the amount")
_COPY_ACCOUNT = Phrase("📋 계좌 복사", "📋 Copy the account")
FARE_SENT = Phrase("{count}명에게 보낼게요.", "Sending it to {count}.")
FARE_ALREADY_SENT = Phrase("이미 보냈어요.", "That was sent already.")
FARE_OUTDATED = Phrase(
    "만료된 정산이에요. /split 명령어를 다시 보내 주세요.", "That split is out of date. Send /split again."
)
TOO_MANY_FARES = Phrase(
    "정산은 택시팟 하나에 {limit}번까지 보낼 수 있어요.", "A ride's fare can be sent {limit} times."
)
NO_PARTY = Phrase(
    "수락한 사람이 있는 최근 택시팟이 없어요. 인원을 같이 적으면 나눠 드려요: <code>/split 12800 3</code>",
    "You have no recent ride with anyone accepted. Add the head count and I divide it: <code>/split 12800 3</code>",
)


def news(card: RideCard, topic: Topic, words: str | None = None) -> Note:
    """For an asker. It comes as a new message, because edits make no sound."""
    if card.ride.state is RideState.WITHDRAWN:
        return note(_NO_LONGER_FOLLOWED(card.language, ride=card.headline()))
    title, detail = (
        (_UNSURE, rides.DOUBTFUL) if topic is Topic.REMINDER and card.ride.doubtful else _NEWS[topic]
    )
    if topic in (Topic.CHANGED, Topic.REOPENED) and card.ride.doubtful:  # Unsent news from a backup.
        detail = rides.DOUBTFUL
    body = _message(card, title, detail, words)
    if topic is Topic.CANCELLED:
        return note(body)
    leave = [card.leave()] if card.ride.is_on(card.now) else []
    return note(lines(body, card.writer()), rows=[[*card.open_post(), *leave]])


def answer(card: RideCard, given: Answer, words: str | None, others: Sequence[Ride], reader_id: int) -> Note:
    """Where an asker stands, and other rides their way if they are not in."""
    title, detail = _ANSWERS[given]
    is_complete = given is Answer.ACCEPTED and card.ride.state is RideState.FULL
    body = lines(_message(card, title, _PARTY_COMPLETE if is_complete else detail, words), card.writer())
    actions = card.open_post() + ([] if given is Answer.DECLINED else [card.leave()])
    listing = rides.listing(card.language, others, [card.group], card.now) if others else ""
    return note(body, listing, rows=[actions, *rides.listing_buttons(card.language, others, reader_id)])


def introduction(card: RideCard, joiners: Sequence[Joiner]) -> Note:
    """Who has asked, with the poster's buttons."""
    language, ride = card.language, card.ride
    if ride.state is RideState.WITHDRAWN:
        return rides.withdrawn(language)
    names = Markup(", ").join(
        rides.mention(one.id, one.name, one.username) + _MARKS[one.answer] for one in joiners
    )
    unnamed = ride.asked - sum(one.answer is not Answer.DECLINED for one in joiners)
    body = lines(
        _JOINERS(language, names=names) if joiners else _NO_JOINERS(language),
        _ALSO_IN_GROUP(language, count=unnamed) if unnamed > 0 else "",
        card.status_line(),
    )
    if not ride.is_on(card.now):
        return note(body)
    close = (
        [button(rides.CLOSE.plain(language), Action.CLOSE, ride.id)] if ride.state is RideState.OPEN else []
    )
    controls = [*close, button(_CANCEL.plain(language), Action.CANCEL, ride.id)]
    return note(body, rows=[*(_answer_buttons(card, one) for one in joiners), controls])


def undo_offer(card: RideCard, words: str | None, message_id: int) -> Note:
    body = lines(card.status_line(), _quoted(words), _ENDED_BY_WORDS(card.language))
    return note(
        body, rows=[[button(_UNDO.plain(card.language), Action.REOPEN, card.ride.id, detail=message_id)]]
    )


def fare_draft(card: RideCard, fare: Fare, accepted: int) -> Note:
    question = _FARE_GOES_TO(card.language, count=accepted)
    send = button(_SEND_FARE.plain(card.language), Action.SEND_FARE, fare.id)
    return note(_fare(card, fare), question, rows=[[send], _copy_buttons(card.language, fare)])


def fare(card: RideCard, sent: Fare) -> Note:
    return note(lines(_fare(card, sent), card.writer()), rows=[_copy_buttons(card.language, sent)])


def _fare(card: RideCard, fare: Fare) -> Markup:
    account = Markup("<code>{}</code>").format(short(fare.account, 200)) if fare.account else ""
    return lines(general.share(card.language, Split(fare.won, fare.people)), f"🚕 {card.headline()}", account)


def _copy_buttons(language: str, fare: Fare) -> list[Button]:
    share = Button(_COPY_SHARE.plain(language), copy=str(Split(fare.won, fare.people).share))
    return [share, Button(_COPY_ACCOUNT.plain(language), copy=fare.account)] if fare.account else [share]


def _answer_buttons(card: RideCard, joiner: Joiner) -> list[Button]:
    name = short(joiner.name, 12)
    return [
        button(
            label.plain(card.language, name=name),
            Action.ANSWER,
            card.ride.id,
            on=given is Answer.ACCEPTED,
            detail=joiner.id,
        )
        for given, label in ((Answer.ACCEPTED, _ACCEPT), (Answer.DECLINED, _DECLINE))
        if joiner.answer is not given
    ]


def _message(card: RideCard, title: Phrase, detail: Phrase, words: str | None) -> Markup:
    return lines(
        bold(f"{title.plain(card.language)} · {card.headline()}"), _quoted(words), detail(card.language)
    )


def _quoted(words: str | None) -> str:
    return quotation(words, _LONGEST_QUOTE) if words else ""
