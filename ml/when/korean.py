"""Korean time words. Where two rules match at one place, the earlier wins."""

from ml.patterns import NATIVE, SINO, SINO_TENS, any_of, number
from ml.when.moments import HOUR, NOW, WEEKEND, WORKDAYS, Clock, Moment, Part, Rule, after, on

_WEEKDAYS = "월화수목금토일"
_WEEKDAY = f"[{_WEEKDAYS}]"
_NATIVE = any_of(NATIVE)
_ABOUT = "(?: ?(?:쯤|정도|즈음))?"
# What may be glued to a time word. Any other syllable makes it part of another word: 반석역, 전주역, 후문.
ENDS = (
    "(?=[^가-힣]|$|에|엔|쯤|쯔음|즘|경|께|정도|즈음|까지|부터|전후|사이|이[나요에라고면랑후]|[으]?로|요|입"
    "|임|인데|출발|도착|택|[은는도])"
)
_TIME_FOLLOWS = f"(?=새벽|아침|오전|점심|낮|오후|저녁|밤|\\d|(?:{_NATIVE})시)"
_LATER = f"{_ABOUT} ?(?:뒤(?!풀)|[후휴](?!문)|이후|있다가?|이따가?|잇다가?|지나서)"
_WITHIN = f" ?(?:안|내){ENDS}"
LATER_OR_WITHIN = f"(?:{_LATER}|{_WITHIN})"
_COUNT = f"\\d{{1,3}}|{SINO}"
_HOURS = f"(\\d{{1,2}}(?:\\.5)?|{_NATIVE}) ?시간(?: ?(반)| ?({_COUNT}) ?분)?"

_NOT_AN_HOUR = "간|각|장|험|내|청|외|민|작|즌|설|티|절|기|점|도|선|대|리|스|합|흥|안(?!에)"
_HOUR = (
    f"(\\d{{1,2}}|{_NATIVE}|(?<![가-힣])(?:{SINO_TENS}|[공영](?:{SINO})?))"
    f"(?:(?<=\\d)(?:ㅅㅣ|[시싀ㅅ])(?!간)| ?시(?!{_NOT_AN_HOUR}))"
)
_PEOPLE_FOLLOW = " ?(?:구[해합함하인]|모[집십셔아]|더|만|계|가능|찾|자리|남|급구|이[서요]|이면)"
_UNIT_FOLLOWS = (
    "[\\d:/]|[.,]\\d| ?(?:[명인번동호원층시월일석%]|단지|학번|사단|자리|만원|천원)(?![가-힣])"
    "|[명인번동호원층시단]"
)
# 반 also takes any form of the copula, and words run on without a space: 반이용, 반이 좋아, 반어때.
_HALF_ENDS = (
    f"(?:{ENDS}|(?=[이을예엥욤좋맞괜갈]|[용여만](?![가-힣])|부턴|까진|보다|밖에|어[때떠]|가[실요능자]))"
)
_MINUTES = (
    f"(?:(반(?!반|띵)|[빈방](?![가-힣]))| ?(반|바안){_HALF_ENDS}| ?정각"
    f"| {{0,2}}(?!(?<= )[1-3] ?분{_PEOPLE_FOLLOW})(\\d{{1,2}}|{SINO_TENS}|오) ?[분뷴붐](?: ?(전){ENDS})?"
    f"| ?(\\d\\d|{SINO_TENS}{ENDS})(?!{_UNIT_FOLLOWS}))?"
)
_LATE_HOURS = {
    "열세": "13", "열네": "14", "열다섯": "15", "열여섯": "16", "열일곱": "17",
    "열여덟": "18", "열아홉": "19", "스무": "20", "스물한": "21", "스물두": "22", "스물세": "23",
}  # fmt: skip
_ROUGH_HOURS = {"한두": 1, "두세": 2, "서너": 3, "세네": 3, "네다섯": 4, "대여섯": 5, "예닐곱": 6} | {
    "다섯여섯": 5, "여섯일곱": 6, "일곱여덟": 7, "여덟아홉": 8,
}  # fmt: skip


