"""Dates, months and holidays, in Korean, English and figures. Of two rules that match, the earlier wins."""

from dataclasses import replace

from ml.patterns import NATIVE, SINO, any_of, either, number, pattern
from ml.when.english import COUNT, IN, LATER, NO_UNIT
from ml.when.korean import ENDS, LATER_OR_WITHIN
from ml.when.moments import LAST, NEXT_YEAR, UNREADABLE, Date, Moment, Rule
from ml.when.vocabulary import WORDS, in_english, in_korean

_HOLIDAYS = {spoken.replace(" ", ""): name for name, ways in WORDS["holidays"].items() for spoken in ways}
_SHIFTS = {words.replace(" ", ""): days for words, days in WORDS["shifts"].items()}
_ORDINALS = {
    word: nth for nth, words in zip((1, 2, 3, 4, 5, LAST), WORDS["ordinals"], strict=True) for word in words
}
_NTH = {word.replace(" ", ""): nth for word, nth in _ORDINALS.items()}
_SPOKEN = [spoken for ways in WORDS["holidays"].values() for spoken in ways]
_HOLIDAY, _ENGLISH_HOLIDAY = in_korean(_SPOKEN), in_english(_SPOKEN)
_SHIFT, _OCCASION = in_korean(WORDS["shifts"]), in_korean(WORDS["occasions"])
_NTH_WEEK, _ENGLISH_NTH = in_korean(_ORDINALS), in_english(_ORDINALS)

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = [name[:3] for name in _MONTH_NAMES.split()]
_ANY_MONTH = f"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b"
_MONTH = f"({_ANY_MONTH})\\.?"
_KOREAN_MONTH = f"(\\d{{1,2}}|(?<![가-힣])(?:{SINO}|[유시])) ?월(?!요|욜|드|세|급|평)"
_YEAR = "(?:((?:20)?\\d\\d|내)년 ?)?"
_ORDINAL = "(?:st|nd|rd|th)"
_WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)"
_WEEKDAY_FOLLOWS = f"(?= ?\\(?[월화수목금토일](?:\\)|요일|욜| )| ?\\(?{_WEEKDAY})"
_HOUR_FOLLOWS = (
    "(?=,? (?:(?:오[전후]|새벽|아침|점심|낮|저녁|밤|at|around) ?)?"
    f"(?:\\d{{1,2}}(?:[:시]| ?[ap]m)|(?:{any_of(NATIVE)}) ?시))"
)
_PART_FOLLOWS = "(?= (?:오[전후]|새벽|아침|점심|저녁|밤))"
_DAY_OF_MONTH = "(3[01]|[12]\\d|0?[1-9])"
_MONTH_NUMBER = "(1[0-2]|0?[1-9])"
_DAY_COUNTS = WORDS["day_counts"]

END_OF_RANGE = pattern(
    f"(?: ?[~-] ?| to | till )(\\d{{1,2}})(?:{_ORDINAL}\\b| ?일"
    f"|(?! ?(?:[시월반/:]|[ap]\\.?m\\b|{_ANY_MONTH})){NO_UNIT})"
)
"""After a date, the bare day that ends its range: "12/20|~23"."""

DOUBTFUL_DATE = pattern(
    f"(?<![\\w./:-])(?<!at ){_MONTH_NUMBER}(?:\\.|-(?=[0-3]\\d)){_DAY_OF_MONTH}"
    f"(?![a-z/~-]| ?(?:[시만천배점]|[ap]m|min|hour|k\\b)){NO_UNIT}"
)
"""Far from the hour, "3.26" may be the date, or a price or an address."""

