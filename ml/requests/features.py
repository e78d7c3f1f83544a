"""What the model sees of a request. Times and known places appear only as their kinds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from ml.requests import vocabulary
from ml.requests.words import Word

Items = TypeVar("Items", str, list[str])

_EDGE = Word(0, 0, "", "<edge>", "edge")
_REACH = 3
_OWN_WEIGHT = 3.0
"""A word such as 빼고 means the same in any company, so it counts for more than its neighbours."""


def of_request(words: Sequence[Word]) -> list[str]:
    shapes = ["^", *("<place>" if word.is_place else word.shape for word in words), "$"]
    # Letters too, across spaces, since Mecab cuts 알림꺼주셈 and 알림 꺼줘 differently.
    letters = "".join("#" if word.is_place else "@" if word.is_time else word.text for word in words)
    runs = (run for size in (2, 3, 4) for run in _runs(f"^{letters}$", size))
    return sorted(
        {
            "bias",
            f"about the bot={vocabulary.is_about_the_bot(' '.join(word.text for word in words))}",
            f"words={min(len(words), 24) // 3}",
            *(f"word={' '.join(run)}" for size in (1, 2, 3) for run in _runs(shapes, size)),
            *(f"letters={run}" for run in runs if not run.isascii()),
            *(f"stem={word.text[:5]}" for word in words if word.tag.startswith("SL")),
            *(f"time={word.text}" for word in words if word.is_time),
        }
    )


def of_words(words: Sequence[Word]) -> list[dict[str, float]]:
    return [_of_word(word, words[:index][::-1], words[index + 1 :]) for index, word in enumerate(words)]


def _of_word(word: Word, before: Sequence[Word], after: Sequence[Word]) -> dict[str, float]:
    (left, far_left, *_), (right, far_right, *_) = ([*side, _EDGE, _EDGE] for side in (before, after))
    joins = f"{left is not _EDGE and left.end == word.start:d}{word.end == right.start:d}"
    kind = "place" if word.is_place else word.tag
    features = [
        f"tag={word.tag}",
        f"joins={joins} {kind}",
        f"joined to={joins[0]} {left.tag}",
        f"joined by={joins[1]} {right.shape}",
        f"left={left.shape}",
        f"right={right.shape}",
        f"far left={far_left.shape}",
        f"far right={far_right.shape}",
        f"two left={far_left.shape} {left.shape}",
        f"two right={right.shape} {far_right.shape}",
        f"with left={left.shape} {word.shape}",
        f"with right={word.shape} {right.shape}",
        f"kind with left={left.shape} {kind}",
        f"kind with right={kind} {right.shape}",
        f"with left tag={left.tag} {word.shape}",
        f"with right tag={word.shape} {right.tag}",
        f"tags={left.tag} {kind} {right.tag}",
    ]
    if word.is_time:
        features.append(f"time={word.text}")
    elif not word.is_place:
        affix = 3 if word.text.isascii() else 1
        features += [f"first={word.text[:affix]}", f"last={word.text[-affix:]}", *_meanings(word.text)]
    for side, words in (("before", before), ("after", after)):
        place = next((each.shape for each in words if each.is_place), "none")
        features += [
            f"place {side}={place} {kind}",
            *(f"near {side}={each.shape}" for each in words[:_REACH]),
        ]
        if word.is_place:
            features += _of_place(word, side, words)
    return dict.fromkeys(features, 1.0) | {f"shape={word.shape}": 1.0 if word.is_place else _OWN_WEIGHT}


@lru_cache(maxsize=4096)
def _meanings(text: str) -> list[str]:
    means = {
        "hours": vocabulary.named_hours(text),
        "holidays": vocabulary.means_holidays(text),
        "a vehicle": vocabulary.hub_for(text),
    }
    return [f"means={meaning}" for meaning, does in means.items() if does]


def _of_place(word: Word, side: str, words: Sequence[Word]) -> list[str]:
    """What stands between it and the next place, and beyond that: "정문|이나| 쪽문|에서"."""
    others = [each for each in words if not each.is_time]
    cut = next((index for index, each in enumerate(others) if each.is_place), None)
    if cut is None:
        return [f"last {side}={word.shape}"]
    between = " ".join(each.shape for each in others[:cut])
    beyond = next((each.shape for each in others[cut + 1 :]), "")
    return [
        f"link {side}={between}",
        f"link {side}={word.shape} {between} {others[cut].shape}",
        f"link and beyond {side}={between} | {beyond}",
        f"beyond {side}={beyond}",
    ]


def _runs(items: Items, size: int) -> Iterator[Items]:
    return (items[start : start + size] for start in range(len(items) - size + 1))
