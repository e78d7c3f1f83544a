"""English time words, and times in figures. Of two rules that match, the earlier wins."""

from ml.patterns import ENGLISH, any_of, number
from ml.when.moments import HOUR, NOW, WEEKEND, WORKDAYS, Clock, Moment, Part, Rule, after, on

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_HOUR_WORD = any_of(word for word, value in ENGLISH.items() if value <= 12)
_MINUTE_WORD = "(?:twenty|thirty|forty|fifty)(?:[ -]?five)?|fifteen|ten|five"
_HOUR = f"(\\d{{1,2}}|{_HOUR_WORD})"
COUNT = f"(\\d{{1,3}}|{_MINUTE_WORD}|{_HOUR_WORD})"
_MERIDIEM = "(?: ?([ap])\\.?m\\b\\.?)"
_OCLOCK = "(?: ?o'? ?clock| ?-?ish| sharp)"
_MINUTES = "(?:-?ish)? ?(?:minutes?|mins?|m)\\b"
_HOURS = " ?(?:hours?|hrs?|h)\\b"
IN = "\\b(?:in|after) (?:about |around |like |~)?"
_WILL_WAIT = "(?:(?<!been )(?<!was )\\bwaiting|(?:(?<=ll )|(?<=can ))wait) (?:for |about |another )?"
LATER = " (?:from now|from today|later)"
# Figures that count something else: a fare, a bus, a room, a telephone number.
NO_UNIT = (
    "(?![\\d%]|[.,:]\\d|/\\d(?![명분자])|-\\d{4}-"
    "| ?(?:원|won|krw|번|호|동(?![가-힣])|년|명|분|교시|고지|층|인(?![가-힣])|km|ppl|people"
    "|(?:mins?|minutes?|hours?|hrs?)\\b))"
)


def _clock(hour: str, minute: str | None = None, meridiem: str | None = None, *, early: int = 0) -> Moment:
    hours, minutes = number(hour), number(minute or "0") - early
    if meridiem and hours <= 12:
        return Moment(clock=Clock(hours % 12 + (12 if meridiem == "p" else 0), minutes, certain=True))
    return Moment(clock=Clock(hours, minutes, certain=hour.startswith("0")))


def _past_or_to(amount: str, direction: str, hour: str, meridiem: str | None) -> Moment:
    minutes = {"half": 30, "quarter": 15}.get(amount) or number(amount)
    if direction in ("past", "after"):
        return _clock(hour, str(minutes), meridiem)
    return _clock(hour, None, meridiem, early=minutes)


def _half_of_the_day(half: str) -> Moment:
    return Moment(part=Part.FORENOON if half == "a" else Part.AFTERNOON)


def _weekday(name: str) -> Moment:
    return on(_WEEKDAYS.index(name[:3]))


DELAYS = [
    Rule(f"{IN}(?:a )?half(?: an?)?{_HOURS}|\\bhalf an?{_HOURS}{LATER}", after(30)),
    Rule(f"{IN}(?:an|one|1) hour and a half|{IN}1\\.5{_HOURS}", after(90)),
    Rule(f"{IN}a quarter (?:of an )?hour", after(15)),
    Rule(f"{IN}an?{_HOURS}|\\ban hour{LATER}", after(HOUR)),
    Rule(
        f"{IN}{COUNT} ?(?:hours?|hrs?|h) ?(?:and )?([1-5][05])(?:{_MINUTES}|\\b)",
        lambda hours, minutes: after(number(hours) * HOUR + int(minutes)),
    ),
    Rule(f"{IN}{COUNT}{_HOURS}", lambda hours: after(number(hours) * HOUR)),
    Rule(f"\\b{COUNT}{_HOURS}{LATER}", lambda hours: after(number(hours) * HOUR)),
    Rule(f"{IN}(\\d{{1,2}}) ?(?:[~-]|to|or) ?(\\d{{1,2}}){_MINUTES}", lambda a, b: after(int(a), int(b))),
    Rule(f"{IN}{COUNT}{_MINUTES}", lambda minutes: after(number(minutes))),
    Rule(f"\\b{COUNT}{_MINUTES}(?:{LATER}| ?[뒤후])", lambda minutes: after(number(minutes))),
    Rule(f"{_WILL_WAIT}{COUNT}{_MINUTES}", lambda minutes: after(number(minutes))),
    Rule(f"\\b(?:within|in the next) {COUNT}{_MINUTES}", lambda minutes: after(0, number(minutes))),
    Rule(f"\\bin a (?:few|couple(?: of)?){_MINUTES}", after(5)),
    Rule(f"\\bin a couple(?: of)?{_HOURS}", after(2 * HOUR)),
    Rule("\\b(?:within|in) the (?:next )?hour", after(0, HOUR)),
    Rule(
        f"\\bin (\\d?[05]|{_MINUTE_WORD})\\b(?! days| weeks){NO_UNIT}", lambda minutes: after(number(minutes))
    ),
    Rule("\\b(?:(?:right )?now|rn|asap|right away|immediately)\\b", NOW),
]

