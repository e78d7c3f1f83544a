"""Korean time words. Where two rules match at one place, the earlier wins."""

from ml.patterns import NATIVE, SINO, SINO_TENS, any_of, number
from ml.when.moments import HOUR, LAST_DAY, NOW, WEEKEND, WORKDAYS, Clock, Date, Moment, Part, Rule, after, on

_WEEKDAYS = "월화수목금토일"
_WEEKDAY = f"[{_WEEKDAYS}]"
_NATIVE = any_of(NATIVE)
_ABOUT = "(?: ?(?:쯤|정도|즈음))?"
# What may be glued to a time word. Any other syllable makes it part of another word: 반석역, 전주역, 후문.
_ENDS = (
    "(?=[^가-힣]|$|에|엔|쯤|쯔음|즘|경|께|정도|즈음|까지|부터|전후|사이|이[나요에라고면랑후]|[으]?로|요|입"
    "|임|인데|출발|도착|택|[은는도])"
)
_TIME_FOLLOWS = f"(?=새벽|아침|오전|점심|낮|오후|저녁|밤|\\d|(?:{_NATIVE})시)"
_LATER = f"{_ABOUT} ?(?:뒤(?!풀)|[후휴](?!문)|이후|있다가?|이따가?|잇다가?|지나서)"
_WITHIN = f" ?(?:안|내){_ENDS}"
_COUNT = f"\\d{{1,3}}|{SINO}"
_HOURS = f"(\\d{{1,2}}(?:\\.5)?|{_NATIVE}) ?시간(?: ?(반)| ?({_COUNT}) ?분)?"

_NOT_AN_HOUR = "간|각|장|험|내|청|외|민|작|즌|설|티|절|기|점|도|선|대|리|스|합|흥|안(?!에)"
_HOUR = (
    f"(\\d{{1,2}}|{_NATIVE}|(?<![가-힣])(?:{SINO_TENS}|[공영](?:{SINO})?))"
    f"(?:(?<=\\d)[시싀ㅅ](?!간)| ?시(?!{_NOT_AN_HOUR}))"
)
_PEOPLE_FOLLOW = " ?(?:구[해합함하인]|모[집십셔아]|더|만|계|가능|찾|자리|남|급구|이[서요]|이면)"
_UNIT_FOLLOWS = (
    "[\\d:/]|[.,]\\d| ?(?:[명인번동호원층시월일석%]|단지|학번|사단|자리|만원|천원)(?![가-힣])"
    "|[명인번동호원층시단]"
)
_MINUTES = (
    f"(?:(반)(?!반|띵)| (반){_ENDS}| ?정각"
    f"| {{0,2}}(?!(?<= )[1-3] ?분{_PEOPLE_FOLLOW})(\\d{{1,2}}|{SINO_TENS}|오) ?[분뷴붐](?: ?(전){_ENDS})?"
    f"| ?(\\d\\d|{SINO_TENS}{_ENDS})(?!{_UNIT_FOLLOWS}))?"
)
_DAY_COUNTS = {"하루": 1, "이틀": 2, "사흘": 3, "나흘": 4, "일주일": 7, "1주일": 7, "1주": 7, "2주": 14}
_ROUGH_HOURS = {"한두": 1, "두세": 2, "서너": 3, "세네": 3, "네다섯": 4, "대여섯": 5, "예닐곱": 6}

_HOLIDAYS = {
    "설날": Date(1, 1, lunar=True),
    "구정": Date(1, 1, lunar=True),
    "설": Date(1, 1, lunar=True),
    "추석": Date(15, 8, lunar=True),
    "부처님오신날": Date(8, 4, lunar=True),
    "석가탄신일": Date(8, 4, lunar=True),
    "새해첫날": Date(1, 1),
    "삼일절": Date(1, 3),
    "어린이날": Date(5, 5),
    "현충일": Date(6, 6),
    "광복절": Date(15, 8),
    "개천절": Date(3, 10),
    "한글날": Date(9, 10),
    "크리스마스": Date(25, 12),
    "성탄절": Date(25, 12),
}
_HOLIDAY = "|".join(" ?".join(name) for name in _HOLIDAYS)
_SHIFTS = {"전날": -1, "연휴첫날": -1, "이브": -1, "다음날": 1, "담날": 1, "당일": 0, "날": 0}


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


