"""A served group, with the real bot running against the stand-in. Each act waits for all its effects."""

from contextlib import AsyncExitStack
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.demo.rig import UNPACED, FakeClock, run_bot, settings_for

FRIDAY_AT_FIVE = datetime(2027, 3, 12, 17, 0, tzinfo=ZoneInfo("Asia/Seoul"))
POST = "6시 반 정문에서 대전역 택시 같이 타실 분 2명 구해요"


class Campus:
    def __init__(self, telegram, clock: FakeClock, data_dir, database_url):
        self.telegram = telegram
        self.clock = clock
        self.owner = telegram.person("주인")
        self.admin = telegram.person("총무")
        self.poster = telegram.person("하늘")
        self.group = telegram.group("택시방", admins=[self.owner, self.admin], members=[self.poster])
        self.boards = {}
        self.data_dir = data_dir
        self.options = {"owners": {self.owner.id}, "database_url": database_url}
        self._running = AsyncExitStack()

    async def start(self, limits=UNPACED, **changes):
        self.options |= changes
        self.settings = settings_for(self.telegram, self.data_dir, **self.options)
        bot = run_bot(self.telegram, self.settings, clock=self.clock, limits=limits)
        self.bot = await self._running.enter_async_context(bot)
        await self.settle()

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **changes):
        await self.stop()
        await self.start(**changes)

    async def settle(self):
        await self.bot.settle()

    async def open(self):
        await self.start()
        await self.ask(self.owner, "/start")
        await self.serve(self.group)

    async def serve(self, group):
        group.add_bot(by=self.owner, admin=True)
        await self.settle()
        self.boards[group] = group.inbox[-1] if group.inbox else None
        group.inbox.clear()
        return group

    @property
    def board(self):
        return self.boards[self.group]

    async def second_group(self, *members):
        """Another served group, which the poster is in too."""
        group = self.telegram.group("다른 방", admins=[self.owner], members=[self.poster, *members])
        return await self.serve(group)

    async def joiner(self, name="바다", group=None):
        """A new rider who has pressed Join on the soonest open ride."""
        person = await self.rider(name=name, group=group)
        await self.press(person, await self.ask(person, "/rides"), "1. 🙋")
        return person

    def member(self, name="바다", group=None, **details):
        person = self.telegram.person(name, **details)
        (group or self.group).join(person)
        return person

    async def rider(self, *wishes, name="바다", group=None, **details):
        """A member who has subscribed, to everything unless told otherwise, and has read the answers."""
        person = self.member(name, group, **details)
        for wish in wishes or [""]:
            await self.ask(person, f"/subscribe {wish}".strip())
        person.inbox.clear()
        return person

    async def post(self, text=POST, by=None, group=None, **details):
        message = (by or self.poster).say(text, group or self.group, **details)
        await self.settle()
        return message

    async def edit(self, message, text, by=None):
        (by or self.poster).edit(message, text)
        await self.settle()

    async def ask(self, person, text, group=None, **details):
        """The first thing that the bot says in that chat in answer, if anything."""
        inbox = (group or person).inbox
        before = len(inbox)
        person.say(text, group, **details)
        await self.settle()
        return inbox[before] if len(inbox) > before else None

    async def press(self, person, message, label):
        """The toast."""
        return await self._answer_to(person.press(message, label))

    async def press_data(self, person, message, data):
        return await self._answer_to(person.press_data(message, data))

    async def _answer_to(self, tap):
        await self.settle()
        return tap.answer

    async def wait(self, **span):
        self.clock.advance(**span)
        await self.bot.sweep()

    def query(self, work):
        return self.bot.app.runtime.database.run(work)


def headline(message):
    return message.text.splitlines()[0]


def labels(message):
    return [button.label for button in message.buttons]


def data_of(message, label):
    return next(button.data for button in message.buttons if label in button.label)


def headlines(person):
    return [headline(message) for message in person.inbox]


def texts(chat):
    return "\n".join(message.text for message in chat.inbox)
