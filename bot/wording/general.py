"""What anyone may be told: greetings, help, personal settings and privacy."""

from markupsafe import Markup

from bot.wording import times
from bot.wording.notes import Action, Button, Note, Phrase, button, note, start_link
from db.records import Person
from ml.requests.fares import Split

_WELCOME = Phrase(
    "🚕 <b>택시팟</b>이에요. 그룹에 올라오는 택시 합승 글 중에서 원하는 것만 알려드려요.\n\n"
    "원하는 시간과 장소를 말해 주세요.\n<code>/subscribe 금요일 저녁 대전역</code>\n\n"
    "사용법 /help · 개인정보 /privacy · English /language",
    "🚕 This is <b>Taxipot</b>. I read your group's taxi-share posts and alert you to the ones you want.\n\n"
    "Say when and where:\n<code>/subscribe Friday evening 대전역</code>\n\n"
    "How to use it: /help · What is kept: /privacy · 한국어: /language",
)
_ALL_RIDES = Phrase("🔔 모든 택시팟 받기", "🔔 Get all rides")
PRIVACY = Phrase(
    "<b>택시팟이 보관하는 것</b>\n"
    "• 그룹 메시지는 자동으로 읽어요. 앞뒤 맥락을 보려고 최근 30개를 30분까지 메모리에만 두고, 저장하지 않아요. 택시팟일 확률만 30일 보관해요.\n"
    "• 택시팟 글, 글쓴이의 이름과 덧붙인 말(“마감”, 자기 글에 단 답장), 정산 금액과 계좌는 출발 후 7일까지 보관하고, 그 그룹 멤버에게만 보여요.\n"
    "• 자리를 신청하면 ID와 수락 여부를 같은 기간 보관해요. 신청할 때 쓴 말은 저장하지 않아요.\n"
    "• 저와 대화한 분의 ID, 이름, 언어, 속한 그룹, 구독, 방해 금지·멈춤 설정은 지울 때까지 보관해요. 끈 구독은 되돌릴 수 있게 7일 더 둬요.\n"
    "• 제게 보낸 글 중 버튼이 달린 것(👍/👎, 🔔)은 하루 보관하고, 👍/👎 버튼을 눌러야만 학습에 써요. 그룹의 글로는 학습하지 않아요.\n"
    "• 글과 이름은 암호화해서 저장해요.\n\n"
    "내 정보를 모두 지우려면 개인 대화에서 /forget",
    "<b>What Taxipot keeps</b>\n"
    "• Group messages are read automatically. For context, the last 30 are held in memory for up to 30 minutes, and not stored. Only a score is, for 30 days.\n"
    "• A ride's post, its poster's name, follow-ups and replies to it, and its fare and account are kept until 7 days after it leaves, and shown only to that group's members.\n"
    "• If you ask for a seat, your id and the poster's answer are kept as long. The words you asked in are not.\n"
    "• If you talk to me: your id, name, language, groups, subscriptions, quiet hours and pauses, until you erase them. A stopped subscription is kept 7 days, for Undo.\n"
    "• What you send me is held for a day if I offer 👍/👎 or 🔔 under it, and learnt from only if you press 👍 or 👎. I never learn from a group's messages.\n"
    "• Text and names are stored encrypted.\n\n"
    "To erase everything about you, send me /forget in private.",
)
DESCRIPTION = Phrase(
    "그룹에 올라오는 택시 합승 글 중에서 원하는 시간, 원하는 방향만 알려드려요. 시작을 누르고 “금요일 저녁 대전역”처럼 말해 주세요.",
    "I read your group's taxi-share posts and alert you to the times and routes you want. Press Start and say something like “Friday evening to the station”.",
)
SHORT_DESCRIPTION = Phrase(
    "그룹의 택시팟 글 중 원하는 것만 알려드려요.", "Alerts you to the taxi shares you want in your group."
)
_FORGET_QUESTION = Phrase(
    "구독, 올린 택시팟, 참여, 학습용으로 준 글을 모두 지울까요? 그 글로 배운 모델도 같이 지워져요. 되돌릴 수 없어요.",
    "Erase your subscriptions, rides, joins and examples? Models that learnt from your examples are retired too. "
    "This cannot be undone.",
)
_ERASE = Phrase("🗑 모두 지우기", "🗑 Erase everything")
_KEEP = Phrase("그대로 두기", "Keep it")
FORGOTTEN = Phrase("모두 지웠어요.", "Everything about you is erased.")
STILL_OWNER = Phrase(
    "봇 운영자 권한은 남아 있어요. 넘기려면 /handover", "You still own this bot. To pass it on: /handover"
)
NOT_FORGOTTEN = Phrase("그대로 둘게요.", "Left as it is.")

