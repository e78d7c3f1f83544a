import pytest
from telegram import BotCommandScopeChat, InlineKeyboardButton, InlineKeyboardMarkup, ReplyParameters
from telegram.error import BadRequest, Forbidden


def keyboard(label="같이 타기", **action):
    return InlineKeyboardMarkup([[InlineKeyboardButton(label, **action)]])


async def test_a_sent_message_lands_in_the_inbox_and_is_edited_in_place(telegram, client, haneul):
    seen = []
    telegram.on_message = lambda message: seen.append(message.text)
    markup = keyboard(callback_data="j:1")
    sent = await client.send_message(
        haneul.id, "🚕 <b>대전역</b>", parse_mode="HTML", reply_markup=markup, disable_notification=True
    )
    [message] = haneul.inbox
    assert (message.id, message.html, message.silent) == (sent.id, "🚕 <b>대전역</b>", True)
    assert (sent.parse_entity(sent.entities[0]), sent.reply_markup) == ("대전역", markup)
    await sent.edit_text("1830")
    assert (message.text, message.buttons, message.edits) == ("1830", [], 1)
    assert seen == ["🚕 대전역", "1830"]


@pytest.mark.parametrize("text", ["가" * 4096, "🚕" * 2048, f"<b>{'&lt;' * 4096}</b>"], ids=len)
async def test_length_is_counted_in_utf16_units_after_parsing(client, haneul, text):
    await client.send_message(haneul.id, text, parse_mode="HTML")
    with pytest.raises(BadRequest, match="too long"):
        await client.send_message(haneul.id, text + ".", parse_mode="HTML")


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"text": " \n"}, "text is empty"),
        ({"text": "<b></b>", "parse_mode": "HTML"}, "text is empty"),
        ({"text": "정문 <- 쪽문", "parse_mode": "HTML"}, "can't parse entities"),
        ({"parse_mode": "MarkdownV2"}, "unsupported parse_mode"),
        ({"reply_markup": keyboard(callback_data="가" * 22)}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard(url="t.me/c/1 2")}, "is invalid"),
        ({"reply_markup": keyboard(url="https://")}, "is invalid"),
        ({"reply_markup": keyboard()}, "exactly one"),
        ({"reply_markup": keyboard(" ", callback_data="x")}, "text is empty"),
        ({"reply_to_message_id": 99}, "replied not found"),
        ({"message_thread_id": 1}, "thread not found"),
        ({"chat_id": 42}, "chat not found"),
        ({"message_effect_id": "1"}, "not supported by the stand-in"),
    ],
)
async def test_a_bad_message_is_refused_and_recorded(telegram, client, haneul, parameters, reason):
    with pytest.raises(BadRequest):
        await client.send_message(**{"chat_id": haneul.id, "text": "택시", **parameters})
    [refusal] = telegram.refusals
    assert refusal.method == "sendMessage"
    assert reason in refusal.description
    assert haneul.inbox == []


async def test_private_messages_need_a_start_and_no_block(client, receive, bada):
    with pytest.raises(Forbidden, match="initiate"):
        await client.send_message(bada.id, "택시")
    bada.say("/start")
    bada.block()
    with pytest.raises(Forbidden, match="blocked"):
        await client.send_message(bada.id, "택시")
    bada.unblock()
    await client.send_message(bada.id, "택시")
    assert [u.my_chat_member.new_chat_member.status for u in (await receive())[1:]] == ["kicked", "member"]
    assert len(bada.inbox) == 1


async def test_only_a_changed_message_of_the_bots_own_can_be_edited(client, haneul):
    sent = await client.send_message(haneul.id, "택시")
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_text("택시 ")
    await sent.edit_text("택시", reply_markup=keyboard(url="https://t.me/c/2000000001/7"))
    with pytest.raises(BadRequest, match="can't be edited"):
        await client.edit_message_text("버스", haneul.id, haneul.say("택시").id)
    haneul.delete(haneul.inbox[0])
    with pytest.raises(BadRequest, match="not found"):
        await sent.edit_text("버스")


async def test_a_reply_follows_its_post_unless_that_is_gone(client, group, bada):
    topic = group.open_topic("택시")
    post = bada.say("6시 대전역", group, topic=topic)
    reply = ReplyParameters(post.id, allow_sending_without_reply=True)
    sent = await client.send_message(group.id, "같이 타요", reply_parameters=reply)
    group.delete(post)
    await client.send_message(group.id, "같이 타요", reply_parameters=reply)
    assert sent.message_thread_id == topic.id
    assert [message.reply_to for message in group.inbox] == [post.id, None]


async def test_a_press_is_answered_once_and_briefly(client, receive, haneul):
    await client.send_message(haneul.id, "택시", reply_markup=keyboard(callback_data="가" * 21))
    tap = haneul.press(haneul.inbox[0], "같이")
    [update] = await receive()
    query = update.callback_query
    assert (query.data, query.message.text, query.from_user.id) == ("가" * 21, "택시", haneul.id)
    with pytest.raises(BadRequest, match="too_long"):
        await query.answer("가" * 201)
    assert tap.answer is None
    await query.answer("신청했어요")
    assert tap.answer == "신청했어요"
    with pytest.raises(BadRequest, match="too old"):
        await query.answer()
    with pytest.raises(LookupError, match="같이 타기"):
        haneul.press(haneul.inbox[0], "취소")


async def test_menus_are_kept_by_scope_and_language(telegram, client, haneul):
    await client.set_my_commands([("rides", "열린 택시")])
    await client.set_my_commands([("status", "Status")], BotCommandScopeChat(haneul.id), "en")
    assert telegram.menus == {
        ("default", None): {"rides": "열린 택시"},
        (f"chat:{haneul.id}", "en"): {"status": "Status"},
    }


@pytest.mark.parametrize("command", [("구독", "구독"), ("Rides", "택시"), ("a" * 33, "택시"), ("rides", "")])
async def test_a_bad_command_is_refused(client, command):
    with pytest.raises(BadRequest, match="invalid"):
        await client.set_my_commands([command])


async def test_an_upload_can_be_downloaded_up_to_20_megabytes(receive, haneul):
    haneul.upload("예문.csv", "text\n택시".encode(), caption="/teach")
    haneul.upload("big.csv", bytes(20 * 1024 * 1024 + 1))
    small, big = (update.message for update in await receive())
    assert (small.document.file_name, small.caption) == ("예문.csv", "/teach")
    assert await (await small.document.get_file()).download_as_bytearray() == "text\n택시".encode()
    with pytest.raises(BadRequest, match="too big"):
        await big.document.get_file()


async def test_history_can_be_cleared(telegram, client, haneul):
    await client.send_message(haneul.id, "택시")
    telegram.clear_history()
    assert (haneul.inbox, haneul.messages) == ([], {})