# "장날이라" and "장날인데" say that it is that day today.
UNREADABLE_DAY = (
    either(
        f"{_OCCASION} ?(?:(?:첫|[둘셋넷]째|마지막|다음|담|전) ?)?(?:날(?![씨짜리려아라])|당일(?!치기))",
        f"{_OCCASION}(?<!장)일(?![정찍단])",
        "(?:(?<=[가-힣])는|[둘셋넷]째|마지막|첫) ?날(?![씨짜리려아라])",
        "며칠 ?(?:뒤|후|있다)|몇 ?(?:일|주|달) ?(?:뒤|후)",
        "(?:다음|담) ?학기|내년(?! ?\\d{1,2} ?월)|방학 ?때|언젠가|조만간",
        "(?<=[가-힣])(?<![월화수목금토일슨느])요일(?!별|제)",  # a weekday that is misspelt
        "음력 ?(?:\\d{1,2} ?[월/.] ?\\d{1,2}(?: ?일)?)?|초하루",
        f"(?<![가-힣])(?:[주월] ?초|[초중하]순){ENDS}",
    )
    + "(?!이?라|인데|이[니네잖에]|입니|마다|부터)"
)
UNREADABLE_ENGLISH_DAY = either(
    "\\b(?!(?:holi|birth|every|yester|pay|mid|to|all|week|b)day|mon|tue|we[dn]|thu|fri|sat|sun)"
    "[a-z]+day\\b",  # a weekday that is misspelt
    f"\\b(?:early|mid|late)[ -](?:{_ANY_MONTH}|next month)|\\bend of next month",
    "\\b(?:in a (?:few|couple(?: of)?) (?:days|weeks|months)|next (?:semester|term|year)|some ?day)\\b",
    "\\b(?:first|last|second|final) day of\\b|\\bthe day (?:of|before|after(?! t[om]))\\b",
    f"\\bon {in_english(WORDS['occasions'])} day\\b",
)


def _date(year: str | None, month: str, day: str) -> Moment:
    return Moment(date=Date(number(day), _month(month), _year(year)))


def _month(written: str) -> int:
    if written[:3] in _MONTHS:
        return _MONTHS.index(written[:3]) + 1
    return {"유": 6, "시": 10}.get(written) or number(written)


def _year(written: str | None) -> int | None:
    if written is None:
        return None
    return NEXT_YEAR if written == "내" else 2000 + int(written[-2:])


def _figures(month: str, day: str, year: str | None = None) -> Moment:
    if int(month) > 12 >= int(day):  # "25/3", as most of the world writes it
        month, day = day, month
    return Moment(date=Date(int(day), int(month), _year(year), may_be_reversed=True))


def _day(day: str) -> Moment:
    return Moment(date=Date(int(day)))


def _end_of(month: str | None = None) -> Moment:
    return Moment(date=Date(LAST, _month(month) if month else None, is_rough=True))


def _holiday(spoken: str, shift: str | None = None) -> Moment:
    date = Date(holiday=_HOLIDAYS[spoken.replace(" ", "")])
    words = (shift or "날").replace(" ", "")
    return Moment(
        date=replace(date, shift=_SHIFTS[words]) if words in _SHIFTS else replace(date, is_break=True)
    )


def _nth(word: str) -> Moment:
    return Moment(nth=_NTH[word.replace(" ", "")])


def _weeks_later(count: str) -> Moment:
    return Moment(days_ahead=7 * _count(count))


def _months_later(count: str) -> Moment:
    return Moment(months_ahead=_count(count), same_day=True)


def _count(word: str) -> int:
    return {"a": 1, "석": 3, "넉": 4}.get(word) or number(word)


