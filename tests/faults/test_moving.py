"""A group that becomes a supergroup while the bot is behind."""

from db import outbox
from tests.bot.campus import POST


async def test_the_board_survives_a_send_that_hears_of_the_move_first(campus):
    group = campus.telegram.group("작은 방", admins=[campus.admin, campus.owner], basic=True)
    old_id = (await campus.serve(group)).id
    database = campus.bot.app.runtime.database
    group.become_supergroup()
    # What the sender does when Telegram answers with the new id, before the updates about it are read.
    database.run(lambda tx: outbox.readdress(tx, old_id, group.id))
    await campus.settle()

    await campus.post(POST, by=campus.admin, group=group)

    assert ["정문 → 대전역" in board.text for board in group.inbox] == [True]
