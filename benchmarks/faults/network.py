"""The faults between the bot and the stand-in, and a record of every send that was tried."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from random import Random

from benchmarks.faults.traffic import SECRET, Key, key_of
from bot.demo.standin import Fault, Message, StandIn
from bot.demo.standin.protocol import Json

_ANYWHERE = {
    "429": Fault.flood(),
    "5xx before delivery": Fault.server_error(500),
    "5xx after delivery": Fault.server_error(502, delivered=True),
    "connection dropped before delivery": Fault.drop(),
    "connection dropped after delivery": Fault.drop(delivered=True),
    "garbled answer": Fault.garbage(f'{{"ok": true, "result": [{{"text": "{SECRET}', delivered=True),
}
_ON_SENDS = _ANYWHERE | {
    "timeout before delivery": Fault.hang(),
    "timeout after delivery": Fault.hang(delivered=True),
}
_ON_POLLS = {"409": Fault.conflict(), "silence": Fault.hang(1, delivered=True)} | _ANYWHERE
_FAULTS = {
    "sendMessage": _ON_SENDS,
    "editMessageText": _ON_SENDS,
    "getUpdates": _ON_POLLS,
    "getChatMember": _ANYWHERE,
    "getMe": _ANYWHERE,
}
CUT_SHORT = "process ended"


@dataclass
class Send:
    life: int
    doubt: str | None
    """Why the bot cannot know whether it arrived; None if it can."""
    is_refused: bool = False


class Network:
    def __init__(self, telegram: StandIn, random: Random, life: Callable[[], int]) -> None:
        self._random, self._life = random, life
        self._next_fault = {method: cycle(faults.items()) for method, faults in _FAULTS.items()}
        self._last_to: dict[int, Send] = {}
        self.fault_rate = 0.0
        self.injected: Counter[str] = Counter()
        self.sends: defaultdict[Key, list[Send]] = defaultdict(list)
        self.arrived: defaultdict[Key, list[Message]] = defaultdict(list)
        self.awaits_updates = False
        telegram.faults, telegram.on_message = self._intercept, self._note_arrival

    @property
    def has_tried_every_fault(self) -> bool:
        return self.injected.keys() >= (_ON_SENDS | _ON_POLLS).keys()

    def _intercept(self, method: str, parameters: Json) -> Fault | None:
        name, fault = None, None
        if method in _FAULTS and self._random.random() < self.fault_rate:
            name, fault = next(self._next_fault[method])
            self.injected[name] += 1
        if method == "getUpdates":
            self.awaits_updates = "offset" not in parameters
        elif method in ("sendMessage", "editMessageText"):
            self._note_writing(parameters, name, is_new=method == "sendMessage")
        return fault

    def _note_writing(self, parameters: Json, fault: str | None, *, is_new: bool) -> None:
        chat_id = parameters["chat_id"]
        # The bot records each answer before it writes to that chat again. So of a process's
        # undisturbed sends to a chat, only the last can have been left in doubt by its end.
        earlier = self._last_to.pop(chat_id, None)
        if earlier and earlier.life == self._life() and earlier.doubt == CUT_SHORT:
            earlier.doubt = None
        if is_new:
            is_answered = fault in (None, "429")
            doubt = CUT_SHORT if is_answered else fault
            send = self._last_to[chat_id] = Send(self._life(), doubt, is_refused=fault == "429")
            self.sends[key_of(chat_id, parameters["text"])].append(send)

    def _note_arrival(self, message: Message) -> None:
        if not message.edits:
            self.arrived[key_of(message.chat.id, message.text)].append(message)
