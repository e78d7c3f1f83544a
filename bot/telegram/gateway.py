"""Every call to Telegram, and what each of its failures means."""

import asyncio
import json
import logging
import ssl
import warnings
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import cache
from time import monotonic
from typing import Any, Literal

import httpx
import telegram
from telegram import error as errors
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from bot.deliveries import Outcome, OutgoingMessage, SendStatus
from bot.errors import TaxipotError
from bot.groups.members import Role
from bot.settings import Settings
from bot.wording.notes import Button, Note, Toast
from bot.work import Identity
from db.records import Topic

log = logging.getLogger(__name__)

BATCH = 100
_WANTED_UPDATES = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]
_TIMEOUT = 10.0
_LOOKUP_TIMEOUT = 3.0
_LOOKUPS_AT_ONCE = 24
_TRIES_AT_START = 3
_NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_MAY_NOT_WRITE = ("topic_closed", "not enough rights", "no rights", "chat_write_forbidden", "chat_restricted")
_BAD_TOKEN = "Telegram refused TAXIPOT_TOKEN. Copy the bot's current token from @BotFather."


Scope = Literal["all_private_chats", "all_group_chats", "all_chat_administrators"]


class Interrupted(Exception):
    """Polling failed in a way that may pass."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Gateway:
    """Calls whose answers hold what people wrote are raw, since the library fails on one it cannot parse."""

    def __init__(self, bot: telegram.Bot) -> None:
        self.bot = bot
        self._lookups = asyncio.Semaphore(_LOOKUPS_AT_ONCE)
        self._no_lookups_until = 0.0

    @property
    def identity(self) -> Identity:
        return Identity(self.bot.username, bool(self.bot.bot.can_read_all_group_messages))

    async def updates(self, offset: int | None, wait: int) -> list[Any]:
        """Each has a usable `update_id`; nothing else about it is certain."""
        parameters = {"offset": offset, "limit": BATCH, "timeout": wait, "allowed_updates": _WANTED_UPDATES}
        try:
            batch = await self.bot.do_api_request("getUpdates", parameters, read_timeout=wait + _TIMEOUT)
        except (errors.InvalidToken, errors.EndPointNotFound):
            raise TaxipotError(_BAD_TOKEN) from None
        except errors.Conflict:
            await self.remove_webhook()
            raise Interrupted("another program or a webhook is using this bot's token") from None
        except errors.RetryAfter as flood:
            raise Interrupted("Telegram asked for a pause", _seconds(flood)) from None
        except errors.TelegramError as error:
            raise Interrupted(type(error).__name__) from None
        numbered = list(filter(_is_numbered, batch)) if isinstance(batch, list) else []
        if not numbered and batch != []:
            raise Interrupted("the answer was not a list of updates")
        return numbered

    async def is_answering(self) -> bool:
        """Tests the connection with a call that is harmless if it fails."""
        try:
            await self.bot.do_api_request("getMe")
        except errors.TelegramError:
            return False
        return True

    async def remove_webhook(self) -> None:
        with suppress(errors.TelegramError):  # If one remains, polling meets it and comes back here.
            await self.bot.delete_webhook(drop_pending_updates=False)

    async def deliver(self, outgoing: OutgoingMessage) -> Outcome:
        try:
            return Outcome(SendStatus.SENT, message_id=await self._send_or_edit(outgoing))
        except errors.TelegramError as error:
            return _outcome_of(error, outgoing)

    async def _send_or_edit(self, outgoing: OutgoingMessage) -> int:
        entry = outgoing.entry
        content = parameters_for(outgoing.note, entry.chat_id)
        if entry.message_id:
            await self.bot.do_api_request("editMessageText", content | {"message_id": entry.message_id})
            return entry.message_id
        if entry.reply_to:
            # Telegram reports no deletions. An introduction is left to fail, which shows the post is gone.
            may_be_gone = entry.topic is not Topic.INTRODUCTION
            content["reply_parameters"] = {
                "message_id": entry.reply_to,
                "allow_sending_without_reply": may_be_gone,
            }
        content |= {"message_thread_id": entry.thread_id, "disable_notification": outgoing.silent or None}
        sent = await self.bot.do_api_request("sendMessage", content)
        return int(sent["message_id"])

    async def role(self, chat_id: int, person_id: int) -> Role:
        question = {"chat_id": chat_id, "user_id": person_id}
        try:
            async with self._lookups:
                if monotonic() < self._no_lookups_until:
                    return Role.UNKNOWN
                member = await self.bot.do_api_request(
                    "getChatMember", question, read_timeout=_LOOKUP_TIMEOUT
                )
        except errors.RetryAfter as flood:
            self._no_lookups_until = monotonic() + _seconds(flood)
            return Role.UNKNOWN
        except errors.TelegramError:
            return Role.UNKNOWN
        return Role.of(member.get("status"), is_member=member.get("is_member"))

    async def answer(self, query_id: str, toast: Toast | None) -> None:
        text = toast.text if toast else None
        with suppress(errors.TelegramError):  # After downtime, the query is too old to answer.
            await self.bot.answer_callback_query(query_id, text, read_timeout=_LOOKUP_TIMEOUT)

    async def download(self, file_id: str) -> bytes | None:
        try:
            file = await self.bot.get_file(file_id)
            return bytes(await file.download_as_bytearray())
        except errors.TelegramError:
            return None

    async def set_pinned(self, chat_id: int, message_id: int, *, pinned: bool) -> None:
        with suppress(errors.TelegramError):  # The board works without the right to pin.
            message = {"chat_id": chat_id, "message_id": message_id}
            if pinned:
                await self.bot.do_api_request("pinChatMessage", message | {"disable_notification": True})
            else:
                await self.bot.do_api_request("unpinChatMessage", message)

    async def describe(self, language: str | None, description: str, short_description: str) -> None:
        """Fills the bot's Start screen and profile, unless its owner has."""
        with suppress(errors.TelegramError):
            if not await self._has_description(language):
                await self.bot.set_my_description(description, language)
                await self.bot.set_my_short_description(short_description, language)

    async def _has_description(self, language: str | None) -> bool:
        with suppress(errors.TelegramError):
            return bool((await self.bot.get_my_description(language)).description)
        return False

    async def set_menu(
        self, scope: Scope | int, language: str | None, commands: Sequence[tuple[str, str]]
    ) -> None:
        """A number is the id of one private chat."""
        where = (
            telegram.BotCommandScopeChat(scope) if isinstance(scope, int) else telegram.BotCommandScope(scope)
        )
        try:
            await self.bot.set_my_commands(commands, where, language)
        except (errors.BadRequest, errors.Forbidden):
            pass  # An owner who has yet to start the bot gets their menu when they do.
        except errors.TelegramError as error:
            log.warning("A command menu was not set (%s).", type(error).__name__)


