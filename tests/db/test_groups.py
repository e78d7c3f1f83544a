from db import groups
from db.records import Group


def test_a_late_message_from_a_groups_old_chat_does_not_cost_it_its_settings(database):
    def move_twice(tx):
        served = groups.add(tx, Group(chat_id=-1, title="방", language="ko", approved=True, home="학교"))
        groups.move(tx, served, -2)
        groups.move(tx, groups.add(tx, Group(chat_id=-1, title="방", language="ko")), -2)
        return groups.present(tx)

    [group] = database.run(move_twice)
    assert (group.chat_id, group.approved, group.home) == (-2, True, "학교")