def _clock(
    hour: str,
    half: str | None,
    spaced_half: str | None,
    minutes: str | None,
    to: str | None,
    bare: str | None,
) -> Moment:
    minute = 30 if half or spaced_half else number(minutes or bare or "0")
    if to and minute <= 20:  # "6시 10분 전" is 5:50, but "6시 40분 전" is "by 6:40"
        minute = -minute
    # Soldiers say the zero: 공팔시 is 08시.
    return Moment(clock=Clock(number(hour.lstrip("공영")), minute, certain=hour[0] in "0공영"))


def _length(hours: str, half: str | None, minutes: str | None) -> int:
    whole, _, fraction = hours.partition(".")
    return number(whole) * HOUR + (30 if half or fraction else number(minutes or "0"))


def _weeks_after_next(more: str) -> Moment:
    return Moment(weeks_ahead=1 + max(1, more.count("다")))


def _weekdays(letters: str) -> Moment:
    return on(*(_WEEKDAYS.index(letter) for letter in letters))


DELAYS = [
    Rule(f"{_HOURS}{LATER_OR_WITHIN}", lambda *length: after(_length(*length))),
    Rule(f"{_HOURS} ?이내", lambda *length: after(0, _length(*length))),
    Rule(f"앞으로 ?{_HOURS}", lambda *length: after(0, _length(*length))),
    Rule(f"앞으로 ?({_COUNT}) ?분", lambda minutes: after(0, number(minutes))),
    Rule(f"반 ?시간{_LATER}", after(30)),
    Rule(
        f"(\\d{{1,2}}) ?분? ?[~,-] ?(\\d{{1,3}}) ?분{LATER_OR_WITHIN}",
        lambda a, b: after(int(a), int(b)),
    ),
    Rule(f"({_COUNT}) ?분{LATER_OR_WITHIN}", lambda minutes: after(number(minutes))),
    Rule(f"({_COUNT}) ?분 ?이내", lambda minutes: after(0, number(minutes))),
    Rule(f"지금부터 ?({_COUNT}) ?분", lambda minutes: after(number(minutes))),
    Rule("지[금굼끔듬]|지그[ㅁ음]|당장|시방|즉시|즉출|곧바로|롸잇 ?나우|(?<![ㄱ-ㅣ])(?:ㅈㄱ|ㅂㄹ|ㄷㅈ)", NOW),
    Rule("바로(?! ?(?:입금|송금|정산|이체|드|보내|앞|옆|뒤|연락|답|톡))", NOW),
]

_CLOCKS = [
    Rule(
        f"({any_of(_ROUGH_HOURS)}) ?시(?!간)",
        lambda hours: Moment(clock=Clock(_ROUGH_HOURS[hours], spread=HOUR)),
    ),
    Rule(
        f"({any_of(_LATE_HOURS)}) ?시(?!간){_MINUTES}", lambda hour, *rest: _clock(_LATE_HOURS[hour], *rest)
    ),
    Rule(_HOUR + _MINUTES, _clock),
    Rule(f"(\\d{{1,2}})반{_HALF_ENDS}", lambda hour: Moment(clock=Clock(number(hour), 30))),
    Rule("정오|한낮(?! ?\\d)", Moment(clock=Clock(12, certain=True))),
    Rule("자정(?: ?(\\d\\d)분)?", lambda minute: Moment(clock=Clock(24, int(minute or 0), certain=True))),
    Rule(f"(\\d\\d|{SINO_TENS}) ?분", lambda minute: Moment(minute=number(minute)), weak=True),
    Rule("정각", Moment(minute=0), weak=True),
    Rule(f"(?<![가-힣])반{_HALF_ENDS}", Moment(minute=30), weak=True),
]

