"""The doctor's checks. They only ask: none fetches updates, sends a message or takes the instance lock."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from enum import StrEnum

from telegram.error import TelegramError

from bot.errors import TaxipotError
from bot.groups import owners
from bot.groups.members import Role
from bot.operations import heartbeat, storage
from bot.retraining import models
from bot.settings import Settings, unknown_settings
from bot.telegram import gateway as telegram
from bot.wording.notes import short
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
        checkup.spelling()
        gateway = await checkup.token()
        if gateway:
            checkup.privacy_mode(gateway)
            await checkup.webhook(gateway)
        database = checkup.database() if checkup.data_directory() else None
        checkup.model(database)
        if gateway and database:
            await checkup.groups(gateway, database)
            checkup.owner(gateway, database)
        checkup.pulse()
    return checkup.prefetched


class _Checkup:
    def __init__(self, settings: Settings, opened: AsyncExitStack) -> None:
        self._settings = settings
        self._opened = opened
        self.prefetched: list[Finding] = []

    def spelling(self) -> None:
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
        try:
            webhook = await gateway.bot.get_webhook_info()
        except TelegramError:
            self._find(Grade.FAIL, "webhook", "Telegram did not say. Check the network, and try again.")
            return
        if webhook.url:  # Not shown, for such a URL often holds the token.
            words = "Another program has set one. Stop that program; `taxipot run` then removes the webhook."
            self._find(Grade.FAIL, "webhook", words)
        else:
            self._find(Grade.OK, "webhook", f"None. Updates waiting: {webhook.pending_update_count}.")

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
            self.prefetched.append(key)
        return database

    def model(self, database: Database | None) -> None:
        with self._failing_as("model"):
            serving = database.run(lambda tx: models.serving(tx, self._settings)) if database else None
            model = models.load_for_serving(models.location(serving, self._settings))
            self._find(Grade.OK, "model", model.version)

    async def groups(self, gateway: telegram.Gateway, database: Database) -> None:
        present = database.run(groups.present)
        roles = await asyncio.gather(*(gateway.role(group.chat_id, gateway.bot.id) for group in present))
        for group, role in zip(present, roles, strict=True):
            grade, words = _sight_in(group, role, reads_groups=gateway.identity.reads_groups)
            self._find(grade, "group", f"{short(group.title)}: {words}")
        if not present:
            self._find(Grade.NOTE, "group", "None yet. As the owner, add the bot to one as an admin.")

    def owner(self, gateway: telegram.Gateway, database: Database) -> None:
        if link := database.run(lambda tx: owners.first_link(tx, self._settings, gateway.identity.username)):
            self._find(Grade.NOTE, "owner", f"None yet. While the bot runs, open this to become it: {link}")
        else:
            ids = database.run(lambda tx: owners.ids(tx, self._settings))
            self._find(Grade.OK, "owner", ", ".join(map(str, sorted(ids))))

    def pulse(self) -> None:
        if heartbeat.is_alive(self._settings.heartbeat_file):
            self._find(Grade.OK, "bot", f"Alive within the last {heartbeat.STALE_AFTER:.0f} seconds.")
        else:
            self._find(Grade.NOTE, "bot", "Not fetching updates on this machine. `taxipot run` starts it.")

    def _find(self, grade: Grade, subject: str, words: str) -> None:
        self.prefetched.append(Finding(grade, subject, words))

    @contextmanager
    def _failing_as(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (MlError, StorageError, TaxipotError) as error:
            self._find(Grade.FAIL, subject, str(error))


def _sight_in(group: Group, role: Role, *, reads_groups: bool) -> tuple[Grade, str]:
    """Where Telegram cannot say what the bot is in a group, what the bot last heard counts."""
    is_admin = group.bot_is_admin if role is Role.UNKNOWN else role is Role.ADMIN
    if not group.approved:
        return Grade.NOTE, "not approved. The owner approves it with /groups."
    if role is Role.OUTSIDER:
        return Grade.FAIL, "the bot is no longer in it. Add it again, as an admin."
    if not (is_admin or reads_groups):
        return Grade.FAIL, "privacy mode hides its posts. Make the bot an admin there."
    if role is Role.UNKNOWN:
        return Grade.NOTE, "Telegram did not say whether the bot is in it. Check that it is, as an admin."
    if not is_admin:
        return Grade.NOTE, "served, but Telegram may not say who is a member. Make the bot an admin there."
    return Grade.OK, "served."
