"""A group's figures, laid out for a phone."""

from collections import Counter

from markupsafe import Markup

from bot import limits
from bot.groups.stats import Stats
from bot.wording import rides
from bot.wording.groups import View
from bot.wording.notes import Action, Note, Phrase, bold, button, lines, link, message_link, note
from db.records import Group, Verdict
from ml.requests.arguments import Period

_HOURS_A_COLUMN = 3

_TITLE = Phrase("📊 통계", "📊 Figures")
_SUBSCRIBERS = Phrase("지금 구독자 {count:,}명", "Subscribers now: {count:,}")
_DATE = Phrase("{day.month}/{day.day}", "{day:%b} {day.day}")
_RIDES = Phrase("택시팟 {of.rides:,}건 · 신청 {of.asks:,}건", "Rides: {of.rides:,} · asks: {of.asks:,}")
_COMPANY = Phrase(
    "일행 구한 팟 {share:.0%} (끝난 {of.ended:,}건 중 {of.with_company:,}건)",
    "Found company: {share:.0%} ({of.with_company:,} of the {of.ended:,} that ended)",
)
_MESSAGES = Phrase(
    "읽은 메시지 {of.messages:,}개 · 정정 {of.corrections:,}건",
    "Messages read: {of.messages:,} · corrections: {of.corrections:,}",
)
_KEPT = Phrase(
    "<i>택시팟 기록은 {rides}일, 메시지 수와 정정은 {messages}일까지만 보관해요.</i>",
    "<i>Rides are kept for only {rides} days, and counts of messages for {messages}.</i>",
)
_BUSIEST_ROUTES = Phrase("많이 가는 길", "Busiest routes")
_CHART = Phrase("요일·시간대별 출발", "Departures by weekday and hour")
# The corner of the chart is as wide as a day's name, also where Hangul is wider than two digits.
_CHART_ROWS = Phrase("시 월 화 수 목 금 토 일", "hr Mo Tu We Th Fr Sa Su")
_NEAR_MISSES = Phrase("놓쳤을지도 모르는 글", "Near misses")
_NEAR_MISS = Phrase(
    "{on.sent.month}/{on.sent.day} {on.sent:%H:%M}", "{on.sent:%b} {on.sent.day} {on.sent:%H:%M}"
)
_LIKELY = Phrase("택시팟일 확률 {score:.0%}", "{score:.0%} likely a ride")
_IF_A_RIDE = Phrase("택시팟이 맞으면 그 글에 답장으로 /taxi", "If one is a ride, reply to it with /taxi")
_TODAY = Phrase("오늘", "Today")
_DAYS = Phrase("{days}일", "{days} days")
PERIOD_UNREAD = Phrase(
    "“{words}”: 기간을 못 알아들었어요. 예: <code>/stats {number}오늘</code>, <code>/stats {number}3일</code>",
    "I could not read “{words}” as a period. Try <code>/stats {number}today</code> or <code>/stats {number}3 days</code>.",
)


def stats(view: View, figures: Stats) -> Note:
    language = view.language
    routes = [f"{rides.route(language, *route)} ({count})" for route, count in figures.routes]
    near_misses = [_near_miss(language, view.group, verdict) for verdict in figures.near_misses]
    periods = {1: _TODAY, limits.RIDE_KEPT.days: _DAYS, limits.VERDICT_KEPT.days: _DAYS}
    return note(
        lines(view.title(_TITLE), _SUBSCRIBERS(language, count=figures.subscribers)),
        _counts(language, figures),
        lines(bold(_BUSIEST_ROUTES.plain(language)), *routes) if routes else "",
        lines(bold(_CHART.plain(language)), _chart(language, figures.departures))
        if figures.departures
        else "",
        lines(bold(_NEAR_MISSES.plain(language)), *near_misses, _IF_A_RIDE(language)) if near_misses else "",
        rows=[
            [
                button(label.plain(language, days=days), Action.STATS, view.group.id, detail=days)
                for days, label in periods.items()
            ]
        ],
    )


def _counts(language: str, figures: Stats) -> Markup:
    is_cut = figures.ride_period != figures.period
    return lines(
        _dates(language, figures.ride_period),
        _RIDES(language, of=figures),
        _COMPANY(language, of=figures, share=figures.with_company / figures.ended) if figures.ended else "",
        _dates(language, figures.message_period) if is_cut else "",
        _MESSAGES(language, of=figures),
        _KEPT(language, rides=limits.RIDE_KEPT.days, messages=limits.VERDICT_KEPT.days) if is_cut else "",
    )


def _dates(language: str, period: Period) -> Markup:
    days = (_DATE.plain(language, day=day) for day in (period.since, period.until))
    return bold("–".join(dict.fromkeys(days)))


def _chart(language: str, departures: Counter[tuple[int, int]]) -> Markup:
    corner, *weekdays = _CHART_ROWS.plain(language).split()
    starts = range(0, 24, _HOURS_A_COLUMN)
    table: list[tuple[str, list[int | str]]] = [(corner, [*starts])]
    for weekday, name in enumerate(weekdays):
        hours = [departures[weekday, hour] for hour in range(24)]
        table.append((name, [sum(hours[start : start + _HOURS_A_COLUMN]) or "." for start in starts]))
    width = 1 + max(len(str(cell)) for _, cells in table for cell in cells)
    rows = (name + "".join(f"{cell:>{width}}" for cell in cells) for name, cells in table)
    return Markup("<pre>{}</pre>").format("\n".join(rows))


def _near_miss(language: str, group: Group, verdict: Verdict) -> Markup:
    url = message_link(group.chat_id, group.username, verdict.message_id)
    return link(_NEAR_MISS.plain(language, on=verdict), url) + " · " + _LIKELY(language, score=verdict.score)
