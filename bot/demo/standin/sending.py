"""The methods that write in a chat: sendMessage and editMessageText."""

from abc import abstractmethod

from bot.demo.standin.chats import Chat
from bot.demo.standin.keyboards import Button, InlineKeyboardMarkup
from bot.demo.standin.markup import Entity, parse_html, trim
from bot.demo.standin.messages import Message
from bot.demo.standin.protocol import Input, bad_request, utf16_length
from bot.demo.standin.world import World

MAX_TEXT_UNITS = 4096

Content = tuple[str, list[Entity], list[list[Button]]]


class Method(Input):
    """A method's fields are its parameters."""

    @abstractmethod
    async def run(self, world: World) -> object: ...


class LinkPreviewOptions(Input):
    is_disabled: bool = False


class ReplyParameters(Input):
    message_id: int
    allow_sending_without_reply: bool = False


class Writing(Method):
    chat_id: int
    text: str = ""
    parse_mode: str | None = None
    link_preview_options: LinkPreviewOptions | None = None
    reply_markup: InlineKeyboardMarkup = InlineKeyboardMarkup()

    def content(self) -> Content:
        text, entities = trim(*self._parsed())
        if not text:
            raise bad_request("message text is empty")
        if utf16_length(text) > MAX_TEXT_UNITS:
            raise bad_request("message is too long")
        return text, entities, self.reply_markup.checked()

    def show(self, message: Message, content: Content) -> Message:
        message.html = self.text
        message.text, message.entities, message.rows = content
        if on_message := message.chat.world.on_message:
            on_message(message)
        return message

    def _parsed(self) -> tuple[str, list[Entity]]:
        if not self.parse_mode:
            return self.text, []
        if self.parse_mode.lower() != "html":
            raise bad_request("unsupported parse_mode")
        return parse_html(self.text)


class SendMessage(Writing):
    message_thread_id: int | None = None
    reply_parameters: ReplyParameters | None = None
    disable_notification: bool = False
    protect_content: bool = False

    async def run(self, world: World) -> Message:
        content = self.content()
        chat = world.chat(self.chat_id)
        parent, topic = self._parent(chat), self._topic(chat)
        chat.check_writing(parent.topic if parent else topic)
        world.admit(chat)
        message = chat.new_message(world.bot_user, parent=parent, topic=topic)
        message.silent = self.disable_notification
        chat.inbox.append(message)
        return self.show(message, content)

    def _parent(self, chat: Chat) -> Message | None:
        if not self.reply_parameters:
            return None
        parent = chat.messages.get(self.reply_parameters.message_id)
        if not parent and not self.reply_parameters.allow_sending_without_reply:
            raise bad_request("message to be replied not found")
        return parent

    def _topic(self, chat: Chat) -> Message | None:
        if not self.message_thread_id:
            return None
        opener = chat.messages.get(self.message_thread_id)
        if not opener or opener.topic is not opener:
            raise bad_request("message thread not found")
        return opener


class EditMessageText(Writing):
    """An edit without a keyboard removes the one that the message had."""

    message_id: int

    async def run(self, world: World) -> Message:
        content = self.content()
        chat = world.chat(self.chat_id)
        message = chat.messages.get(self.message_id)
        if not message:
            raise bad_request("message to edit not found")
        if not message.from_bot:
            raise bad_request("message can't be edited")
        if content == (message.text, message.entities, message.rows):
            raise bad_request("message is not modified: the content and reply markup are the same as before")
        world.admit(chat)
        message.mark_edited()
        return self.show(message, content)
