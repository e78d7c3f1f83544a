"""What groups and their admins are told."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.groups.vocabulary import ignored_words, places_of
from bot.wording.notes import Action, Note, Phrase, bold, button, clip, lines, note, short
from db.records import Group

_LISTED_GROUPS = 30
_ROOM_FOR_COMMANDS = 1200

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
    "⚠️ <b>{title}</b>에 글을 쓸 수 없어서 택시팟 목록과 신청 소식을 못 올리고 있어요. 메시지 전송을 허용하거나 닫힌 토픽을 열어 주세요. 다른 토픽에 올리려면 거기서 /start",
    "⚠️ Telegram refuses my messages in <b>{title}</b>, so its board and introductions are waiting. Let me send messages, or reopen the topic. To use another topic, send /start there.",
)

LANGUAGE_SET = Phrase(
    "이제 이 그룹에서는 한국어로 말할게요.", "I will speak English in this group from now on."
)
LANGUAGE_USAGE = Phrase(
    "이 그룹에서 쓸 언어: <code>/language ko</code> 또는 <code>/language en</code>",
    "To set this group's language: <code>/language ko</code> or <code>/language en</code>",
)

_PLACES = Phrase("📍 장소 이름", "📍 Place names")
_HOME = Phrase("🏠 기준 장소: {home}", "🏠 Home: {home}")
_NOTHING_YET = Phrase("아직 없어요.", "None yet.")
PLACES_USAGE = Phrase(
    "<code>/places {number}기준 카이스트</code> 기준 장소 정하기\n"
    "<code>/places {number}카이 = 카이스트 = 본원</code> 같은 장소로 묶기\n"
    "<code>/places {number}삭제 본원</code> 이름 지우기",
    "<code>/places {number}home KAIST</code> sets the home\n"
    "<code>/places {number}KAIST = 카이스트 = campus</code> gives one place several names\n"
    "<code>/places {number}remove campus</code> removes a name",
)
_IGNORED = Phrase("🙉 이 단어가 들어간 글은 알리지 않아요", "🙉 Posts with these words never alert")
_IGNORE_USAGE = Phrase(
    "<code>/ignore {number}치킨, 피자</code> 추가 · <code>/ignore {number}삭제 치킨</code> 삭제",
    "<code>/ignore {number}pizza, chicken</code> adds two · <code>/ignore {number}remove pizza</code> takes one off",
)
NOT_LISTED = Phrase("“{name}”: 목록에 없어요.", "“{name}” is not on the list.")
TOO_MANY_NAMES = Phrase(
    "{limit}개까지만 등록할 수 있어요. 몇 개 지우고 다시 해 주세요.",
    "The list holds {limit}. Remove some first.",
)
NAME_TOO_LONG = Phrase("하나에 {limit}자까지 쓸 수 있어요.", "Each can be {limit} characters long.")

_WHICH_GROUP = Phrase("어느 그룹이요?", "Which group?")
_WHICH_GROUP_FOR = Phrase(
    "어느 그룹인지 번호를 붙여 주세요. 눌러서 복사한 뒤 보내면 돼요.",
    "Say which group, by its number. Tap a command to copy it, and send it.",
)


@dataclass(frozen=True)
class View:
    """A group, as one of its admins sees it."""

    language: str
    group: Group
    is_private: bool = False
    is_numbered: bool = False
    """The admin has several groups, so their commands name this one."""

    @property
    def number(self) -> str:
        return f"#{self.group.id} " if self.is_numbered else ""

    def title(self, subject: Phrase) -> Markup:
        name = f" · {short(self.group.title)}" if self.is_private else ""
        return bold(subject.plain(self.language) + name)


def which_group(language: str, choices: Sequence[Group], action: Action, words: str) -> Note:
    """A button has no room for the words, so a command with words is given back, ready to send."""
    choices = choices[:_LISTED_GROUPS]
    if not words:
        return note(
            _WHICH_GROUP(language), rows=[[button(short(one.title), action, one.id)] for one in choices]
        )
    words = words if len(words) * len(choices) <= _ROOM_FOR_COMMANDS else "…"
    command = Markup("{}\n<code>/{} #{} {}</code>")
    return note(
        _WHICH_GROUP_FOR(language),
        *(command.format(short(group.title, 24), action, group.id, words) for group in choices),
    )


def places(view: View) -> Note:
    language, group = view.language, view.group
    home = _HOME(language, home=group.home) if group.home else ""
    aliases = clip("\n".join(" = ".join(names) for names in places_of(group).aliases), 3500)
    listed = lines(home, aliases) or _NOTHING_YET(language)
    return note(lines(view.title(_PLACES), listed), PLACES_USAGE(language, number=view.number))


def ignored(view: View) -> Note:
    words = clip(", ".join(ignored_words(view.group)), 3500) or _NOTHING_YET(view.language)
    return note(lines(view.title(_IGNORED), words), _IGNORE_USAGE(view.language, number=view.number))
