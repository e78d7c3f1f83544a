"""Recognising an update that asks something of the bot, and the route that it takes."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from bot.commands import table
from bot.commands.requests import Audience, Request, Route
from bot.telegram.updates import Chat, Message, Press, Update
from bot.wording import general as say
from bot.wording.notes import Action, Note, Phrase, language_for
from bot.work import Refusal, Speaker

_BUTTON_DATA = re.compile(r"([a-z]+):([0-9]{1,15}):([01])(?::([0-9]{1,17}))?")


@dataclass(frozen=True, kw_only=True)
class Call:
    route: Route
    speaker: Speaker
    language: str
    chat: Chat
    message: Message | None = None
    argument: str = ""
    press: Press | None = None
    subject: int = 0
    on: bool = True
    detail: int = 0

    @property
    def is_anonymous_admin(self) -> bool:
        """Only a group's admins can write as the group itself."""
        return self.chat.is_group and self.speaker.id == self.chat.id


def recognise(update: Update, bot_username: str) -> Call | None:
    """None for an edit, so that an edited command is not carried out again."""
    if update.callback_query:
        return _from_press(update.callback_query)
    return _from_message(update.message, bot_username) if update.message else None


def _from_press(press: Press) -> Call:
    chat, data = press.message.chat, _BUTTON_DATA.fullmatch(press.data)
    buttons = table.BUTTONS_IN_PRIVATE if chat.is_private else table.BUTTONS_IN_GROUP
    route = buttons.get(Action(data[1])) if data and data[1] in list(Action) else None
    return Call(
        route=route or refusing(say.STALE_BUTTON),
        speaker=press.user.speaker,
        language=language_for(press.user.language_code),
        chat=chat,
        press=press,
        subject=int(data[2]) if data else 0,
        on=bool(data and data[3] == "1"),
        detail=int(data[4] or 0) if data else 0,
    )


def _from_message(message: Message, bot_username: str) -> Call | None:
    command, speaker = message.command, message.speaker
    if speaker is None or (command and (command.addressee or bot_username).lower() != bot_username.lower()):
        return None
    route = None
    if message.chat.is_private and not message.is_service:
        route = _route_in_private(message)
    elif message.chat.is_group and command:
        route = _route_in_group(command.name)
    if route is None:
        return None
    return Call(
        route=route,
        speaker=speaker,
        language=language_for(message.user.language_code if message.user else None),
        chat=message.chat,
        message=message,
        argument=command.argument if command else message.words,
    )


def _route_in_private(message: Message) -> Route:
    if command := message.command:
        return table.IN_PRIVATE.get(command.name) or _not_in_private(command.name)
    if message.document:
        return table.PRIVATE_FILE
    return table.PRIVATE_TEXT if message.words else refusing(say.TEXT_ONLY)


def _not_in_private(name: str) -> Route:
    if name in table.IN_GROUP:
        return refusing(say.GROUP_ONLY)
    public = [each for each, route in table.IN_PRIVATE.items() if route.audience is Audience.ANYONE]
    if alike := get_close_matches(name, public, n=1, cutoff=0.75):
        return refusing(say.MISTYPED_COMMAND, command=alike[0])
    return refusing(say.UNKNOWN_COMMAND)


def _route_in_group(name: str) -> Route | None:
    """A command that this bot does not have is left to the group's other bots."""
    if name in table.IN_GROUP or name not in table.IN_PRIVATE:
        return table.IN_GROUP.get(name)
    is_for_owners = table.IN_PRIVATE[name].audience is Audience.OWNER
    return Route(_point_to_private, Audience.OWNER if is_for_owners else Audience.ANYONE)


def _point_to_private(request: Request) -> Note:
    return say.private_only(request.language, request.work.identity.username)


def refusing(phrase: Phrase, **values: object) -> Route:
    def refuse(_request: Request) -> None:
        raise Refusal(phrase, **values)

    return Route(refuse)