def _weekdays(letters: str) -> Moment:
    return on(*(_WEEKDAYS.index(letter) for letter in letters))


def _holiday(name: str, shift: str | None) -> Moment:
    date = _HOLIDAYS[name.replace(" ", "")]
    days = _SHIFTS[shift.replace(" ", "")] if shift else 0
    return Moment(date=Date(date.day, date.month, lunar=date.lunar, shift=days))


def _date(year: str | None, month: str, day: str) -> Moment:
    return Moment(date=Date(number(day), number(month), 2000 + int(year[-2:]) if year else None))


_DELAYS = [
    Rule(f"{_HOURS}(?:{_LATER}|{_WITHIN})", lambda *length: after(_length(*length))),
    Rule(f"{_HOURS} ?이내", lambda *length: after(0, _length(*length))),
    Rule(f"앞으로 ?{_HOURS}", lambda *length: after(0, _length(*length))),
    Rule(f"앞으로 ?({_COUNT}) ?분", lambda minutes: after(0, number(minutes))),
    Rule(f"반 ?시간{_LATER}", after(30)),
    Rule(
        f"(\\d{{1,2}}) ?분? ?[~,-] ?(\\d{{1,3}}) ?분(?:{_LATER}|{_WITHIN})",
        lambda a, b: after(int(a), int(b)),
    ),
    Rule(f"({_COUNT}) ?분(?:{_LATER}|{_WITHIN})", lambda minutes: after(number(minutes))),
    Rule(f"({_COUNT}) ?분 ?이내", lambda minutes: after(0, number(minutes))),
    Rule(f"지금부터 ?({_COUNT}) ?분", lambda minutes: after(number(minutes))),
    Rule("지[금굼끔듬]|지그[ㅁ음]|당장|시방|즉시|곧바로|롸잇 ?나우|(?<![ㄱ-ㅣ])(?:ㅈㄱ|ㅂㄹ|ㄷㅈ)", NOW),
    Rule("바로(?! ?(?:입금|송금|정산|이체|드|보내|앞|옆|뒤|연락|답|톡))", NOW),
]

_CLOCKS = [
    Rule(
        f"({any_of(_ROUGH_HOURS)}) ?시(?!간)",
        lambda hours: Moment(clock=Clock(_ROUGH_HOURS[hours], spread=HOUR)),
    ),
    Rule(_HOUR + _MINUTES, _clock),
    Rule(f"(\\d{{1,2}})반{_ENDS}", lambda hour: Moment(clock=Clock(number(hour), 30))),
    Rule("정오|한낮(?! ?\\d)", Moment(clock=Clock(12, certain=True))),
    Rule("자정(?: ?(\\d\\d)분)?", lambda minute: Moment(clock=Clock(24, int(minute or 0), certain=True))),
    Rule(f"(\\d\\d|{SINO_TENS}) ?분", lambda minute: Moment(minute=number(minute)), weak=True),
    Rule("정각", Moment(minute=0), weak=True),
    Rule(f"(?<![가-힣])반{_ENDS}", Moment(minute=30), weak=True),
]

