"""The doctor's checks. They only ask: none fetches updates, sends a message or takes the instance lock."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from enum import StrEnum

from bot.errors import TaxipotError
from bot.groups import owners
from bot.groups.members import Role
from bot.operations import binding, heartbeat, storage
from bot.retraining import models
from bot.settings import Settings, unknown_settings
from bot.telegram import gateway as telegram
from bot.telegram import probes
from bot.wording.notes import add_link, short
from db import groups, raw
from db.database import Database
from db.errors import StorageError, WrongKey
from db.records import Group
from ml.errors import MlError

_LEAST_FREE_MB = 200


class Grade(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"


@dataclass(frozen=True)
class Finding:
    grade: Grade
    subject: str
    words: str


async def examine(settings: Settings) -> list[Finding]:
    """Makes every check that the failures before it leave possible."""
    async with AsyncExitStack() as opened:
        checkup = _Checkup(settings, opened)
        checkup.setting_names()
        gateway = await checkup.token()
        if gateway:
            checkup.privacy_mode(gateway)
            await checkup.webhook(gateway)
        database = checkup.database() if checkup.data_directory() else None
        checkup.model(database)
        if gateway and database and await checkup.same_bot(gateway, database):
            await checkup.groups(gateway, database)
            checkup.owner(gateway, database)
        checkup.heartbeat()
    return checkup.findings


class _Checkup:
    def __init__(self, settings: Settings, opened: AsyncExitStack) -> None:
        self._settings = settings
        self._opened = opened
        self.findings: list[Finding] = []

    def setting_names(self) -> None:
        for name in unknown_settings():
            self._find(Grade.NOTE, "settings", f"{name} is no setting, and is ignored. See .env.example.")

    async def token(self) -> telegram.Gateway | None:
        with self._failing_as("token"):
            gateway = await self._opened.enter_async_context(telegram.connect(self._settings))
            self._find(Grade.OK, "token", f"@{gateway.identity.username}")
            return gateway
        return None

    def privacy_mode(self, gateway: telegram.Gateway) -> None:
        if gateway.identity.reads_groups:
            self._find(Grade.OK, "privacy mode", "Off.")
        else:
            words = (
                "On, so the bot sees posts only where it is an admin. /setprivacy in @BotFather changes it."
            )
            self._find(Grade.NOTE, "privacy mode", words)

    async def webhook(self, gateway: telegram.Gateway) -> None:
        with self._failing_as("webhook"):
            is_set, waiting = await probes.webhook_state(gateway)
            if is_set:  # Its URL is not shown, because such a URL often holds the token.
                raise TaxipotError(
                    "Another program has set one. Stop that program; `taxipot run` then removes the webhook."
                )
            self._find(Grade.OK, "webhook", f"None. Updates waiting: {waiting}.")

    def data_directory(self) -> bool:
        folder = self._settings.data_dir
        with self._failing_as("data directory"):
            storage.prepare_data_dir(self._settings)
            free = shutil.disk_usage(folder).free // 10**6
            if free < _LEAST_FREE_MB:
                self._find(Grade.FAIL, "data directory", f"{folder} has only {free} MB free. Make room.")
            else:
                self._find(Grade.OK, "data directory", f"{folder}, {free:,} MB free")
            return True
        return False

    def database(self) -> Database | None:
        settings, database = self._settings, None
        with self._failing_as("database"):
            try:
                database = self._opened.enter_context(storage.open_database(settings))
            except (TaxipotError, WrongKey) as error:
                key = Finding(Grade.FAIL, "key", str(error))
            else:
                source = "TAXIPOT_SECRET_KEY" if settings.secret_key else settings.key_file
                key = Finding(Grade.OK, "key", f"{source} fits. Keep a copy apart from the backups.")
            self._find(Grade.OK, "database", raw.describe(settings.database))
            self.findings.append(key)
        return database

    def model(self, database: Database | None) -> None:
        with self._failing_as("model"):
            serving = database.run(lambda tx: models.serving(tx, self._settings)) if database else None
            model = models.load_for_serving(models.location(serving, self._settings))
            self._find(Grade.OK, "model", model.version)

    async def same_bot(self, gateway: telegram.Gateway, database: Database) -> bool:
        with self._failing_as("token"):
            if problem := await binding.mismatch(database, gateway):
                raise TaxipotError(problem)
            return True
        return False

    async def groups(self, gateway: telegram.Gateway, database: Database) -> None:
        present = database.run(groups.present)
        found = await asyncio.gather(*(_check_group(gateway, group) for group in present))
        for group, (grade, words) in zip(present, found, strict=True):
            self._find(grade, "group", f"{short(group.title)}: {words}")
        if not present:
            link = add_link(gateway.identity.username)
            self._find(Grade.NOTE, "group", f"None yet. As the owner, add the bot to one as an admin: {link}")

    def owner(self, gateway: telegram.Gateway, database: Database) -> None:
        if link := database.run(lambda tx: owners.first_link(tx, self._settings, gateway.identity.username)):
            self._find(Grade.NOTE, "owner", f"None yet. While the bot runs, open this to become it: {link}")
        else:
            ids = database.run(lambda tx: owners.ids(tx, self._settings))
            self._find(Grade.OK, "owner", ", ".join(map(str, sorted(ids))))

    def heartbeat(self) -> None:
        if heartbeat.is_alive(self._settings.heartbeat_file):
            self._find(Grade.OK, "bot", f"Alive within the last {heartbeat.STALE_AFTER:.0f} seconds.")
        else:
            self._find(Grade.NOTE, "bot", "Not fetching updates on this machine. `taxipot run` starts it.")

    def _find(self, grade: Grade, subject: str, words: str) -> None:
        self.findings.append(Finding(grade, subject, words))

    @contextmanager
    def _failing_as(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (MlError, StorageError, TaxipotError) as error:
            self._find(Grade.FAIL, subject, str(error))


async def _check_group(gateway: telegram.Gateway, group: Group) -> tuple[Grade, str]:
    """Where Telegram cannot say what the bot is in a group, what the bot last heard counts."""
    role = await gateway.role(group.chat_id, gateway.bot.id)
    is_admin = group.bot_is_admin if role is Role.UNKNOWN else role is Role.ADMIN
    if not group.approved:
        return Grade.NOTE, "not approved. The owner approves it with /groups."
    if role is Role.OUTSIDER:
        return Grade.FAIL, f"the bot is no longer in it. Add it again: {add_link(gateway.identity.username)}"
    if role is Role.MEMBER and await probes.is_muted(gateway, group.chat_id):
        return Grade.FAIL, "the bot may not write there. Make it an admin."
    if group.refusal:
        return Grade.FAIL, (
            f"Telegram refuses the bot's messages ({group.refusal}). Reopen the topic, or let the bot write."
        )
    if not (is_admin or gateway.identity.reads_groups):
        return Grade.FAIL, "privacy mode hides its posts. Make the bot an admin there."
    if role is Role.UNKNOWN:
        return Grade.NOTE, "Telegram did not say whether the bot is in it. Check that it is, as an admin."
    if not is_admin:
        return Grade.NOTE, "served, but Telegram may not say who is a member. Make the bot an admin there."
    return Grade.OK, "served."
