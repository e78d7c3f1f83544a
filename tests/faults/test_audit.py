"""The fault run is only worth its audit, so the audit is shown faulty bots."""

from collections import Counter
from types import SimpleNamespace

import pytest

from benchmarks.faults.audit import Audit
from benchmarks.faults.network import CUT_SHORT, Send
from benchmarks.faults.traffic import BOARD, SECRET, Due

ALERT = (5, "ride_a")
ANSWERED, DROPPED = Send(1, None), Send(1, "dropped")


@pytest.mark.parametrize(
    ("sends", "texts", "ending", "violation"),
    [
        ([ANSWERED], ["🚕"], None, None),
        ([DROPPED, ANSWERED], ["🚕", "🚕"], None, None),
        ([Send(1, CUT_SHORT), Send(2, CUT_SHORT)], ["🚕", "🚕"], None, None),
        ([DROPPED, DROPPED], [], None, None),
        ([], [], "마감", None),
        ([DROPPED, Send(1, None, is_refused=True)], ["🚕"], "마감", None),
        ([], [], None, "lost"),
        ([ANSWERED, ANSWERED], ["🚕", "🚕"], None, "repeated"),
        ([DROPPED, DROPPED, ANSWERED], ["🚕"] * 3, None, "more than twice"),
        ([ANSWERED], ["🚕"], "마감", "is over"),
    ],
)
def test_only_what_the_guarantees_allow_passes(sends, texts, ending, violation):
    traffic = SimpleNamespace(to_send={ALERT: Due(since_life=1, ending=ending)})
    arrived = {ALERT: [SimpleNamespace(text=text) for text in texts]}
    audit = Audit()

    audit.check_deliveries(traffic, SimpleNamespace(sends={ALERT: sends}, arrived=arrived), 2)

    assert [violation in found for found in audit.violations] == ([True] if violation else [])


@pytest.mark.parametrize(("shown", "violations"), [("19:10", 0), ("19:00", 1), ("19:20", 1)])
def test_a_follow_up_must_count_exactly_once(shown, violations):
    traffic = SimpleNamespace(to_send={ALERT: Due(since_life=1, change="19:10")})
    network = SimpleNamespace(sends={ALERT: [ANSWERED]}, arrived={ALERT: [SimpleNamespace(text=shown)]})
    audit = Audit()

    audit.check_deliveries(traffic, network, 2)

    assert len(audit.violations) == violations


@pytest.mark.parametrize(
    ("send", "texts", "violations"),
    [
        (ANSWERED, ["1. 대전역\n2. 오송역\n…외 1건"], 0),
        (ANSWERED, ["1. 대전역\n2. 오송역"], 1),
        (ANSWERED, [], 1),
        (DROPPED, [], 0),
    ],
)
def test_a_board_must_count_its_groups_open_rides(send, texts, violations):
    boards = [SimpleNamespace(text=text, edits=1) for text in texts]
    network = SimpleNamespace(sends={(-1, BOARD): [send]}, arrived={(-1, BOARD): boards})
    audit = Audit()

    audit.check_boards(SimpleNamespace(open_rides=lambda: {-1: 3}), network, 2)

    assert len(audit.violations) == violations


def test_lost_and_doubled_updates_are_counted():
    audit = Audit()

    audit.check_updates(SimpleNamespace(to_apply=Counter("abc")), Counter("bcc"))

    assert (audit.updates_lost, audit.updates_doubled, len(audit.violations)) == (1, 1, 2)


@pytest.mark.parametrize("leak", [SECRET, "\\ube44\\ubc00", "%EB%B9%84%EB%B0%80", "bot1:hush"])
def test_a_leak_is_found_in_any_spelling(tmp_path, leak):
    (tmp_path / "taxipot.db-wal").write_bytes(b"\xff" + leak.encode())
    audit = Audit()

    audit.check_files([tmp_path], token="1:hush")

    assert len(audit.violations) == 1
