"""Questions about the bot's own rights and set-up. None leaves a message behind."""

from contextlib import suppress

from telegram import error as errors

from bot.errors import TaxipotError
from bot.telegram.gateway import Gateway

_NEVER_STARTED = ("chat not found", "peer_id_invalid", "can't initiate conversation")


async def was_started_by(gateway: Gateway, person_id: int) -> bool | None:
    """Shows "typing" for a moment. None where that tells nothing, as of a deleted account."""
    try:
        await gateway.bot.send_chat_action(person_id, "typing")
    except (errors.BadRequest, errors.Forbidden) as refusal:
        return False if any(words in refusal.message.lower() for words in _NEVER_STARTED) else None
    except errors.TelegramError:
        raise TaxipotError(
            "Telegram did not say whether this is the database's bot. Check the network, and try again."
        ) from None
    return True


async def is_muted(gateway: Gateway, chat_id: int) -> bool:
    """By a restriction of its own, or as an ordinary member where only admins may write."""
    ask = gateway.bot.do_api_request
    with suppress(errors.TelegramError):
        rights = await ask("getChatMember", {"chat_id": chat_id, "user_id": gateway.bot.id})
        if rights.get("status") == "member":
            rights = (await ask("getChat", {"chat_id": chat_id})).get("permissions", {})
        return rights.get("can_send_messages") is False
    return False


async def webhook_state(gateway: Gateway) -> tuple[bool, int]:
    """Whether a webhook is set, and how many updates are waiting."""
    try:
        webhook = await gateway.bot.get_webhook_info()
    except errors.TelegramError:
        raise TaxipotError("Telegram did not say. Check the network, and try again.") from None
    return bool(webhook.url), webhook.pending_update_count
