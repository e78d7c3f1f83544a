"""What a typed line means: a message, the number of a button, or a :control."""

import re
import shlex
from collections.abc import Awaitable, Callable
from datetime import timedelta
from pathlib import Path

from bot.demo.stage import Stage
from bot.demo.standin import Group, Message, Person
from bot.errors import TaxipotError

HELP = (
    ("any text", "Say it. The prompt shows who you are, and where."),
    ("7", "Press the button [7]."),
    (":dm NAME", "Write to the bot in private: as Mina, Alex, Owner…"),
    (":group NAME", "Write in the group. A new name joins it."),
    (":reply 12 TEXT", "Reply to message #12."),
    (":edit 12 TEXT", "Edit it, as its writer."),
    (":wait 30", "Let 30 minutes pass. Or until a time: :wait 18:45"),
    (":upload FILE", "Send the bot a file, such as examples to /retrain on."),
    (":help  :quit", "Show this again; leave, as Ctrl-D and Ctrl-C do."),
)

_DAY = timedelta(days=1)
# Telegram's own limits.
_LONGEST_TEXT = 4096
_LONGEST_NAME = 64
_LARGEST_FILE_MB = 20


class Controls:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._person = stage.person("You")
        self._group: Group | None = stage.group
        self._controls: dict[str, Callable[[str], Awaitable[None]]] = {
            "dm": self._go_private,
            "group": self._go_to_group,
            "reply": self._reply,
            "edit": self._edit,
            "wait": self._wait,
            "upload": self._upload,
            "help": self._help,
        }

    @property
    def prompt(self) -> str:
        return f"{self._stage.now:%H:%M} {self._person.name} → {'group' if self._group else 'bot'}"

    async def obey(self, line: str) -> None:
        try:
            await self._obey(line)
        except TaxipotError as error:
            self._stage.screen.paragraph(str(error), "red")

    async def _obey(self, line: str) -> None:
        if len(line) > _LONGEST_TEXT:
            raise TaxipotError(f"A message can be {_LONGEST_TEXT:,} characters long.")
        if control := re.fullmatch(r":([a-z]{2,})\s*(.*)", line, re.DOTALL):
            if control[1] not in self._controls:
                raise TaxipotError(f"There is no :{control[1]}. See :help.")
            await self._controls[control[1]](control[2])
        elif re.fullmatch(r"[0-9]{1,3}", line):
            message, button = self._stage.transcript.key(int(line))
            await self._stage.press(self._reader_of(message), message, button)
        elif line:
            await self._stage.say(self._person, line, self._group)

    async def _go_private(self, name: str) -> None:
        self._become(name, None)

    async def _go_to_group(self, name: str) -> None:
        self._become(name, self._stage.group)

    async def _reply(self, argument: str) -> None:
        message, text = self._message_and_text("reply", argument)
        group = message.chat if isinstance(message.chat, Group) else None
        await self._stage.say(self._reader_of(message), text, group, reply_to=message)

    async def _edit(self, argument: str) -> None:
        message, text = self._message_and_text("edit", argument)
        if message.from_bot:
            raise TaxipotError("That is the bot's message. Only people's can be edited.")
        await self._stage.edit(self._stage.person(message.envelope["from"]["first_name"]), message, text)

    async def _wait(self, argument: str) -> None:
        now = self._stage.now
        if time := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", argument):
            span = (now.replace(hour=int(time[1]), minute=int(time[2]), second=0) - now) % _DAY
        else:
            span = timedelta(minutes=int(argument) if re.fullmatch(r"[0-9]{1,4}", argument) else 0)
        if not timedelta(0) < span <= _DAY:
            raise TaxipotError("Give minutes, up to a day's, or a time: :wait 30 or :wait 18:45")
        await self._stage.wait_until(now + span)

    async def _upload(self, argument: str) -> None:
        try:
            name, *caption = shlex.split(argument)
        except ValueError:
            raise TaxipotError('Name a file, then any caption: :upload "my examples.csv"') from None
        await self._stage.upload(self._person, Path(name).name, _read(name), " ".join(caption))

    async def _help(self, _: str) -> None:
        self._stage.screen.glossary(HELP)

    def _become(self, name: str, group: Group | None) -> None:
        if len(name) > _LONGEST_NAME:
            raise TaxipotError(f"A name can be {_LONGEST_NAME} characters long.")
        self._person = self._stage.person(name) if name else self._person
        self._group = group

    def _reader_of(self, message: Message) -> Person:
        """A private message is on one phone only, whoever is being played."""
        return message.chat if isinstance(message.chat, Person) else self._person

    def _message_and_text(self, control: str, argument: str) -> tuple[Message, str]:
        if not (found := re.fullmatch(r"#?([0-9]{1,6})\s+(.+)", argument, re.DOTALL)):
            raise TaxipotError(f"Give a message's number, then the text: :{control} 12 마감")
        return self._stage.transcript.message(int(found[1])), found[2]


def _read(name: str) -> bytes:
    try:
        path = Path(name).expanduser()
        if not path.is_file() or path.stat().st_size > _LARGEST_FILE_MB * 2**20:
            raise TaxipotError(f"{name} is not a file of {_LARGEST_FILE_MB} MB or less.")
        return path.read_bytes()
    except (OSError, RuntimeError):  # The latter: ~ and a name that is no user's.
        raise TaxipotError(f"Cannot read {name}.") from None