KOREAN_RULES = [
    Rule(f"({_HOLIDAY}) ?({_SHIFT})(?!씨)", _holiday),
    Rule(f"({_HOLIDAY}) ?연휴 ?(?:마지막|끝|둘째|셋째)(?: ?날)?", UNREADABLE),
    Rule(f"({_HOLIDAY}) ?(연휴)(?=에|때| 때|$)", _holiday),
    Rule(f"({_HOLIDAY}) ?(연휴)", _holiday, weak=True),
    Rule(f"(?<![가-힣])(?!설 때)({_HOLIDAY})(?=에(?!서)| ?때)", _holiday),
    # 어린이날 is a day, where a bare 추석 or 크리스마스 is as often the season.
    Rule(f"({_HOLIDAY})(?<=[날절일])(?![가-힣]| (?:잘|기념|선물|행사|연휴))", _holiday),
    Rule(f"(?!설[^날]|[구신]정)({_HOLIDAY}){ENDS}", _holiday, weak=True),
    Rule("(?:(?<=달)|(?<=달 ))마지막 ?날|말일", Moment(date=Date(LAST))),
    Rule(UNREADABLE_DAY, UNREADABLE),
    Rule(
        f"(?:{_OCCASION}(?<!장) ?(?:{_NTH_WEEK}|다음|담|전|기간)?|끝[난나]는?) ?주"
        "(?![가-힣])|\\d{1,2} ?주차(?!장)",
        Moment(unknown_week=True),
    ),
    Rule(
        f"(\\d{{1,2}}|(?<![가-힣])(?:{SINO})) ?일{LATER_OR_WITHIN}",
        lambda days: Moment(days_ahead=number(days)),
    ),
    Rule(f"({any_of(_DAY_COUNTS)}){LATER_OR_WITHIN}", lambda days: Moment(days_ahead=_DAY_COUNTS[days])),
    Rule(f"(\\d{{1,2}}|[일이삼사한두세네]) ?주일?{LATER_OR_WITHIN}", _weeks_later),
    Rule(f"(\\d{{1,2}}|[일이삼한두세네석넉]) ?(?:달|개월){LATER_OR_WITHIN}", _months_later),
    Rule(
        f"{_YEAR}{_KOREAN_MONTH} ?(\\d{{1,2}}(?![\\d시:]| ?(?:주|번?째))|(?:{SINO})(?= ?일))(?: ?일)?", _date
    ),
    Rule(f"{_KOREAN_MONTH}달? ?(?:말일|마지막 ?날)", lambda month: Moment(date=Date(LAST, _month(month)))),
    Rule(f"{_KOREAN_MONTH} ?첫 ?날", lambda month: _date(None, month, "1")),
    Rule(f"{_KOREAN_MONTH}달? ?말(?!고)", _end_of),
    Rule(f"{_KOREAN_MONTH}달? ?(?:[초중하]순|초(?![가-힣])|초(?=[에쯤]))", UNREADABLE),
    Rule(f"{_KOREAN_MONTH}달?", lambda month: Moment(month=_month(month))),
    Rule(f"(?:월|(?<=달)|(?<=달 ))말(?!고){ENDS}", _end_of),
    Rule(f"(?:(?<=달)|(?<=달 ))초{ENDS}", UNREADABLE),
    Rule(f"연말{ENDS}", _end_of("12"), weak=True),
    Rule("(?<!니)(다*)(?:다음|담) ?달", lambda more: Moment(months_ahead=1 + len(more))),
    Rule("내달(?![리려])", Moment(months_ahead=1)),
    Rule("(?:이번|요번) ?달|(?<![가-힣])이달", Moment(months_ahead=0)),
    Rule(f"({_NTH_WEEK}) ?(?:주(?![말차])|(?=주말|[월화수목금토일](?:요일|욜)))", _nth),
    Rule("(?<!박)(?<!박 )(\\d{1,2}) ?일(?!간|차|째| ?동안|요일|욜|산|곱|치|권| ?연속)", _day),
    Rule("(\\d{1,2})(?= ?[~,-] ?\\d{1,2} ?일)", _day),
]

ENGLISH_RULES = [
    Rule(f"\\b(?:the )?day before ({_ENGLISH_HOLIDAY})\\b", lambda name: _holiday(name, "전날")),
    Rule(f"\\b(?:the )?day after ({_ENGLISH_HOLIDAY})\\b", lambda name: _holiday(name, "다음날")),
    Rule("\\b(?:new year'?s eve|nye)\\b", Moment(date=Date(31, 12))),
    Rule(f"\\b({_ENGLISH_HOLIDAY}) eve\\b", lambda name: _holiday(name, "전날")),
    Rule(f"\\b({_ENGLISH_HOLIDAY}) (holidays?|break|weekend)\\b", _holiday, weak=True),
    Rule(f"(?<=on )({_ENGLISH_HOLIDAY})(?: day)?\\b", _holiday),
    Rule(f"(?<!happy )({_ENGLISH_HOLIDAY})(?:(?<=day)| day)\\b", _holiday),
    Rule(f"\\b({_ENGLISH_HOLIDAY})(?: day)?\\b", _holiday, weak=True),
    Rule(
        f"\\b(?:the )?last day of (?:the month|{_MONTH})",
        lambda month: Moment(date=Date(LAST, month and _month(month))),
    ),
    Rule(UNREADABLE_ENGLISH_DAY, UNREADABLE),
    Rule("\\b(?:finals?|exams?|midterms?|orientation|reading) week\\b", Moment(unknown_week=True)),
    Rule("\\b(?:a|one) week from tomorrow\\b", Moment(days_ahead=8)),
    Rule(f"{IN}{COUNT} days?\\b", lambda days: Moment(days_ahead=number(days))),
    Rule(f"\\b{COUNT} days{LATER}", lambda days: Moment(days_ahead=number(days))),
    Rule(f"{IN}(a|{COUNT[1:-1]}) (?:weeks?|wks?)\\b", _weeks_later),
    Rule(f"\\b(a|{COUNT[1:-1]}) weeks?(?:{LATER}| from(?= (?:this )?{_WEEKDAY}))", _weeks_later),
    Rule(f"{IN}(a|{COUNT[1:-1]}) months?\\b", _months_later),
    Rule(f"\\b(a|{COUNT[1:-1]}) months?{LATER}", _months_later),
    Rule(
        f"\\b(?:the )?({_ENGLISH_NTH})(?: week(?= of| in)|(?= (?:{_WEEKDAY}[a-z]*|weekend) (?:of|in) ))", _nth
    ),
    Rule(f"\\b(?:the )?end of (?:(?:the|this) month\\b|{_MONTH})", _end_of),
    Rule(
        f"\\b{_MONTH} ?(?:the )?(\\d{{1,2}}){_ORDINAL}?\\b(?![:.]\\d| ?[ap]m)"
        "(?:,? (20[2-9]\\d)(?=,| at | \\d))?",
        lambda month, day, year: _date(year, month, day),
    ),
    Rule(
        f"\\b(?:the )?(\\d{{1,2}}){_ORDINAL}?[ -]?(?:of )?{_MONTH}",
        lambda day, month: _date(None, month, day),
    ),
    Rule(f"\\b(\\d{{1,2}}){_ORDINAL}?(?=(?: ?[~-] ?| to )\\d{{1,2}}{_ORDINAL}? ?(?:of )?{_ANY_MONTH})", _day),
    Rule(f"\\bthe (\\d{{1,2}}){_ORDINAL}\\b(?! (?:floor|gate|exit|person|seat|in\\b))", _day),
    Rule(f"\\b(\\d{{1,2}}){_ORDINAL}\\b", _day, weak=True),
    Rule(f"(?:(?<=\\bin )|(?<=\\bof ))({_ANY_MONTH})", lambda month: Moment(month=_month(month))),
    Rule(
        f"\\b({_MONTH_NAMES.replace(' ', '|')})\\b(?! (?:i|be|we|have|not)\\b)",
        lambda month: Moment(month=_month(month)),
        weak=True,
    ),
    Rule("\\bnext month\\b", Moment(months_ahead=1)),
    Rule("\\b(?:this|(?<=of )the) month\\b", Moment(months_ahead=0)),
]

