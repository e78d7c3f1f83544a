"""The methods of the Bot API that the stand-in serves."""

import re
from typing import Literal

from pydantic import Field, ValidationError

from bot.demo.standin.groups import Group
from bot.demo.standin.members import is_admin
from bot.demo.standin.protocol import ApiError, Input, Json, bad_request, conflict, present, utf16_length
from bot.demo.standin.sending import EditMessageText, Method, SendMessage
from bot.demo.standin.world import World

MAX_BATCH = 100
MAX_ANSWER_UNITS = 200
MAX_COMMANDS = 100
MAX_DESCRIPTION = 256
MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024
COMMAND_NAME = re.compile(r"[a-z0-9_]{1,32}")
GIFT_TYPES = (
    "unlimited_gifts",
    "limited_gifts",
    "unique_gifts",
    "premium_subscription",
    "gifts_from_channels",
)


class GetMe(Method):
    async def run(self, world: World) -> Json:
        return {
            **world.bot_user,
            "can_join_groups": True,
            "can_read_all_group_messages": not world.privacy_mode,
        }


class GetUpdates(Method):
    offset: int = 0
    limit: int = MAX_BATCH
    timeout: int = 0
    allowed_updates: list[str] | None = None

    async def run(self, world: World) -> list[Json]:
        if world.webhook:
            raise conflict("can't use getUpdates method while webhook is active")
        if self.allowed_updates is not None:
            world.updates.allowed = self.allowed_updates
        return await world.updates.poll(self.offset, min(max(self.limit, 1), MAX_BATCH), self.timeout)


class DeleteWebhook(Method):
    drop_pending_updates: bool = False

    async def run(self, world: World) -> bool:
        world.webhook = ""
        if self.drop_pending_updates:
            world.updates.clear()
        return True


class GetWebhookInfo(Method):
    async def run(self, world: World) -> Json:
        return present(
            url=world.webhook,
            has_custom_certificate=False,
            pending_update_count=world.pending,
            allowed_updates=world.updates.allowed or None,
        )


class AnswerCallbackQuery(Method):
    callback_query_id: str
    text: str = ""
    show_alert: bool = False
    url: str | None = None
    cache_time: int = 0

    async def run(self, world: World) -> bool:
        if utf16_length(self.text) > MAX_ANSWER_UNITS:
            raise bad_request("MESSAGE_TOO_LONG")
        if self.url and not self.url.removeprefix("https://").startswith(f"t.me/{world.username}?start="):
            raise bad_request("URL_INVALID")
        tap = world.taps.pop(self.callback_query_id, None)
        if not tap:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        tap.answer, tap.alert, tap.url = self.text, self.show_alert, self.url
        return True


class GetChat(Method):
    chat_id: int

    async def run(self, world: World) -> Json:
        return world.chat(self.chat_id).as_json() | {
            "accent_color_id": 0,
            "max_reaction_count": 11,
            "accepted_gift_types": dict.fromkeys(GIFT_TYPES, False),
        }


class SendChatAction(Method):
    chat_id: int
    action: Literal["typing"]

    async def run(self, world: World) -> bool:
        world.chat(self.chat_id)
        return True


class GroupMethod(Method):
    chat_id: int

    def group(self, world: World) -> Group:
        chat = world.chat(self.chat_id)
        if not isinstance(chat, Group):
            raise bad_request("method is available only in groups")
        return chat


class GetChatMember(GroupMethod):
    user_id: int

    async def run(self, world: World) -> Json:
        return self.group(world).standing(world.user(self.user_id))


class GetChatAdministrators(GroupMethod):
    async def run(self, world: World) -> list[Json]:
        return [member for member in self.group(world).members.values() if is_admin(member)]


class LeaveChat(GroupMethod):
    async def run(self, world: World) -> bool:
        self.group(world).let_bot_leave()
        return True


class UnpinChatMessage(GroupMethod):
    message_id: int

    async def run(self, world: World) -> bool:
        group = self.group(world)
        group.check_pinning()
        group.pinned = [message for message in group.pinned if message.id != self.message_id]
        return True


