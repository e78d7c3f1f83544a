"""The network in torch."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.conversation.learnt.candidates import SORT_OF_FIELD
from ml.conversation.learnt.facts import FROM_READER, Role
from ml.conversation.learnt.inputs import UNKNOWN, Vocabulary
from ml.conversation.learnt.network import REACHES, Act, Bags

_ATTENTION_HEADS = 3
_STRETCH = 5
_FEWEST_KNOWN = 200


@dataclass(frozen=True)
class Settings:
    symbols: int = 32_000
    unit_width: int = 64
    text_width: int = 128
    link_width: int = 64
    target_width: int = 128
    candidate_width: int = 64
    epochs: int = 16
    learning_rate: float = 0.004
    dropout: float = 0.15
    symbol_dropout: float = 0.15
    rare_dropout: float = 0.6
    """The share of stretches of text that lose rare symbols."""
    fact_dropout: float = 0.05
    reader_dropout: float = 0.3
    """The share of batches that are learnt without the reader's help."""
    seed: int = 0


class Network(nn.ModuleDict):
    library: Any = torch

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        unit, text, link = settings.unit_width, settings.text_width, settings.link_width
        target, candidate = settings.target_width, settings.candidate_width
        tables = {"symbols": unit, "target_facts": target, "link_facts": link, "candidate_facts": candidate}
        layers = {
            **{f"convolution{depth}": (3 * unit, unit) for depth in range(len(REACHES))},
            "summary": (unit, text),
            "matters": (text, 1),
            "turn": (text, target),
            "names": (2 * unit, target),
            "slot": (text, link),
            "query": (target, link),
            "link": (link, link),
            "attention": (link, _ATTENTION_HEADS),
            "context": (_ATTENTION_HEADS * link, target),
            "compare": (2 * target, target),
            "acts": (target, len(Act)),
            "direct_acts": (target, len(Act)),
            "direct_fields": (candidate, len(SORT_OF_FIELD)),
            "edges": (3 * unit, candidate),
            "source": (link, candidate),
            "target": (target, candidate),
            "candidate": (candidate, candidate),
            "fields": (candidate, len(SORT_OF_FIELD)),
        }
        super().__init__({name: nn.Linear(*sizes) for name, sizes in layers.items()})
        for name, width in tables.items():
            self[name] = table = nn.EmbeddingBag(
                vocabulary.rows(name), width, mode="sum", padding_idx=UNKNOWN
            )
            with torch.no_grad():
                table.weight *= 0.05
        self.settings = settings
        self.hides_reader = False
        self._is_readers = {
            name: torch.tensor([False, *(fact.startswith(FROM_READER) for fact in facts)] * len(Role))
            for name, facts in vocabulary.lists.items()
        }

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        return self[name](inputs)  # type: ignore[no-any-return]

    def units(self, ids: Tensor) -> Tensor:
        if self.training:
            # Symbols are numbered by frequency. Some stretches lose all their rarer ones, as new words would.
            stretches = len(ids) // _STRETCH + 1
            known = _FEWEST_KNOWN * (self.settings.symbols / _FEWEST_KNOWN) ** torch.rand(stretches).div(
                self.settings.rare_dropout
            )
            ids = ids * (ids <= known.repeat_interleave(_STRETCH)[: len(ids), None])
        return self["symbols"](self._hide(ids, self.settings.symbol_dropout))  # type: ignore[no-any-return]

    def bags(self, name: str, bags: Bags) -> Tensor:
        ids = self._hide(bags.ids, self.settings.fact_dropout)
        return self[name](ids * ~self._is_readers[name][ids] if self.hides_reader else ids, bags.starts)  # type: ignore[no-any-return]

    def take(self, rows: Tensor, numbers: Tensor) -> Tensor:
        return rows.index_select(0, numbers.flatten()).reshape(*numbers.shape, rows.shape[1])

    def maximum(self, rows: Tensor, starts: Tensor) -> Tensor:
        return functional.embedding_bag(torch.arange(len(rows)), rows, starts, mode="max")

    def activate(self, states: Tensor) -> Tensor:
        states = states.relu()
        if not self.training:
            return states
        # The rows share a few masks, since drawing one for each is slow on a CPU.
        masks = functional.dropout(
            torch.ones(64, states.shape[-1], dtype=states.dtype), self.settings.dropout
        )
        return states * masks[torch.randint(len(masks), states.shape[:-1])]

    def _hide(self, ids: Tensor, share: float) -> Tensor:
        return ids * (torch.rand(ids.shape) >= share) if self.training else ids
