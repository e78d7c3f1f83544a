"""Updates that ask nothing of the bot: group chat, and people and the bot itself coming and going."""

from collections.abc import Sequence

from bot.groups import approval, members
from bot.groups.members import Role, settle_memberships
from bot.rides.posts import Post
from bot.telegram.updates import MemberChange, Message, Update
from bot.work import Work
from db import groups as stored_groups
from db.records import Group
from ml.conversation.turns import Turn


def posts_in(work: Work, updates: Sequence[Update]) -> list[Post]:
    """Those of the updates' messages that were written in served groups."""
    groups: dict[int, Group] = {}
    posts = []
    for update in updates:
        if message := update.message or update.edited_message:
            chat = message.chat
            if chat.id not in groups:
                groups[chat.id] = approval.meet(work, chat.id, chat.title, chat.username)
            group = groups[chat.id]
            if group.is_served and (post := as_post(work, message, group, is_edit=update.message is None)):
                posts.append(post)
    return posts


def as_post(work: Work, message: Message, group: Group, *, is_edit: bool = False) -> Post | None:
    """None for another bot's message, and for someone else's words forwarded."""
    speaker, parent = message.speaker, message.parent
    origin = None if message.is_automatic_forward else message.forward_origin
    if speaker is None or not message.has_text or (origin and origin.writer_id != speaker.id):
        return None
    zone = work.settings.timezone
    turn = Turn(
        chat=group.id,
        id=message.message_id,
        writer=speaker.id,
        text=message.words,
        sent=message.written.astimezone(zone),
        topic=message.topic_id,
        reply_to=parent.message_id if parent else None,
        edited=(message.edit_date or message.date).astimezone(zone) if is_edit else None,
        is_forwarded=origin is not None,
        is_anonymous=speaker.id == group.chat_id,
    )
    return Post(group, speaker, turn)


def take_note(work: Work, update: Update) -> None:
    if update.my_chat_member:
        _own_role_changed(work, update.my_chat_member)
    elif change := update.chat_member:
        _member_changed(work, change.chat.id, change.new_chat_member.user.id, change.new_chat_member.role)
    elif message := update.message:
        _read_service_message(work, message)


def _own_role_changed(work: Work, change: MemberChange) -> None:
    chat, member = change.chat, change.new_chat_member
    is_out = member.role is Role.OUTSIDER
    if chat.is_private:
        members.set_reachable(work, chat.id, not is_out)
    elif is_out:
        if group := stored_groups.in_chat(work.tx, chat.id):
            approval.stop_serving(work, group, removed=True)
    elif chat.is_group:
        as_admin = member.role is Role.ADMIN
        group = approval.arrive(work, chat.id, chat.title, chat.username, by=change.by.id, as_admin=as_admin)
        if not member.can_send_messages:
            approval.warn_of_muting(work, group, by=change.by.id)


def _read_service_message(work: Work, message: Message) -> None:
    chat_id = message.chat.id
    if message.migrate_to_chat_id:
        approval.migrate(work, chat_id, message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        approval.migrate(work, message.migrate_from_chat_id, chat_id)
    if message.forum_topic_reopened is not None and (group := stored_groups.in_chat(work.tx, chat_id)):
        approval.try_writing_again(work, group)
    for user in message.new_chat_members:
        _member_changed(work, chat_id, user.id, Role.MEMBER)
    if message.left_chat_member:
        _member_changed(work, chat_id, message.left_chat_member.id, Role.OUTSIDER)


def _member_changed(work: Work, chat_id: int, person_id: int, role: Role) -> None:
    if group := stored_groups.in_chat(work.tx, chat_id):
        settle_memberships(work, person_id, {group.id: role})
        if role is Role.OUTSIDER:  # They may have rides here without ever having started the bot.
            members.leave_group(work, group.id, person_id)
