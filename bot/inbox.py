"""Applying a batch of updates in order, each exactly once."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from itertools import groupby
from typing import Any, TypeVar

from bot import observing
from bot.commands import answering
from bot.commands.calls import Call, recognise
from bot.commands.lookups import Lookups
from bot.commands.menus import Menus
from bot.commands.throttle import Throttle
from bot.rides import posts
from bot.runtime import Runtime
from bot.telegram.gateway import Gateway
from bot.telegram.updates import Update, parse
from bot.wording import general as say
from bot.wording.notes import Toast
from bot.work import Refusal, Work
from db import updates as handled
from db.updates import Key
from ml.conversation.turns import Recent

T = TypeVar("T")


class Inbox:
    def __init__(self, runtime: Runtime, gateway: Gateway, menus: Menus) -> None:
        self._runtime = runtime
        self._gateway = gateway
        self._menus = menus
        self._throttle = Throttle()

    async def apply(self, batch: list[Any]) -> None:
        """Returns once every update's effects are committed, together with its id."""
        updates = [parse(raw) or await self._skip_unreadable(raw) for raw in batch]
        runs = [(are_posts, list(run)) for are_posts, run in groupby(updates, key=_is_group_post)]
        others = (update for are_posts, run in runs if not are_posts for update in run)
        calls = {update.key: call for update in others if (call := self._recognise(update))}
        with closing(Lookups(self._runtime, self._gateway)) as lookups:
            await lookups.prefetch(list(calls.values()))
            async with asyncio.TaskGroup() as toasts:
                for are_posts, run in runs:
                    if are_posts:
                        await self._hear(run)
                        continue
                    for update in run:
                        toast = await self._handle(update, calls.get(update.key), lookups)
                        if press := update.callback_query:
                            toasts.create_task(self._gateway.answer(press.id, toast))

    async def _skip_unreadable(self, raw: Any) -> Update:
        unreadable = Update(update_id=raw["update_id"])
        await self._skip(unreadable, "it could not be parsed")
        return unreadable

    def _recognise(self, update: Update) -> Call | None:
        call = recognise(update, self._runtime.identity.username)
        if call is None or call.speaker.id in self._menus.owners:  # Teaching takes many commands.
            return call
        return self._throttle.admit(call, self._runtime.now())

    async def _hear(self, run: list[Update]) -> None:
        """A run of group messages is followed and stored together, unless one of them fails."""
        try:
            await self._follow({update.key: update for update in run})
        except Exception as error:
            if len(run) == 1:
                await self._skip(run[0], type(error).__name__, error)
                return
            for update in run:
                await self._hear([update])

    async def _follow(self, updates: Mapping[Key, Update]) -> None:
        runtime = self._runtime
        run = await runtime.do(_load_fresh, updates)
        recent = runtime.recent.copy()
        effects = await asyncio.to_thread(posts.follow, run, runtime.model, recent)
        await runtime.do(_apply_once, updates, lambda work: posts.store(work, run, effects))
        runtime.recent = recent  # Only now: a run that fails must leave the remembered turns as they were.

    async def _handle(self, update: Update, call: Call | None, lookups: Lookups) -> Toast | None:
        try:
            if call:
                return await self._answer(update, call, lookups)
            await self._runtime.do(_apply_once, [update.key], lambda work: observing.take_note(work, update))
            if update.message and update.message.migrate_from_chat_id:
                self._runtime.recent = Recent()  # Its message ids start again.
        except Exception as error:
            await self._skip(update, type(error).__name__, error)
            if call:
                return await self._runtime.do_and_send(answering.refuse, call, Refusal(say.FAILED))
        return None

    async def _answer(self, update: Update, call: Call, lookups: Lookups) -> Toast | None:
        prefetched = await lookups.prefetched(call)
        toast = await self._runtime.do(
            _apply_once, [update.key], lambda work: answering.answer(work, call, prefetched)
        )
        if call.route.erases:
            await self._runtime.clear_memory(call.speaker.id)
        if call.route.changes_models:
            await self._runtime.follow_serving_model()
            self._runtime.models_changed.set()
        self._runtime.mail.set()
        if call.route.changes_menus:
            await self._menus.follow_owners(call.speaker.id)
            await self._menus.follow_admin(call.speaker.id, prefetched.roles.values())
        return toast

    async def _skip(self, update: Update, reason: str, error: Exception | None = None) -> None:
        self._runtime.report(f"Update {update.update_id} was skipped: {reason}.", error)
        await self._runtime.do(lambda work: handled.claim(work.tx, [update.key], work.now, failed=True))


def _is_group_post(update: Update) -> bool:
    return update.group_post is not None


def _load_fresh(work: Work, updates: Mapping[Key, Update]) -> posts.Run:
    fresh = handled.unhandled(work.tx, updates)
    return posts.load(work, observing.posts_in(work, [updates[key] for key in updates if key in fresh]))


def _apply_once(work: Work, keys: Collection[Key], apply: Callable[[Work], T]) -> T | None:
    """Records the updates in the same transaction as their effect, which is skipped if none is new."""
    return apply(work) if handled.claim(work.tx, keys, work.now) else None
