"""What has to be asked of Telegram before a call can be answered."""

import asyncio

from bot import limits
from bot.commands import table
from bot.commands.answering import Prefetched
from bot.commands.calls import Call
from bot.commands.requests import Audience, Lookup
from bot.groups import owners
from bot.groups.members import Role
from bot.runtime import Runtime
from bot.telegram.gateway import Gateway
from bot.work import Work
from db import groups, memberships
from db.records import Group

_FEW_GROUPS = 10
"""Asking about this many takes one round trip, as asking about one does."""


class Lookups:
    """Lasts for one batch, in which each question is asked once."""

    def __init__(self, runtime: Runtime, gateway: Gateway) -> None:
        self._runtime = runtime
        self._gateway = gateway
        self._asked: dict[tuple[int, int], asyncio.Task[Role]] = {}

    async def prefetch(self, calls: list[Call]) -> None:
        """Starts on all the batch's questions, so that its calls don't wait out a round trip each."""
        if len(calls) > 1:
            concerned = await self._runtime.do(lambda work: [_groups_concerned(work, call) for call in calls])
            for call, its_groups in zip(calls, concerned, strict=True):
                self._ask(call, its_groups)

    async def prefetched(self, call: Call) -> Prefetched:
        if call.route is table.PRIVATE_FILE:
            return Prefetched(file=await self._download(call))
        if call.route.lookup is Lookup.NONE:
            return Prefetched()
        # Worked out again, because an earlier update of the batch may have added a group or a ride.
        asked = self._ask(call, await self._runtime.do(_groups_concerned, call))
        return Prefetched({group_id: await role for group_id, role in asked.items()})

    def close(self) -> None:
        for task in self._asked.values():
            task.cancel()

    def _ask(self, call: Call, concerned: list[Group]) -> dict[int, asyncio.Task[Role]]:
        questions = {group.id: (group.chat_id, call.speaker.id) for group in concerned}
        for question in questions.values() - self._asked.keys():
            self._asked[question] = asyncio.create_task(self._gateway.role(*question))
        return {group_id: self._asked[question] for group_id, question in questions.items()}

    async def _download(self, call: Call) -> bytes | None:
        document = call.message.document if call.message else None
        if document is None or document.file_size > limits.UPLOAD_BYTES:
            return None
        is_owner = await self._runtime.do(owners.is_owner, call.speaker.id)
        return await self._gateway.download(document.file_id) if is_owner else None


def _groups_concerned(work: Work, call: Call) -> list[Group]:
    if call.speaker.id < 0:  # A channel, or the group itself, is no member to ask about.
        return []
    if call.route.audience is Audience.TEACHER and owners.is_owner(work, call.speaker.id):
        return []
    match call.route.lookup:
        case Lookup.THIS_GROUP:
            return [group for group in [groups.in_chat(work.tx, call.chat.id)] if group]
        case Lookup.RIDES_GROUP:
            return [group for group in [groups.of_ride(work.tx, call.subject)] if group]
        case Lookup.GROUPS_WITH_RIDES:
            return _likely(work, call.speaker.id, groups.with_rides_after(work.tx, work.now))
        case Lookup.ALL_GROUPS if call.press:
            return _likely(work, call.speaker.id, groups.served(work.tx))
        case Lookup.ALL_GROUPS:
            return groups.served(work.tx)
    return []


def _likely(work: Work, person_id: int, concerned: list[Group]) -> list[Group]:
    """Among many groups, only those that the person may be in, as far as anything is known of them.

    The bot learns of their other groups when they join one, write there, or use /start or /subscribe.
    """
    known = memberships.possible_group_ids(work.tx, person_id) if len(concerned) > _FEW_GROUPS else None
    return [group for group in concerned if group.id in known] if known else concerned
