"""What groups and their admins are told."""

from markupsafe import Markup

from bot.groups.stats import Stats
from bot.groups.vocabulary import ignored_words, places_of
from bot.wording import rides, times
from bot.wording.notes import Note, Phrase, bold, clip, lines, note
from db.records import Group

BLIND = Phrase(
    "⚠️ 프라이버시 모드 때문에 <b>{title}</b>의 글이 보이지 않아요. 저를 그룹 관리자로 지정하거나, "
    "@BotFather 에서 /setprivacy 를 끄고 다시 초대해 주세요.",
    "⚠️ Privacy mode hides the posts in <b>{title}</b> from me. Make me an admin there, "
    "or turn off /setprivacy in @BotFather and add me again.",
)
MUTED = Phrase(
    "⚠️ <b>{title}</b>에 글을 쓸 권한이 없어서 명령에 답할 수 없어요. 메시지 전송을 허용해 주세요.",
    "⚠️ I may not write in <b>{title}</b>, so I cannot answer there. Allow me to send messages.",
)

BARRED = Phrase(
    "⚠️ <b>{title}</b>에 글을 쓸 수 없어서 안내와 참여 소식을 못 올리고 있어요. 메시지 전송을 허용하거나 닫힌 토픽을 열어 주세요. 다른 토픽에 올리려면 거기서 /start",
    "⚠️ Telegram refuses my messages in <b>{title}</b>, so its board and introductions are waiting. Let me send messages, or reopen the topic. To use another topic, send /start there.",
)

LANGUAGE_SET = Phrase(
    "이제 이 그룹에서는 한국어로 말할게요.", "I will speak English in this group from now on."
)
LANGUAGE_USAGE = Phrase(
    "이 그룹에서 쓸 언어: <code>/language ko</code> 또는 <code>/language en</code>",
    "To set this group's language: <code>/language ko</code> or <code>/language en</code>",
)
REPLY_NEEDED = Phrase("고칠 글에 답장으로 보내 주세요.", "Send this as a reply to the message to correct.")
NOW_TAXI = Phrase(
    "택시팟으로 고쳤어요. 맞는 구독자에게 알릴게요.", "Marked as a ride. I am alerting those who want it."
)
NOW_TAXI_BUT_OVER = Phrase(
    "택시팟으로 고쳤어요. 이미 끝난 팟이거나 글쓴이의 팟이 너무 많아서 알리지는 않아요.",
    "Marked as a ride. It is over, or its poster has too many open, so no one is alerted.",
)
NOW_OTHER = Phrase(
    "택시팟이 아닌 글로 고치고, 보낸 알림은 내렸어요.", "Marked as not a ride. Any alerts are withdrawn."
)

WORDS_UNDONE = Phrase("그 말은 없던 걸로 했어요.", "That message no longer counts.")
NOT_THEIR_POST = Phrase(
    "전달된 글은 택시팟으로 올릴 수 없어요. 글쓴이가 직접 써야 해요.",
    "A forwarded post makes no ride. Its writer has to post it here.",
)

_PLACES = Phrase("📍 이 그룹의 장소", "📍 This group's places")
_HOME = Phrase("🏠 기준 장소: {home}", "🏠 Home: {home}")
_NOTHING_YET = Phrase("아직 없어요.", "None yet.")
PLACES_USAGE = Phrase(
    "<code>/places home 카이스트</code> 기준 장소 정하기\n"
    "<code>/places 카이 = 카이스트 = 본원</code> 같은 곳의 이름들\n"
    "<code>/places remove 본원</code> 이름 지우기",
    "<code>/places home KAIST</code> sets the home\n"
    "<code>/places KAIST = 카이스트 = campus</code> gives one place several names\n"
    "<code>/places remove campus</code> removes a name",
)
_IGNORED = Phrase("🙉 이 낱말이 든 글은 알리지 않아요", "🙉 Posts with these words never alert")
_IGNORE_USAGE = Phrase(
    "<code>/ignore 치킨</code> 더하기 · <code>/ignore remove 치킨</code> 빼기",
    "<code>/ignore pizza</code> adds one · <code>/ignore remove pizza</code> takes it off",
)
NOT_LISTED = Phrase("“{name}”: 목록에 없어요.", "“{name}” is not on the list.")
TOO_MANY_NAMES = Phrase(
    "{limit}개까지만 둘 수 있어요. 몇 개를 지워 주세요.", "The list holds {limit}. Remove some first."
)
NAME_TOO_LONG = Phrase("하나에 {limit}자까지 쓸 수 있어요.", "Each can be {limit} characters long.")

_STATS = Phrase(
    "📊 <b>지난 7일</b>\n택시팟 {rides}건 · 참여 {joins}건 · 정정 {corrections}건",
    "📊 <b>The last 7 days</b>\nRides: {rides} · joins: {joins} · corrections: {corrections}",
)
_BUSIEST_ROUTES = Phrase("많이 가는 길", "Busiest routes")
_BUSIEST_HOURS = Phrase("많이 타는 시간", "Busiest hours")


def places(language: str, group: Group) -> Note:
    home = _HOME(language, home=group.home) if group.home else ""
    aliases = clip("\n".join(" = ".join(names) for names in places_of(group).aliases), 3500)
    listed = lines(home, aliases) or _NOTHING_YET(language)
    return note(lines(bold(_PLACES.plain(language)), listed), PLACES_USAGE(language))


def ignored(language: str, group: Group) -> Note:
    words = clip(", ".join(ignored_words(group)), 3500) or _NOTHING_YET(language)
    return note(lines(bold(_IGNORED.plain(language)), words), _IGNORE_USAGE(language))


def stats(language: str, figures: Stats) -> Note:
    routes = [(rides.route(language, *route), count) for route, count in figures.routes]
    hours = [(times.hours(language, hour * 60, hour * 60 + 60), count) for hour, count in figures.hours]
    return note(
        _STATS(language, rides=figures.rides, joins=figures.joins, corrections=figures.corrections),
        _ranking(_BUSIEST_ROUTES.plain(language), routes),
        _ranking(_BUSIEST_HOURS.plain(language), hours),
    )


def _ranking(title: str, counts: list[tuple[str, int]]) -> Markup:
    return lines(bold(title), *(f"{name} ({count})" for name, count in counts)) if counts else Markup()
