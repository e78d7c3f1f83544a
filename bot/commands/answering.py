"""A call, inside its transaction: who it is from, whether they may, the handler, and the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot import mail
from bot.commands.calls import Call
from bot.commands.requests import Audience, Request
from bot.groups import approval, members, owners
from bot.groups.members import Role
from bot.wording import general as say
from bot.wording.notes import Farewell, Note, Toast, note
from bot.work import Refusal, Work
from db.records import Group, Person, Topic


@dataclass(frozen=True)
class Prefetched:
    """What was fetched from Telegram beforehand, since nothing may wait on it inside a transaction."""

    roles: Mapping[int, Role] = field(default_factory=dict)
    """By group id."""
    file: bytes | None = None


def answer(work: Work, call: Call, prefetched: Prefetched) -> Toast | None:
    place: Person | Group
    if call.chat.is_private:
        place = members.greet(work, call.speaker, call.language)
        language = place.language
    else:
        place = approval.meet(work, call.chat.id, call.chat.title, call.chat.username)
        language = members.language_of(work, call.speaker.id) or call.language
    if prefetched.roles:
        members.settle_memberships(work, call.speaker.id, prefetched.roles)
    roles = {place.id: Role.ADMIN} if call.is_anonymous_admin else prefetched.roles
    request = Request(
        work=work,
        user_id=call.speaker.id,
        language=language,
        place=place,
        message=call.message,
        argument=call.argument,
        file=prefetched.file,
        subject=call.subject,
        on=call.on,
        detail=call.detail,
        roles=roles,
    )
    try:
        _check_access(request, call)
        return _respond(work, call, call.route.handler(request))
    except Refusal as refusal:
        return refuse(work, call, refusal, language)


def refuse(work: Work, call: Call, refusal: Refusal, language: str | None = None) -> Toast | None:
    language = language or members.language_of(work, call.speaker.id) or call.language
    if call.press:
        return Toast(refusal.phrase.plain(language, **refusal.values))
    return _respond(work, call, note(refusal.phrase(language, **refusal.values)))


def _check_access(request: Request, call: Call) -> None:
    if isinstance(request.place, Group) and not request.place.is_served:
        raise Refusal(say.NOT_SERVED)
    roles = request.roles.values()
    match call.route.audience:
        case Audience.ADMIN if Role.ADMIN not in roles:
            raise Refusal(say.RIGHTS_UNKNOWN if Role.UNKNOWN in roles else say.ADMIN_ONLY)
        case Audience.TEACHER if Role.ADMIN in roles:
            pass
        case Audience.TEACHER | Audience.OWNER if not owners.is_owner(request.work, request.user_id):
            raise Refusal(say.OWNER_ONLY)


def _respond(work: Work, call: Call, response: Note | Toast | None) -> Toast | None:
    if not isinstance(response, Note):
        return response
    if call.press:
        topic = Topic.FAREWELL if isinstance(response, Farewell) else Topic.REPLY
        mail.send(work, call.chat.id, response, topic=topic, replacing=call.press.message.message_id)
    elif call.message and call.chat.is_group:
        mail.send(
            work, call.chat.id, response, reply_to=call.message.message_id, thread_id=call.message.topic_id
        )
    else:
        mail.send(work, call.chat.id, response)
    return None