_CLOCKS = [
    Rule(
        f"\\b(?:a )?(half|quarter|{_MINUTE_WORD}|\\d{{1,2}}(?= past| min))(?:{_MINUTES})? "
        f"(past|after|to|till|before) {_HOUR}(?![\\d:]){_MERIDIEM}?",
        _past_or_to,
    ),
    Rule("\\bhalf past midnight\\b", Moment(clock=Clock(24, 30, certain=True))),
    Rule(f"\\bhalf {_HOUR}\\b", lambda hour: _clock(hour, "30")),
    Rule("\\b([ap])m ?(\\d{1,2})(?::(\\d\\d)|시(?: ?(\\d\\d)분)?)", lambda m, h, a, b: _clock(h, a or b, m)),
    Rule(f"(?<!i )\\b([ap])m ?(\\d{{1,2}}){NO_UNIT}", lambda half, hour: _clock(hour, None, half), weak=True),
    Rule("(\\d{1,2}):(\\d\\d)([ap])\\b", _clock),
    Rule(f"(\\d{{1,2}})(?:[:;h]| : |: )(\\d\\d)(?!\\d){_MERIDIEM}?{_OCLOCK}?분?", _clock),
    Rule(f"(\\d{{1,2}})[. ]?([0-5]\\d){_MERIDIEM}", _clock),
    Rule(f"(?:(?<![a-z])|(?=\\d)){_HOUR}(?:[ -]({_MINUTE_WORD}))?{_OCLOCK}?{_MERIDIEM}", _clock),
    Rule(f"\\b({_HOUR_WORD})[ -]({_MINUTE_WORD})\\b", _clock),
    Rule(f"\\b{_HOUR}{_OCLOCK}", _clock),
    Rule("(?<=:[1-5]\\d[~-])([2-5][05])(?![\\d:시])", lambda minute: Moment(minute=int(minute))),  # "6:10~20"
    Rule(f"\\b(\\d{{1,2}})h{_MERIDIEM}", lambda hour, half: _clock(hour, None, half)),
    Rule("\\b([01]\\d|2[0-4])h\\b", _clock),
    Rule(f"(?<![a-z#,.-])(?<!인당 )([01]\\d|2[0-3])([0-5][05]){NO_UNIT}", _clock),
    Rule("\\b(?:12 ?)?(?:noon(?:ish)?|midday)\\b", Moment(clock=Clock(12, certain=True))),
    Rule("\\b(?:12 ?)?midnight\\b", Moment(clock=Clock(24, certain=True))),
    Rule(f"\\b(\\d{{1,2}})\\.([0-5]\\d){_OCLOCK}?{NO_UNIT}", _clock, weak=True),
    Rule(f"\\b(\\d{{1,2}}) ?([0-5]\\d)(?!시|:){NO_UNIT}", _clock, weak=True),
    Rule(f"(?<!\\d[:.])\\b{_HOUR}\\b(?:(?=,\\d{{1,2}}시)|{NO_UNIT})", _clock, weak=True),
]

_DAYS = [
    Rule("\\b(?:the )?day after (?:tomm?orr?ow|tmrw?)\\b", Moment(days_ahead=2)),
    Rule(
        "\\b(?:tomm?orr?ow?|tomorr?w|tomm?[aeo]rr?[ao]w|tmrr?w?|tmw|tmo|tomo|2morr?ow?|2mrw?)\\b",
        Moment(days_ahead=1),
    ),
    Rule("\\b(?:toni(?:ght|te|gt|hgt)|2ni(?:ght|te)|this night)\\b", Moment(days_ahead=0, part=Part.NIGHT)),
    Rule("\\b(?:today|2day|tdy|this(?= (?:morning|afternoon|evening|arvo)))\\b", Moment(days_ahead=0)),
    Rule("\\b(?:(?:the )?week )?after next\\b|\\bnext next(?: week)?\\b", Moment(weeks_ahead=2)),
    Rule("\\blast(?: week\\b|(?= (?:mon|tue|wed|thu|fri|sat|sun|weekend)))", Moment(weeks_ahead=-1)),
    Rule("\\byesterday\\b", Moment(days_ahead=-1), weak=True),
    Rule("\\bnext(?: week\\b|(?= (?:mon|tue|wed|thu|fri|sat|sun|weekend)))", Moment(weeks_ahead=1)),
    Rule("\\bthis(?: week\\b|(?= (?:mon|tue|wed|thu|fri|sat|sun|weekend)))", Moment(weeks_ahead=0)),
    Rule("\\bweekends?\\b", Moment(weekdays=WEEKEND)),
    Rule("\\bweekdays?\\b", Moment(weekdays=WORKDAYS)),
    Rule(
        "\\b(mon|tue|wed|wen|thu|fri|sat|sun)[a-z]{0,4}(?:day|dya|dey|ady)s?\\b",
        lambda name: _weekday(name.replace("wen", "wed")),
    ),
    Rule("\\b(tues?|weds?|thur?s?|fri)\\b", _weekday),
    Rule("(?:(?<=\\bon )|(?<!the )(?<!')\\b(?=...[!?:,]))(mon|sat|sun)\\b", _weekday),
    Rule("\\b(mon|sat|sun)\\b", _weekday, weak=True),
]

_PARTS = [
    Rule("(?:(?<=row )|(?<=day )|(?<=mrw )|(?<=tmr ))([ap])m\\b(?! ?\\d| i\\b)", _half_of_the_day),
    Rule("\\bdawn\\b", Moment(part=Part.DAWN)),
    Rule("(?<!good )\\b(?:morn(?:ings?|in|g)?|mrng?|mrning)\\b", Moment(part=Part.FORENOON)),
    Rule("\\blunch(?: ?time)?\\b", Moment(part=Part.LUNCH)),
    Rule("(?<!good )\\b(?:afternoons?|aftn|arvo)\\b", Moment(part=Part.AFTERNOON)),
    Rule("(?<!good )\\b(?:evenings?|evng|eve)\\b", Moment(part=Part.EVENING)),
    Rule("(?<!good )(?<!last )\\b(?:nights?|nite|nyt)\\b", Moment(part=Part.NIGHT)),
]

RULES = _CLOCKS + _DAYS + _PARTS