FIGURE_RULES = [
    Rule("(20\\d\\d)[./-] ?(\\d{1,2})[./-] ?(\\d{1,2})(?!\\d)", _date),
    Rule("(20[2-9]\\d)(0[1-9]|1[0-2])([0-3]\\d)(?![\\d-])", _date),
    Rule("(?<![./-])(\\d{1,2})[./-](\\d{1,2})[./-](20[2-9]\\d)(?![\\d-])", _figures),
    Rule(
        f"(?<![./-])([23]\\d)(?:\\. ?|[/-]){_MONTH_NUMBER}(?:\\. ?|[/-]){_DAY_OF_MONTH}(?![\\d:시명/-])",
        lambda year, month, day: Moment(date=Date(int(day), int(month), _year(year), may_be_reversed=True)),
    ),
    Rule(
        f"(\\d{{1,2}})[./-] ?(\\d{{1,2}})(?:(?<!-\\d)(?<!-\\d\\d)일|\\.?(?<!-\\d){_WEEKDAY_FOLLOWS})",
        _figures,
    ),
    Rule(f"(?<![.:]){_MONTH_NUMBER}\\. {_DAY_OF_MONTH}\\.(?!\\d)", _figures),
    Rule(f"(?<![.:]){_MONTH_NUMBER}\\. ?{_DAY_OF_MONTH}\\.?(?:{_HOUR_FOLLOWS}|{_PART_FOLLOWS})", _figures),
    Rule(f"(?<![.:])(1[3-9]|[23]\\d)\\.{_MONTH_NUMBER}\\.?{_HOUR_FOLLOWS}", _figures),
    Rule(f"(?<![-:]){_MONTH_NUMBER}-([0-3]\\d){_HOUR_FOLLOWS}", _figures),
    Rule(f"(?<![-:])(0[1-9])-(1[3-9]|[23]\\d)(?![시-]){NO_UNIT}", _figures),
    Rule(f"(0[1-9]|1[0-2])([0-3]\\d)(?:{_HOUR_FOLLOWS}|(?= ?\\([월화수목금토일]\\)))", _figures),
    Rule("([0-4])/([2-4])(?![\\d/])", _figures, weak=True),  # more often seats taken
    Rule("(?<![/:])(\\d{1,2})/(\\d{1,2})(?![\\d:시명])(?:/([23]\\d)(?![\\d:시명분]))?", _figures),
]