_DAYS = [
    Rule("(?:내일|낼) ?모[레래]|모레|(?<![ㄱ-ㅣ])ㅁㄹ(?= ?\\d)", Moment(days_ahead=2)),
    Rule(f"모래(?:{_ENDS}|{_TIME_FOLLOWS})", Moment(days_ahead=2), weak=True),
    Rule("글피", Moment(days_ahead=3)),
    Rule(
        "내일(?!러|로 ?(?:여행|패스|티켓))|[네냬]일(?![가-힣])|내[알읿잉]|ㄴㅐ일|명일(?![동역])|익일",
        Moment(days_ahead=1),
    ),
    Rule(
        "(?<![보끝꺼지])낼(?![게께][요여용]?(?![가-힣])|래|까요|[거꺼][예에]|[건껀]데| ?수 ?[있없]"
        "| ?테[니데])",
        Moment(days_ahead=1),
    ),
    Rule("ㄴㅇ|(?<![가-힣])(?:담날|다음 ?날)", Moment(days_ahead=1), weak=True),
    Rule("오[늘눌널]|오느[ㄹ을]|금일", Moment(days_ahead=0)),
    Rule("ㅇㄴ|(?<![가-힣])(?:올|이따가?|있다가)(?![가-힣])|올(?=밤|저녁)", Moment(days_ahead=0), weak=True),
    Rule("어제|어젯", Moment(days_ahead=-1), weak=True),
    Rule(f"(\\d{{1,2}}) ?일(?:{_LATER}|{_WITHIN})", lambda days: Moment(days_ahead=int(days))),
    Rule(f"({any_of(_DAY_COUNTS)})(?:{_LATER}|{_WITHIN})", lambda days: Moment(days_ahead=_DAY_COUNTS[days])),
    Rule(
        f"(?:((?:20)?\\d\\d)년 ?)?(\\d{{1,2}}|{SINO}) ?월 ?(\\d{{1,2}}(?![\\d시:])|(?:{SINO})(?= ?일))"
        "(?: ?일)?",
        _date,
    ),
    Rule("(\\d{1,2}) ?일(?!간|차|째|동안|요일|욜|산|곱)", lambda day: Moment(date=Date(int(day)))),
    Rule("(\\d{1,2})(?= ?[~-] ?\\d{1,2} ?일)", lambda day: Moment(date=Date(int(day)))),
    Rule("말일|(?:이번 ?|이)달 ?마지막 ?날", Moment(date=Date(LAST_DAY))),
    Rule("(?:다음|담) ?달|내달", Moment(months_ahead=1)),
    Rule(f"({_HOLIDAY}) ?(전날|연휴 ?첫날|이브|다음 ?날|담날|당일|날)", _holiday),
    Rule(f"(?!설[^날]|구정)({_HOLIDAY})(){_ENDS}", _holiday, weak=True),
    Rule("(?:다다음|다담) ?주(?!말)|(?:다다음|다담) ?(?=주말)", Moment(weeks_ahead=2)),
    Rule(
        f"(?:다음|담|차) ?[주쥬](?![말차])(?!일(?![요욜]))|(?:다음|담) ?(?=주[말일]|{_WEEKDAY}[요욜])",
        Moment(weeks_ahead=1),
    ),
    Rule(
        f"(?:이번|요번|금) ?주(?!말)(?!일(?![요욜]))|(?:이번|요번|오는) ?(?=주[말일]|{_WEEKDAY}[요욜])",
        Moment(weeks_ahead=0),
    ),
    Rule("주말", Moment(weekdays=WEEKEND)),
    Rule("평일|주중", Moment(weekdays=WORKDAYS)),
    Rule("(?<![\\d일몇])주일", on(6)),
    Rule("불금", on(4)),
    Rule(f"({_WEEKDAY}{{1,7}}) ?(?:요일|욜|욜일|요알|여일|료일)", _weekdays),
    Rule(
        f"(?:(?<![ㄱ-ㅣ가-힣\\d])|(?<=주))({_WEEKDAY}{{1,7}})(?![도로요])"
        f"(?:{_ENDS}|{_TIME_FOLLOWS}|(?=마다))",
        _weekdays,
        weak=True,
    ),
    Rule(
        "(?:장|수능|시험|개강|종강|오티|축제|명절) ?(?:전날|당일|날)|초하루|(?:퇴소|입소|입사|퇴사|수료)일",
        Moment(occasion=True),
        weak=True,
    ),
]

_PARTS = [
    Rule("[새세][벽복볔벅]", Moment(part=Part.DAWN)),
    Rule("아[침츰침]", Moment(part=Part.MORNING)),
    Rule("오[전잔젼]", Moment(part=Part.FORENOON)),
    Rule("점심|점슴", Moment(part=Part.LUNCH)),
    Rule("낮(?![아은게춰추잠])", Moment(part=Part.DAYTIME)),
    Rule("오[후휴]", Moment(part=Part.AFTERNOON)),
    Rule("저[녁녘넉냑]", Moment(part=Part.EVENING)),
    Rule("한?밤중?(?![새샘티])", Moment(part=Part.NIGHT)),
    Rule("야간|심야", Moment(part=Part.NIGHT), weak=True),
]

RULES = _DELAYS + _CLOCKS + _DAYS + _PARTS