_QUIET_ON = Phrase(
    "🌙 {start}–{end}에는 소리 없이 알려드려요.", "🌙 From {start} to {end}, alerts come silently."
)
_QUIET_OFF = Phrase("방해 금지 시간이 꺼져 있어요.", "Quiet hours are off.")
QUIET_USAGE = Phrase(
    "정하려면 <code>/quiet 23:00-07:00</code>, 끄려면 <code>/quiet off</code>",
    "To set them: <code>/quiet 23:00-07:00</code>. To clear them: <code>/quiet off</code>",
)
QUIET_UNREADABLE = Phrase("시간을 알아듣지 못했어요.", "I could not read those hours.")
_TURN_OFF = Phrase("끄기", "Turn off")
LANGUAGE_SET = Phrase("이제 한국어로 말할게요.", "I will speak English from now on.")

_SPLIT = Phrase(
    "💸 1인당 <b>{share:,}원</b> ({fare:,}원 ÷ {people}명)",
    "💸 <b>₩{share:,}</b> each (₩{fare:,} ÷ {people})",
)
SPLIT_USAGE = Phrase(
    "요금과 인원(1–{limit}명)을 알려주세요: <code>/split 12800 3</code>",
    "Give the fare and how many people (1–{limit}): <code>/split 12800 3</code>",
)

UNKNOWN_COMMAND = Phrase("모르는 명령어예요. 사용법은 /help", "I don't know that command. See /help.")
MISTYPED_COMMAND = Phrase(
    "모르는 명령어예요. 혹시 /{command} 인가요?", "I don't know that command. Did you mean /{command}?"
)
TEXT_ONLY = Phrase("글만 읽을 수 있어요. 사용법은 /help", "I can only read text. See /help.")
STALE_BUTTON = Phrase("이제 쓸 수 없는 버튼이에요.", "This button no longer works.")
TOO_FAST = Phrase(
    "1분에 {limit}번까지만 답할 수 있어요. 잠시 뒤에 다시 해 주세요.",
    "I answer {limit} requests a minute. Try again shortly.",
)
FAILED = Phrase("오류가 났어요. 다시 해 주세요.", "Something went wrong. Please try again.")
OWNER_ONLY = Phrase("봇 운영자만 할 수 있어요.", "Only the bot's owner can do that.")
ADMIN_ONLY = Phrase("그룹 관리자만 할 수 있어요.", "Only the group's admins can do that.")
RIGHTS_UNKNOWN = Phrase(
    "텔레그램에서 관리자 권한을 확인하지 못했어요. 다시 해 주세요.",
    "Telegram did not confirm your rights. Try again.",
)
MEMBERSHIP_UNKNOWN = Phrase(
    "텔레그램에서 그룹 멤버인지 확인하지 못했어요. 잠시 뒤에 다시 하거나, 그룹에 아무 말이나 한 번 쓴 뒤에 해 주세요.",
    "Telegram could not tell me which groups you are in. Try again shortly, or write anything in the group first.",
)
GROUP_ONLY = Phrase(
    "그룹 관리자가 그룹에서 쓰는 명령어예요.", "That command is for an admin to use in the group."
)
NOT_SERVED = Phrase(
    "봇 운영자가 이 그룹을 승인하면 시작할게요.", "I will start once the bot's owner approves this group."
)
_PRIVATE_ONLY = Phrase("개인 대화에서 해 주세요.", "Please do that in a private chat with me.")
_OPEN_CHAT = Phrase("대화 열기", "Open the chat")


def welcome(language: str) -> Note:
    return note(_WELCOME(language), rows=[[button(_ALL_RIDES.plain(language), Action.SUBSCRIBE)]])


def private_only(language: str, bot_username: str) -> Note:
    open_chat = Button(_OPEN_CHAT.plain(language), url=start_link(bot_username, "group"))
    return note(_PRIVATE_ONLY(language), rows=[[open_chat]])


def forget_question(language: str) -> Note:
    erase = button(_ERASE.plain(language), Action.FORGET)
    return note(
        _FORGET_QUESTION(language), rows=[[erase, button(_KEEP.plain(language), Action.FORGET, on=False)]]
    )


def quiet_hours(person: Person) -> Note:
    language = person.language
    if person.quiet_from is None or person.quiet_until is None:
        return note(
            _QUIET_OFF(language), QUIET_USAGE(language), rows=[[button("🌙 23:00–07:00", Action.QUIET)]]
        )
    hours = _QUIET_ON(language, start=times.clock(person.quiet_from), end=times.clock(person.quiet_until))
    return note(hours, rows=[[button(_TURN_OFF.plain(language), Action.QUIET, on=False)]])


def language_question() -> Note:
    choices = [button("한국어", Action.LANGUAGE), button("English", Action.LANGUAGE, on=False)]
    return note("언어 / Language", rows=[choices])


def share(language: str, split: Split) -> Markup:
    return _SPLIT(language, share=split.share, fare=split.fare, people=split.people)