class _BotApiRequest(HTTPXRequest):
    """Treats an answer that is not the Bot API's as a network failure: a proxy's 403 is no rider's block."""

    async def do_request(self, url: str, method: str, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        status, body = await super().do_request(url, method, *args, **kwargs)
        is_download = method == "GET"
        if not is_download and ("result" if status < 300 else "ok") not in _fields(body):
            raise errors.NetworkError("The answer was not the Bot API's.")
        return status, body


def _fields(body: bytes) -> Collection[str]:
    try:
        answer = json.loads(body.decode(errors="replace"))
    except ValueError:
        return ()
    return answer if isinstance(answer, dict) else ()


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Gateway]:
    warnings.filterwarnings("ignore", r"Please use 'Bot\.", PTBUserWarning)
    warnings.filterwarnings("ignore", r".*`retry_after`", PTBUserWarning)
    root = str(settings.api_url).rstrip("/")
    tls = {"verify": _tls_context()}
    bot = telegram.Bot(
        settings.require_token(),
        base_url=f"{root}/bot",
        base_file_url=f"{root}/file/bot",
        request=_BotApiRequest(
            connection_pool_size=96, read_timeout=_TIMEOUT, write_timeout=_TIMEOUT, httpx_kwargs=tls
        ),
        get_updates_request=_BotApiRequest(connection_pool_size=1, httpx_kwargs=tls),
    )
    try:
        await _initialise(bot, settings)
        yield Gateway(bot)
    finally:
        await bot.shutdown()


@cache
def _tls_context() -> ssl.SSLContext:
    """Loading the certificates takes tens of milliseconds, so all connections share them."""
    return httpx.create_ssl_context()


async def _initialise(bot: telegram.Bot, settings: Settings) -> None:
    for attempt in range(_TRIES_AT_START):
        try:
            return await bot.initialize()
        except errors.InvalidToken:
            raise TaxipotError(_BAD_TOKEN) from None
        except errors.TelegramError:
            await asyncio.sleep(0.3 * attempt)
    raise TaxipotError(
        f"Cannot reach the Bot API at {settings.api_url.host}. Check the network and TAXIPOT_API_URL."
    )


def _is_numbered(update: Any) -> bool:
    number = update.get("update_id") if isinstance(update, dict) else None
    return isinstance(number, int) and 0 <= number < 2**63


def parameters_for(note: Note, chat_id: int) -> dict[str, Any]:
    """Those that a send and an edit share."""
    keyboard = [list(map(_key, row)) for row in note.rows]
    return {
        "chat_id": chat_id,
        "text": note.html,
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
    } | ({"reply_markup": {"inline_keyboard": keyboard}} if keyboard else {})


def _key(button: Button) -> dict[str, object]:
    if button.copy:
        return {"text": button.label, "copy_text": {"text": button.copy}}
    if button.url:
        return {"text": button.label, "url": button.url}
    return {"text": button.label, "callback_data": button.data}


def _outcome_of(error: errors.TelegramError, outgoing: OutgoingMessage) -> Outcome:
    is_private, reason = outgoing.entry.chat_id > 0, error.message.lower()
    match error:
        case errors.RetryAfter():
            return Outcome(SendStatus.UNSENT, retry_after=_seconds(error))
        case errors.ChatMigrated():
            return Outcome(SendStatus.MOVED, new_chat_id=error.new_chat_id)
        case errors.BadRequest() if "not modified" in reason or "message to edit not found" in reason:
            # Up to date already, or deleted by its reader.
            return Outcome(SendStatus.SENT, message_id=outgoing.entry.message_id)
        case errors.Forbidden() if is_private:
            return Outcome(SendStatus.BLOCKED)
        case errors.BadRequest() if is_private and "chat not found" in reason:
            return Outcome(SendStatus.BLOCKED)
        case errors.BadRequest() if "message to be replied not found" in reason:
            return Outcome(SendStatus.POST_DELETED)
        case errors.BadRequest() | errors.Forbidden():
            is_barred = not is_private and any(words in reason for words in _MAY_NOT_WRITE)
            return Outcome(SendStatus.BARRED if is_barred else SendStatus.REFUSED, reason=error.message)
        case errors.EndPointNotFound() | errors.Conflict():
            return Outcome(SendStatus.UNSENT)
    return Outcome(SendStatus.UNSENT if isinstance(error.__cause__, _NEVER_LEFT) else SendStatus.UNKNOWN)


def _seconds(flood: errors.RetryAfter) -> float:
    wait = flood.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else float(wait)
