"""An owner's commands for running the bot."""

from bot.commands.requests import Request
from bot.groups import approval, owners
from bot.wording import owners as say
from bot.wording.notes import Note, note
from bot.work import Refusal
from db import groups as stored_groups
from db import outbox


def list_groups(request: Request) -> Note:
    present = stored_groups.present(request.work.tx)
    blind = [group for group in present if request.work.identity.is_blind_in(group)]
    return say.groups(request.language, present, blind, request.work.identity.username)


def set_served(request: Request) -> Note:
    group = stored_groups.get(request.work.tx, request.subject)
    if group is None or group.removed:
        raise Refusal(say.NO_SUCH_GROUP)
    if request.on:
        approval.approve(request.work, group)
    else:
        approval.stop_serving(request.work, group)
    return list_groups(request)


def status(request: Request) -> Note:
    work = request.work
    return say.status(
        request.language,
        uptime=work.now - work.health.started,
        last_error=work.health.last_error,
        groups=len(stored_groups.served(work.tx)),
        backlog=outbox.count_pending(work.tx),
        alerts=outbox.count_alerts_sent(work.tx),
        model=work.model.version,
    )


def hand_over(request: Request) -> Note:
    work, language = request.work, request.language
    link = owners.handover_link(work, request.user_id)
    stays = say.STAYS_OWNER(language) if request.user_id in work.settings.owners else ""
    return note(say.HANDOVER(language, link=link), stays)