class PinChatMessage(GroupMethod):
    message_id: int
    disable_notification: bool = False

    async def run(self, world: World) -> bool:
        group = self.group(world)
        group.check_pinning()
        if self.message_id not in group.messages:
            raise bad_request("message to pin not found")
        group.pin(group.messages[self.message_id], world.bot_user)
        return True


class GetMyDescription(Method):
    language_code: str = ""

    async def run(self, world: World) -> Json:
        return {"description": world.descriptions.get(("long", self.language_code), "")}


class SetMyDescription(Method):
    description: str = Field("", max_length=512)
    language_code: str = ""

    async def run(self, world: World) -> bool:
        world.descriptions["long", self.language_code] = self.description
        return True


class SetMyShortDescription(Method):
    short_description: str = Field("", max_length=120)
    language_code: str = ""

    async def run(self, world: World) -> bool:
        world.descriptions["short", self.language_code] = self.short_description
        return True


class BotCommand(Input):
    command: str
    description: str


class BotCommandScope(Input):
    type: Literal[
        "default",
        "all_private_chats",
        "all_group_chats",
        "all_chat_administrators",
        "chat",
        "chat_administrators",
        "chat_member",
    ]
    chat_id: int | None = None
    user_id: int | None = None


class SetMyCommands(Method):
    commands: list[BotCommand]
    scope: BotCommandScope = BotCommandScope(type="default")
    language_code: str = ""

    async def run(self, world: World) -> bool:
        self._check()
        if self.scope.type.startswith("chat"):
            world.chat(self.scope.chat_id or 0)
        scope = ":".join(map(str, self.scope.model_dump(exclude_none=True).values()))
        world.menus[scope, self.language_code or None] = {c.command: c.description for c in self.commands}
        return True

    def _check(self) -> None:
        if len(self.commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        if not all(COMMAND_NAME.fullmatch(entry.command) for entry in self.commands):
            raise bad_request("BOT_COMMAND_INVALID")
        if not all(0 < len(entry.description.strip()) <= MAX_DESCRIPTION for entry in self.commands):
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        if not re.fullmatch(r"([a-z]{2})?", self.language_code):
            raise bad_request("invalid language code specified")


class GetFile(Method):
    file_id: str

    async def run(self, world: World) -> Json:
        if self.file_id not in world.files:
            raise bad_request("invalid file_id")
        size = len(world.files[self.file_id])
        if size > MAX_DOWNLOAD_BYTES:
            raise bad_request("file is too big")
        path = f"documents/{self.file_id}"
        return {"file_id": self.file_id, "file_unique_id": self.file_id, "file_size": size, "file_path": path}


METHODS: dict[str, type[Method]] = {
    "answerCallbackQuery": AnswerCallbackQuery,
    "deleteWebhook": DeleteWebhook,
    "editMessageText": EditMessageText,
    "getChat": GetChat,
    "getChatAdministrators": GetChatAdministrators,
    "getChatMember": GetChatMember,
    "getFile": GetFile,
    "getMe": GetMe,
    "getMyDescription": GetMyDescription,
    "getUpdates": GetUpdates,
    "getWebhookInfo": GetWebhookInfo,
    "leaveChat": LeaveChat,
    "pinChatMessage": PinChatMessage,
    "sendChatAction": SendChatAction,
    "sendMessage": SendMessage,
    "setMyCommands": SetMyCommands,
    "setMyDescription": SetMyDescription,
    "setMyShortDescription": SetMyShortDescription,
    "unpinChatMessage": UnpinChatMessage,
}


def parse_call(name: str, parameters: Json) -> Method:
    if name not in METHODS:
        raise ApiError(404, "Not Found")
    try:
        return METHODS[name].model_validate(parameters)
    except ValidationError as error:
        first = error.errors()[0]
        reason = "not supported by the stand-in" if first["type"] == "extra_forbidden" else first["msg"]
        raise bad_request(f"{'.'.join(map(str, first['loc']))}: {reason}") from None
