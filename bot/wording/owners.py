"""What the bot's owners are told about running it."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from bot.wording import times
from bot.wording.notes import Action, Button, Note, Phrase, add_link, bold, button, lines, note, short
from db.records import Group

LISTED_GROUPS = 40

NOW_OWNER = Phrase(
    "👑 이제 이 봇의 운영자예요. 저를 그룹에 관리자로 초대하면 바로 시작해요. 명령어는 /help",
    "👑 You now own this bot. Add me to a group as an admin and I start at once. Commands: /help",
)
LINK_SPENT = Phrase("이미 사용했거나 유효하지 않은 링크예요.", "That link has been used, or is not valid.")
HANDOVER = Phrase(
    "이 링크를 여는 사람이 대신 운영자가 돼요. 한 번만 쓸 수 있고, 새로 만들면 이전 링크는 못 써요.\n{link}",
    "Whoever opens this link becomes the owner in your place. It works once, and a new one cancels it.\n{link}",
)
STAYS_OWNER = Phrase(
    "TAXIPOT_OWNERS 에 적힌 운영자는 그 설정에서 빼야 권한이 없어져요.",
    "You stay an owner until your id is taken out of TAXIPOT_OWNERS.",
)

_APPROVAL = Phrase(
    "<b>{title}</b> 그룹에 초대됐어요. 이 그룹에서 알림을 시작할까요?",
    "I was added to <b>{title}</b>. Shall I serve this group?",
)
_ADD_TO_GROUP = Phrase("➕ 그룹에 관리자로 초대", "➕ Add me to a group as an admin")
_APPROVE = Phrase("✅ 승인", "✅ Approve")
_DECLINE = Phrase("거절", "Decline")
_STOP_SERVING = Phrase("중지", "Stop")
_GROUPS = Phrase("그룹", "Groups")
_NO_GROUPS = Phrase(
    "아직 그룹이 없어요. 저를 그룹에 관리자로 초대해 주세요.", "No groups yet. Add me to one as an admin."
)
_SERVED = Phrase("✅ 운영 중", "✅ served")
_NOT_SERVED = Phrase("⏸ 승인 전", "⏸ not approved")
_BLIND = Phrase("⚠️ 관리자가 아니라 글이 안 보임", "⚠️ blind until I am an admin")
_BARRED = Phrase("⚠️ 글을 쓸 수 없음", "⚠️ my messages are refused")
_MORE = Phrase("…외 {count}개", "…and {count} more")
NO_SUCH_GROUP = Phrase("지금은 제가 없는 그룹이에요.", "I am no longer in that group.")

_STATUS = Phrase(
    "<b>상태</b>\n켜진 지: {uptime}\n그룹: {groups}개 (/groups)\n보낼 메시지: {backlog}건\n"
    "보낸 알림(최근 7일): {alerts}건\n모델: <code>{model}</code>\n마지막 오류 로그: {error}",
    "<b>Status</b>\nUptime: {uptime}\nGroups: {groups} (/groups)\nBacklog: {backlog} to send\n"
    "Alerts sent (last 7 days): {alerts}\nModel: <code>{model}</code>\nLast error: {error}",
)
_NONE = Phrase("없음", "none")


def add_to_group(language: str, bot_username: str) -> Button:
    return Button(_ADD_TO_GROUP.plain(language), url=add_link(bot_username))


def approval_request(language: str, group: Group) -> Note:
    approve = button(_APPROVE.plain(language), Action.SERVE, group.id)
    decline = button(_DECLINE.plain(language), Action.SERVE, group.id, on=False)
    return note(_APPROVAL(language, title=short(group.title)), rows=[[approve, decline]])


def groups(language: str, present: Sequence[Group], blind: Collection[Group], bot_username: str) -> Note:
    """The newest are listed when there are too many."""
    if not present:
        return note(_NO_GROUPS(language), rows=[[add_to_group(language, bot_username)]])
    shown = present[-LISTED_GROUPS:]
    entries = [f"{short(group.title)} · {_state(group, blind).plain(language)}" for group in shown]
    more = _MORE(language, count=len(present) - len(shown)) if len(shown) < len(present) else ""
    return note(
        lines(bold(_GROUPS.plain(language)), *entries, more),
        rows=[[_switch(language, group)] for group in shown] + [[add_to_group(language, bot_username)]],
    )


def _state(group: Group, blind: Collection[Group]) -> Phrase:
    if group.approved and group.refusal:
        return _BARRED
    return _NOT_SERVED if not group.approved else _BLIND if group in blind else _SERVED


def _switch(language: str, group: Group) -> Button:
    verb = (_STOP_SERVING if group.approved else _APPROVE).plain(language)
    return button(f"{verb}: {short(group.title, 24)}", Action.SERVE, group.id, on=not group.approved)


def status(
    language: str, *, uptime: timedelta, last_error: tuple[datetime, str] | None, **figures: object
) -> Note:
    error = f"{last_error[0]:%m/%d %H:%M} {last_error[1]}" if last_error else _NONE.plain(language)
    return note(_STATUS(language, uptime=times.duration(language, uptime), error=error, **figures))
