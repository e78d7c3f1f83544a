"""What a rider is asked, or told, when a wish cannot be taken as it stands."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.wording.notes import Button, Note, Phrase, lines, note, short
from ml.requests.interpreting import MOST_WISHES, Doubt, Trouble

_TROUBLES = {
    Trouble.UNREAD: Phrase("이 부분을 못 알아들었어요: “{words}”", "I could not read “{words}”."),
    Trouble.NO_SUCH_TIME: Phrase(
        "이미 지났거나 없는 시간이에요: “{words}”", "That time is over, or does not exist: “{words}”"
    ),
    Trouble.TOO_MANY: Phrase(
        "한 번에 {limit}가지까지 구독할 수 있어요. 나눠서 보내 주세요.",
        "One message can make {limit} subscriptions. Please send it in parts.",
    ),
    Trouble.UNKNOWN_PLACE: Phrase(
        "처음 보는 장소예요: “{words}”. 그룹에서 쓰는 이름과 다르면 알림이 안 가요.",
        "I don't know a place called “{words}”. A name only matches posts that use it.",
    ),
    Trouble.VAGUE_TIME: Phrase(
        "언제인지 모르겠어요: “{words}”. 6월 18일, 오후 5시처럼 날짜나 시간을 넣어서 다시 보내 주세요.",
        "I don't know when “{words}” is. Send it again with a date or a time, such as June 18 or 5pm.",
    ),
    Trouble.UNCHECKABLE: Phrase(
        "이 조건으로는 골라 드릴 수 없어요: “{words}”", "I cannot pick rides by “{words}”."
    ),
    Trouble.HALF_OF_DAY: Phrase("“{words}”, 오전인가요 오후인가요?", "Is “{words}” am or pm?"),
    Trouble.UNSURE: Phrase("제가 제대로 알아들었는지 확인해 주세요.", "Please check that I understood."),
}
_PICK = Phrase("맞는 걸 누르면 알림을 보내 드릴게요.", "Press the one you mean, and I'll alert you.")
_CONFIRM = Phrase("아래 조건으로 받으려면 눌러 주세요.", "To get these alerts anyway, press the button.")
_EXAMPLES = Phrase(
    "아직 구독하지 않았어요. 이렇게 써 보세요.\n"
    "<code>/subscribe 대전역</code>\n"
    "<code>/subscribe 금요일 저녁 대전역</code>\n"
    "<code>/subscribe 내일 아침 기숙사에서 터미널</code>\n"
    "전부 받으려면 <code>/subscribe</code>",
    "Nothing was subscribed. Try:\n"
    "<code>/subscribe 대전역</code>\n"
    "<code>/subscribe Friday evening to the airport</code>\n"
    "<code>/subscribe tomorrow morning from dorm to terminal</code>\n"
    "For every ride: <code>/subscribe</code>",
)
_MENDED = Phrase("✏️ 이름을 고쳐서 읽었어요: {written} → {name}", "✏️ I took “{written}” for {name}.")


def question(language: str, doubts: Sequence[Doubt], legend: str, options: Sequence[Button]) -> Note:
    ending = _EXAMPLES if not options else _PICK if len(options) > 1 else _CONFIRM
    return note(troubles(language, doubts), ending(language), legend, rows=[[option] for option in options])


def troubles(language: str, doubts: Sequence[Doubt]) -> Markup:
    return lines(
        *(
            _TROUBLES[each.trouble](language, words=short(each.words, 80), limit=MOST_WISHES)
            for each in doubts
        )
    )


def mended(language: str, slips: Sequence[tuple[str, str]]) -> Markup:
    return lines(*(_MENDED(language, written=short(written), name=short(name)) for written, name in slips))
