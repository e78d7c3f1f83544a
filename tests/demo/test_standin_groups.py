import pytest
from telegram import Update
from telegram.error import BadRequest, ChatMigrated, Forbidden


async def test_a_post_carries_its_writer_the_clocks_date_and_its_commands(telegram, receive, group, bada):
    bada.say("🚕 /split@taxipot_bot 12800 3/4", group)
    [update] = await receive()
    message = update.message
    assert (message.from_user.language_code, message.chat.title) == ("en", "택시방")
    assert message.date == telegram.clock()
    assert list(message.parse_entities().values()) == ["/split@taxipot_bot"]


async def test_posts_come_in_every_form(receive, group, haneul):
    haneul.say("6시 대전역", group, form="caption")
    haneul.say("6시 대전역", group, form="rich")
    haneul.say("6시 대전역", group, anonymous=True)
    haneul.say("6시 대전역", forwarded=True)
    caption, rich, anonymous, forwarded = (update.message for update in await receive())
    assert (caption.text, caption.caption) == (None, "6시 대전역")
    assert rich.text is None
    assert rich.api_kwargs["rich_message"]["blocks"][0]["text"] == [
        {"type": "bold", "text": "6시"},
        " 대전역",
    ]
    assert (anonymous.sender_chat.id, anonymous.from_user.username) == (group.id, "GroupAnonymousBot")
    assert forwarded.forward_origin.type == "hidden_user"


async def test_a_post_in_a_topic_looks_like_a_reply_to_its_opener(receive, group, bada):
    post = bada.say("6시 대전역", group, topic=group.open_topic("택시"))
    bada.say("마감", group, reply_to=post)
    opener, first, second = (update.message for update in await receive())
    assert first.reply_to_message.forum_topic_created.name == "택시"
    assert (second.reply_to_message.id, second.message_thread_id) == (post.id, opener.id)


async def test_privacy_mode_shows_a_plain_member_only_what_is_meant_for_it(
    telegram, client, receive, group, haneul
):
    telegram.privacy_mode = True
    haneul.say("관리자일 때", group)
    group.add_bot(by=haneul, admin=False)
    await client.send_message(group.id, "안녕하세요")
    haneul.say("6시 대전역", group)
    haneul.say("/rides", group)
    haneul.say("고마워요", group, reply_to=group.inbox[0])
    assert [u.message.text for u in await receive() if u.message] == ["관리자일 때", "/rides", "고마워요"]
    assert not (await client.get_me()).can_read_all_group_messages


@pytest.mark.parametrize(
    ("admin", "allowed", "told"),
    [(True, Update.ALL_TYPES, True), (False, Update.ALL_TYPES, False), (True, [], False)],
)
async def test_only_an_admin_bot_that_asks_hears_of_members(
    client, receive, group, haneul, bada, admin, allowed, told
):
    group.add_bot(by=haneul, admin=admin)
    await client.get_updates(allowed_updates=allowed)
    group.leave(bada)
    updates = await receive()
    assert any(update.chat_member for update in updates) == told
    assert updates[-1].message.left_chat_member.id == bada.id


async def test_membership_can_be_looked_up(telegram, client, group, haneul, bada):
    admins = await client.get_chat_administrators(group.id)
    assert {admin.user.id: admin.status for admin in admins} == {
        haneul.id: "creator",
        telegram.bot_id: "administrator",
    }
    assert (await client.get_chat_member(group.id, bada.id)).status == "member"
    assert (await client.get_chat_member(group.id, telegram.person("구름").id)).status == "left"
    with pytest.raises(BadRequest, match="not found"):
        await client.get_chat_member(group.id, 42)


async def test_a_restriction_outlasts_leaving(client, group, haneul, bada):
    group.restrict(bada, by=haneul)
    assert (await client.get_chat_member(group.id, bada.id)).is_member
    group.leave(bada)
    member = await client.get_chat_member(group.id, bada.id)
    assert (member.status, member.is_member) == ("restricted", False)
    with pytest.raises(ValueError, match="join first"):
        bada.say("6시 대전역", group)


async def test_a_removed_bot_neither_reads_nor_writes(client, receive, group, haneul):
    group.remove_bot(by=haneul)
    haneul.say("6시 대전역", group)
    [update] = await receive()
    assert update.my_chat_member.new_chat_member.status == "kicked"
    with pytest.raises(Forbidden, match="kicked"):
        await client.send_message(group.id, "택시")


async def test_the_bot_can_leave(client, group):
    assert (await client.get_chat(group.id)).is_forum
    await client.leave_chat(group.id)
    with pytest.raises(Forbidden, match="not a member"):
        await client.get_chat(group.id)


async def test_a_group_that_becomes_a_supergroup_points_to_its_new_id(telegram, client, receive, haneul):
    group = telegram.group("택시방", admins=[haneul], basic=True)
    group.add_bot(by=haneul)
    await receive()
    old_id = group.id
    group.become_supergroup()
    added, farewell, welcome = await receive()
    assert added.my_chat_member.chat.id == group.id != old_id
    assert (farewell.message.chat.id, farewell.message.migrate_to_chat_id) == (old_id, group.id)
    assert (welcome.message.chat.id, welcome.message.migrate_from_chat_id) == (group.id, old_id)
    with pytest.raises(ChatMigrated) as raised:
        await client.send_message(old_id, "택시")
    assert (await client.send_message(raised.value.new_chat_id, "택시")).link
