"""A group's posts are shown to its members only."""

from bot.demo.standin import Fault
from tests.bot.campus import POST, data_of


def leave_unannounced(campus, person):
    """As when the bot is no admin, and is told nothing."""
    campus.group.leave(person)
    campus.telegram.updates.clear()


def break_member_lookups(campus):
    campus.telegram.faults = lambda method, _: Fault.server_error() if method == "getChatMember" else None


async def test_someone_with_only_the_link_gets_nothing(campus):
    stranger = campus.telegram.person("남")
    await campus.ask(stranger, "/start group")
    assert "멤버만" in (await campus.ask(stranger, "/subscribe")).text
    await campus.post()
    assert "없어요" in (await campus.ask(stranger, "/rides")).text
    assert "하늘" not in (await campus.ask(stranger, POST)).text
    assert "멤버만" in await campus.press_data(stranger, stranger.inbox[0], "join:1:1")


async def test_someone_who_left_gets_no_alert_edit_reminder_or_list(campus):
    rider = await campus.rider()
    post = await campus.post()
    [alert] = rider.inbox
    await campus.press(rider, alert, "같이")
    leave_unannounced(campus, rider)

    await campus.post("7시로 변경", reply_to=post)
    await campus.post("내일 9시 기숙사에서 터미널 택시 타실 분")
    await campus.wait(minutes=110)
    assert [message.text for message in rider.inbox] == ["🚫 알림을 취소했어요."]
    assert "없어요" in (await campus.ask(rider, "/rides")).text


async def test_someone_who_left_cannot_join(campus):
    rider = await campus.rider()
    await campus.post()
    leave_unannounced(campus, rider)
    assert "멤버만" in await campus.press_data(rider, rider.inbox[0], data_of(rider.inbox[0], "같이"))


async def test_someone_who_comes_back_is_alerted_again(campus):
    rider = await campus.rider()
    campus.group.leave(rider)
    campus.group.join(rider)
    await campus.post()
    assert len(rider.inbox) == 1


async def test_when_telegram_cannot_say_the_last_known_state_holds(campus):
    rider, unknown = await campus.rider(), campus.member()
    await campus.settle()
    break_member_lookups(campus)
    await campus.post()
    assert len(rider.inbox) == 1
    assert "확인하지 못했어요" in (await campus.ask(unknown, "/rides")).text


async def test_a_subscription_reaches_groups_served_later_only_for_their_members(campus):
    inside, outside = await campus.rider(), await campus.rider()
    other = campus.telegram.group("다른 방", admins=[campus.owner], members=[campus.poster, inside])
    await campus.post(group=await campus.serve(other))
    assert (len(inside.inbox), len(outside.inbox)) == (1, 0)
