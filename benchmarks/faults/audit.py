"""What happened, against what should have."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from benchmarks.faults.network import CUT_SHORT, Network, Send
from benchmarks.faults.traffic import BOARD, DESTINATIONS, NEWS, REPLY, SECRET, Due, Traffic
from bot.demo.standin import Message

_UNSEEN = "process ended before the request left"
_SIGNS_OF_A_BUG = ("Traceback", 'File "', "crashed", "Telegram refused TAXIPOT")


@dataclass
class Deliveries:
    due: int = 0
    repeated: Counter[str] = field(default_factory=Counter)
    """By cause, as is `lost`."""
    lost: Counter[str] = field(default_factory=Counter)


@dataclass
class Audit:
    updates_lost: int = 0
    updates_doubled: int = 0
    alerts: Deliveries = field(default_factory=Deliveries)
    replies: Deliveries = field(default_factory=Deliveries)
    news: Deliveries = field(default_factory=Deliveries)
    """Introductions, and what askers are told."""
    edits_checked: int = 0
    boards_checked: int = 0
    violations: list[str] = field(default_factory=list)
    """Whatever the guarantees do not allow."""

    def check_updates(self, traffic: Traffic, applied: Counter[tuple[int, int]]) -> None:
        for key, expected in traffic.to_apply.items():
            self.updates_lost += applied[key] < expected
            self.updates_doubled += applied[key] > expected
            if applied[key] != expected:
                self.violations.append(f"message {key} was applied {applied[key]} times")

    def check_deliveries(self, traffic: Traffic, network: Network, last_life: int) -> None:
        for key, due in traffic.to_send.items():
            is_news = key[1] in NEWS or key[0] < 0
            deliveries = self.replies if key[1] == REPLY else self.news if is_news else self.alerts
            if fault := self._check_one(deliveries, due, network.sends[key], network.arrived[key], last_life):
                self.violations.append(f"{key} {fault}: {network.sends[key]}")
        for key in network.sends.keys() - traffic.to_send.keys():
            if key[1] not in (REPLY, BOARD):
                self.violations.append(f"{key} was never asked for")

    def _check_one(
        self,
        deliveries: Deliveries,
        due: Due,
        sends: Sequence[Send],
        arrived: Sequence[Message],
        last_life: int,
    ) -> str | None:
        doubts = _doubts(sends, last_life)
        deliveries.due += bool(arrived) or not due.ending
        if len(arrived) > 2 or sum(doubt != CUT_SHORT for doubt in doubts) > 2:
            return "was sent more than twice"
        if len(arrived) == 2:
            if not _doubts(sends[:-1], last_life):
                return "was repeated without cause"
            deliveries.repeated[doubts[0]] += 1
        if not arrived and not due.ending:
            # A send is counted just before it leaves, so a kill between the two uses one up unseen.
            if len(doubts) == 1 and due.since_life < last_life:
                doubts.append(_UNSEEN)
            if len(doubts) < 2:
                return "was lost without cause"
            deliveries.lost[" + ".join(sorted(doubts[:2]))] += 1
        if arrived and (words := due.ending or due.change) and not _doubts(_last_taken(sends), last_life):
            self.edits_checked += 1
            if words not in arrived[-1].text:
                return f"does not show that the ride is {'over' if due.ending else 'changed'}"
        return None

    def check_boards(self, traffic: Traffic, network: Network, last_life: int) -> None:
        for chat_id, open_rides in traffic.open_rides().items():
            boards = network.arrived[chat_id, BOARD]
            doubts = _doubts(_last_taken(network.sends[chat_id, BOARD]), last_life)
            # Of a send whose answer was lost, the bot has no id to edit.
            if doubts and not (doubts == [CUT_SHORT] and boards and boards[-1].edits):
                continue
            self.boards_checked += 1
            if (counted := _rides_on(boards[-1]) if boards else None) != open_rides:
                self.violations.append(f"the board of {chat_id} counts {counted} rides, not {open_rides}")

    def check_log(self, log: Sequence[str], token: str) -> None:
        self.violations += [f"log: {line}" for line in log if any(sign in line for sign in _SIGNS_OF_A_BUG)]
        self._check_secrecy("the log", "\n".join(log).encode(), token)

    def check_files(self, folders: Iterable[Path], token: str) -> None:
        for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
            self._check_secrecy(path.name, path.read_bytes(), token)

    def _check_secrecy(self, place: str, content: bytes, token: str) -> None:
        for secret in (token.partition(":")[2], SECRET, *DESTINATIONS):
            if any(form.encode() in content for form in (secret, quote(secret), json.dumps(secret)[1:-1])):
                self.violations.append(f"{place} holds {secret}")


def _rides_on(board: Message) -> int:
    listed = re.findall(r"^\d+\. ", board.text, re.MULTILINE)
    return len(listed) + sum(map(int, re.findall(r"외 (\d+)건", board.text)))


def _last_taken(sends: Sequence[Send]) -> list[Send]:
    """The send that the last copy may have come from. A refused one left no copy."""
    return [send for send in sends if not send.is_refused][-1:]


def _doubts(sends: Sequence[Send], last_life: int) -> list[str]:
    """The last process was never cut short."""
    return [send.doubt for send in sends if send.doubt and (send.doubt, send.life) != (CUT_SHORT, last_life)]
