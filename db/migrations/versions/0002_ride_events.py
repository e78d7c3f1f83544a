"""Rides become the fold of their events; parties, fares and the group's board.

This runs without the key, so encrypted values are only ever copied. On SQLite, rebuilding a table
deletes the rows that refer to it, so only the outbox, which nothing refers to, is rebuilt.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_EVENT = "log_id, position, kind, at, group_id, found, is_reply, is_local, is_dropped"
# An event's position only has to keep the order. Each of these leaves room for the rows before it.
_POST, _JOINS, _ENDING = 1_000_000, 2_000_000, 3_000_000


def upgrade() -> None:
    _extend_tables()
    _extend_wishes()
    _create_tables()
    _start_events()
    _queue_boards()
    op.drop_table("ride_messages")
    op.drop_column("rides", "closed_by_edit")


def _required(name: str, kind: sa.types.TypeEngine[Any], default: str) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=sa.text(default))


def _extend_tables() -> None:
    op.alter_column("models", "standing", new_column_name="priority")
    op.add_column("groups", sa.Column("refusal", sa.String()))
    op.add_column("groups", sa.Column("owner_told", sa.DateTime()))
    op.add_column("examples", sa.Column("marks", sa.String()))
    op.add_column("examples", sa.Column("batch", sa.BigInteger()))
    op.add_column("examples", sa.Column("line", sa.Integer()))
    op.add_column("joins", _required("answer", sa.String(16), "'WAITING'"))
    op.add_column("rides", _required("log_id", sa.BigInteger(), "0"))
    op.add_column("rides", _required("asked", sa.Integer(), "0"))
    op.add_column("rides", _required("doubtful", sa.Boolean(), "false"))
    op.execute("UPDATE rides SET log_id = id, asked = (SELECT count(*) FROM joins WHERE ride_id = rides.id)")
    op.create_index("ix_rides_log_id", "rides", ["log_id"])
    with op.batch_alter_table("outbox", table_kwargs={"sqlite_autoincrement": True}) as outbox:
        outbox.add_column(_required("serial", sa.BigInteger(), "0"))
        outbox.add_column(_required("held", sa.Boolean(), "false"))
        outbox.add_column(sa.Column("rang", sa.DateTime()))
        outbox.drop_constraint("uq_outbox_ride_id_chat_id_topic", type_="unique")
        outbox.create_unique_constraint(
            "uq_outbox_ride_id_chat_id_topic_serial", ["ride_id", "chat_id", "topic", "serial"]
        )
    op.execute(
        "UPDATE outbox SET departs = (SELECT expires FROM rides WHERE id = ride_id) WHERE ride_id IS NOT NULL"
    )


def _extend_wishes() -> None:
    op.add_column("people", sa.Column("paused_from", sa.DateTime()))
    op.add_column("people", sa.Column("paused_until", sa.DateTime()))
    op.create_index("ix_people_paused_until", "people", ["paused_until"])
    op.add_column("subscriptions", sa.Column("holidays", sa.Boolean()))
    op.add_column("subscriptions", sa.Column("since", sa.DateTime()))
    op.add_column("subscriptions", sa.Column("until", sa.DateTime()))
    op.add_column("subscriptions", sa.Column("avoided", sa.LargeBinary()))
    op.add_column("subscriptions", sa.Column("seats", sa.Integer()))
    op.add_column("subscriptions", sa.Column("batch", sa.BigInteger()))
    op.add_column("subscriptions", sa.Column("stopped", sa.DateTime()))
    # A watch under way keeps its end, also if it is stopped and brought back.
    op.execute("UPDATE subscriptions SET until = expires WHERE active AND once_until IS NULL")


def _create_tables() -> None:
    op.create_table(
        "ride_events",
        sa.Column("log_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("position", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("group_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("thread_id", sa.BigInteger()),
        sa.Column("text", sa.LargeBinary()),
        sa.Column("origin", sa.LargeBinary()),
        sa.Column("destination", sa.LargeBinary()),
        sa.Column("earliest", sa.DateTime()),
        sa.Column("latest", sa.DateTime()),
        sa.Column("seats", sa.Integer()),
        sa.Column("found", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.BigInteger()),
        sa.Column("is_reply", sa.Boolean(), nullable=False),
        sa.Column("is_local", sa.Boolean(), nullable=False),
        sa.Column("is_dropped", sa.Boolean(), nullable=False),
        _required("version", sa.BigInteger(), "0"),
        sa.PrimaryKeyConstraint("log_id", "position", name="pk_ride_events"),
    )
    op.create_index("ix_ride_events_group_id_message_id", "ride_events", ["group_id", "message_id"])
    op.create_index("ix_ride_events_person_id", "ride_events", ["person_id"])
    op.create_table(
        "fares",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("ride_id", sa.BigInteger(), nullable=False),
        sa.Column("won", sa.BigInteger(), nullable=False),
        sa.Column("people", sa.Integer(), nullable=False),
        sa.Column("account", sa.LargeBinary()),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["ride_id"], ["rides.id"], name="fk_fares_ride_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_fares"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_fares_ride_id", "fares", ["ride_id"])


def _start_events() -> None:
    """A ride starts as one post that holds all its fields. Its other messages, joins and ending follow."""
    known = "FROM rides r JOIN groups g ON g.id = r.group_id"
    is_refused = """EXISTS (SELECT 1 FROM verdicts v
        WHERE v.chat_id = r.chat_id AND v.message_id = r.message_id AND NOT v.correction)"""
    # Their effects are in the post already. They are kept so that a reply to one still finds the ride.
    op.execute(
        f"""INSERT INTO ride_events ({_EVENT}, message_id, thread_id, text)
        SELECT r.id, row_number() OVER (PARTITION BY r.id ORDER BY m.message_id),
            CASE WHEN m.is_follow_up THEN 'SAID' ELSE 'OFFERED' END, r.posted, r.group_id, 0, false, false,
            {is_refused}, m.message_id, r.thread_id, m.text
        {known} JOIN ride_messages m ON m.ride_id = r.id
        WHERE r.poster_id IS NOT NULL AND m.chat_id = g.chat_id
            AND NOT (m.chat_id = r.chat_id AND m.message_id = r.message_id)"""
    )
    op.execute(
        f"""INSERT INTO ride_events
            ({_EVENT}, message_id, thread_id, text, origin, destination, earliest, latest, seats)
        SELECT r.id, {_POST}, 'OFFERED', r.posted, r.group_id, 0, false, false, {is_refused},
            CASE WHEN r.chat_id = g.chat_id THEN r.message_id ELSE -r.message_id END,
            r.thread_id, r.text, r.origin, r.destination, r.earliest, r.latest, nullif(r.seats, 0)
        {known} WHERE r.poster_id IS NOT NULL"""
    )
    op.execute(
        f"""INSERT INTO ride_events ({_EVENT}, person_id)
        SELECT r.id, {_JOINS} + row_number() OVER (PARTITION BY r.id ORDER BY j.joined, j.person_id),
            'ASKED', j.joined, r.group_id, 0, false, false, false, j.person_id
        {known} JOIN joins j ON j.ride_id = r.id WHERE r.poster_id IS NOT NULL"""
    )
    # An ending that an edit caused is tied to the post, so that another edit can take it back.
    op.execute(
        f"""INSERT INTO ride_events ({_EVENT}, message_id)
        SELECT r.id, {_ENDING}, CASE WHEN r.state = 'FULL' THEN 'CLOSED' ELSE r.state END,
            r.posted, r.group_id, 0, false, false, false,
            CASE WHEN r.closed_by_edit AND r.chat_id = g.chat_id THEN r.message_id END
        {known} WHERE r.poster_id IS NOT NULL AND r.state IN ('FULL', 'CANCELLED', 'WITHDRAWN')
            AND NOT (r.state = 'WITHDRAWN' AND {is_refused})"""
    )


def _queue_boards() -> None:
    """Each served group gets one new notice, which is its board and says what is now kept."""
    op.execute(
        """INSERT INTO outbox (chat_id, topic, urgency, departs, alongside, revision, pending, attempts)
        SELECT chat_id, 'BOARD', 1, CURRENT_TIMESTAMP, false, 0, true, 0
        FROM groups WHERE approved AND removed IS NULL"""
    )