_DAYS = [
    Rule("(?:내일|낼) ?모[레래]|모레|(?<![ㄱ-ㅣ])ㅁㄹ(?= ?\\d)", Moment(days_ahead=2)),
    Rule("^모래(?= (?!사장|놀이|바람|축제))", Moment(days_ahead=2)),
    Rule(f"모래(?:{ENDS}|{_TIME_FOLLOWS})", Moment(days_ahead=2), weak=True),
    Rule("(그?)글피", lambda more: Moment(days_ahead=3 + len(more))),
    Rule(
        "내일(?!러|로 ?(?:여행|패스|티켓))|[네냬]일(?![가-힣])|내[알읿잉]"
        "|(?<![가-힣])니[얼알일](?![가-힣])|ㄴㅐ일|명일(?![동역])|익일",
        Moment(days_ahead=1),
    ),
    Rule(
        "(?<![보끝꺼지])낼(?![게께][요여용]?(?![가-힣])|래|까요|[거꺼][예에]|[건껀]데| ?수 ?[있없]"
        "| ?테[니데]| (?:분|사람)(?![가-힣]))",
        Moment(days_ahead=1),
    ),
    Rule("ㄴㅇ|(?<![가-힣])(?:담날|다음 ?날)", Moment(days_ahead=1), weak=True),
    Rule("오[늘눌널]|오느[ㄹ을]|금일", Moment(days_ahead=0)),
    Rule("ㅇㄴ|(?<![가-힣])(?:올|이따가?|있다가)(?![가-힣])|올(?=밤|저녁)", Moment(days_ahead=0), weak=True),
    Rule("어제|어젯", Moment(days_ahead=-1), weak=True),
    Rule(f"(?:지난|저번) ?(?:주(?!말)|(?=주말|{_WEEKDAY}[요욜]))", Moment(weeks_ahead=-1)),
    Rule(f"(?<!니)(다+|담|다음 ?)(?:다음|담) ?(?:주(?!말)|(?=주말|{_WEEKDAY}[요욜]))", _weeks_after_next),
    Rule(
        f"(?:다음|담|차) ?[주쥬](?![말차])(?!일(?![요욜]))"
        f"|(?:다음|담) ?(?=주[말일]|{_WEEKDAY}(?:[요욜]| ?\\d))",
        Moment(weeks_ahead=1),
    ),
    Rule(
        f"(?:이번|요번|금) ?주(?!말)(?!일(?![요욜]))|(?:이번|요번|오는) ?(?=주[말일]|{_WEEKDAY}[요욜])",
        Moment(weeks_ahead=0),
    ),
    Rule("주말", Moment(weekdays=WEEKEND)),
    Rule("평일|주중", Moment(weekdays=WORKDAYS)),
    Rule("(?<![\\d일몇])주일", on(6)),
    Rule(f"(?<=[(\\[])({_WEEKDAY})(?=[)\\]])", _weekdays),
    Rule("불금", on(4)),
    Rule(f"({_WEEKDAY}{{1,7}}) ?(?:요일|욜|욜일|요알|여일|료일)", _weekdays),
    Rule(
        f"(?:(?<![ㄱ-ㅣ가-힣\\d])|(?<=[주담]))({_WEEKDAY}{{1,7}})(?![도로요])(?:{ENDS}|{_TIME_FOLLOWS}|(?=마다))",
        _weekdays,
        weak=True,
    ),
]

_PART_WORDS = {
    Part.DAWN: "[새세][벽복볔벅]",
    Part.MORNING: "아[침츰침]",
    Part.FORENOON: "오[전잔젼]",
    Part.LUNCH: "점심|점슴",
    Part.DAYTIME: "낮(?![아은게춰추잠])",
    Part.AFTERNOON: "오[후휴]",
    Part.EVENING: "저[녁녘넉냑]",
    Part.NIGHT: "(?:한|(?<![가-힣])|(?<=[늘일낼욜레날은올금토주말]))밤중?(?![새샘티])",
}
_NO_GREETING = "(?<!좋은)(?<!좋은 )(?<!굿)(?<!즐거운 )(?<!편안한 )(?<!행복한 )"
_NO_NAME = "(?!고요|시장|배송|햇살|마당|섬|골|가시|리단|동(?!안))"
_PART_ENDS = f"(?:{ENDS}|{_TIME_FOLLOWS}|(?=일찍|늦|때|중|먹|타임|시간|비행|기차|버스|수업|첫|차))"
_PARTS = [
    *(
        Rule(f"{_NO_GREETING}(?:{words}){ending}", Moment(part=part), weak=ending == _NO_NAME)
        for part, words in _PART_WORDS.items()
        for ending in (_PART_ENDS, _NO_NAME)
    ),
    Rule("야간(?!조| ?근무)|심야", Moment(part=Part.NIGHT), weak=True),
]

RULES = _CLOCKS + _DAYS + _PARTS
