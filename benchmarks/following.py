"""How well and how fast the follower follows, beside the plain words and a fine-tuned MiniLM.

pip install -e '.[bench]'
python -m benchmarks.following [--unseen-everyday test.txt]... [--peer-lessons 12000 --everyday train.txt...]
"""

import gc
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path
from random import Random

import typer

from benchmarks.speed.tables import Row, duration, markdown
from ml import corpus, models
from ml.conversation.board import Board
from ml.conversation.followers import SHIPPED, follower_for
from ml.conversation.learnt.facts import View
from ml.conversation.learnt.wording import Wording
from ml.conversation.plain import PlainFollower
from ml.conversation.playback import Chat, Line, play
from ml.conversation.scene import Follower
from ml.conversation.scoring import score
from ml.conversation.turns import Turn
from ml.files import read_texts
from ml.files.conversations import read_conversations
from ml.files.source import DEFAULT_ZONE
from ml.models import folder
from ml.types import Message, Model

DATA = Path(__file__).parent / "data"
POSTS = ("6시 반 정문에서 대전역 택시 같이 타실 분 2명 구해요", "대전역 택시 같이 타실 분")
"""A whole ride, and one that still lacks its time and origin."""
POSTED = datetime(2027, 3, 12, 17, tzinfo=DEFAULT_ZONE)
TIMED_TURNS = 300


def everyday_changes(lines: Sequence[str], post: str, reader: Model, follower: Follower) -> float:
    """Of 1,000 lines, how many change the ride when its poster says them a minute after the post."""
    first = Turn(chat=0, id=1, writer=1, text=post, sent=POSTED)
    posted = Board(reader, follower)
    [ride] = posted.hear(first, reader.read([first.message])[0]).rides.values()
    turns = [replace(first, id=2, text=line, sent=POSTED + timedelta(minutes=1)) for line in lines]
    changes = 0
    for turn, reading in zip(turns, reader.read([turn.message for turn in turns]), strict=True):
        board = Board(reader, follower, posted.recent.copy(), [ride])
        after = board.hear(turn, reading).rides.get(ride.id, ride)
        changes += (after.state, after.trip) != (ride.state, ride.trip)
    return 1000 * changes / len(lines)


def rows(everyday: Path | None) -> Iterator[Row]:
    """One turn's processor time, after the reader has given its verdict."""
    import torch

    from benchmarks.follower_peer import MiniLM, Question

    torch.set_num_threads(1)
    reader, peer = models.load(), MiniLM()  # Tuning would not change its speed.
    gc.freeze()  # As the bot does. Or collections that walk the peer's libraries count against the follower.
    small_talk = Random(0).sample(
        list(read_texts(everyday)) if everyday else corpus.everyday_lines(), TIMED_TURNS
    )
    texts = [POSTS[0], "내일 9시 기숙사에서 터미널 택시 타실 분", *small_talk]
    chat = [
        Line(chat="", id=number, who=str(number % 5), sent=POSTED + timedelta(seconds=10 * number), text=text)
        for number, text in enumerate(texts, 1)
    ]
    about_rides = list(read_conversations(DATA / "dev-conversations.jsonl"))
    for name, lines in (("talk about rides", about_rides), ("everyday chat", chat)):
        seconds, views = zip(*_timed_turns(lines, reader), strict=True)
        questions = [Question.of(view) for view in views]
        started = time.process_time()
        with torch.inference_mode():
            for question in questions:
                peer([question])
        ours, theirs = sum(seconds) / len(seconds), (time.process_time() - started) / len(questions)
        yield Row(
            f"following one turn of {name}, with two rides live",
            duration(ours),
            f"MiniLM with the same context, {duration(theirs)}",
            f"{theirs / ours:.0f}× as fast",
            "≥ 20×",
            theirs / ours >= 20,
        )


def _timed_turns(lines: Sequence[Line], reader: Model) -> Iterator[tuple[float, View]]:
    for _, conversation in groupby(lines, key=lambda line: line.chat):
        chat = Chat(reader, follower_for(reader))
        for line in conversation:
            turn, [reading] = chat.turn(line), reader.read([Message(line.text, line.sent)])
            scene = chat.board.scene(turn, reading)
            started = time.process_time()
            chat.board.hear(turn, reading)
            seconds = time.process_time() - started
            if len(scene.rides) == 2:
                yield seconds, View(scene, lambda turn: Wording(turn.text))


def main(
    test: Path = DATA / "test-conversations.jsonl",
    unseen_everyday: list[Path] | None = None,
    everyday: list[Path] | None = None,
    peer_lessons: int = 0,
    speed: bool = False,
) -> None:
    reader, rules = models.load(), models.load("rules")
    contenders = {"the follower": (reader, follower_for(reader)), "rules": (rules, PlainFollower())}
    if peer_lessons:
        from benchmarks import follower_peer
        from ml.conversation.learnt.training.training_set import Material

        material = Material.shipped([line for path in everyday or () for line in read_texts(path)])
        peer = follower_peer.fine_tune(material, reader, peer_lessons)
        contenders["fine-tuned MiniLM"] = (reader, follower_peer.PeerFollower(folder.read(SHIPPED), peer))
    lines = list(read_conversations(test))
    for name, (its_reader, follower) in contenders.items():
        scores = score(play(lines, its_reader, follower))
        print(f"{name}, on {scores.conversations} conversations of {scores.messages:,} messages:")
        print("".join(f"  {figure}: {value:.3f}\n" for figure, value in scores.figures.items()), end="")
        # MiniLM would take a quarter of an hour over them.
        for path in (unseen_everyday or ()) if name != "fine-tuned MiniLM" else ():
            whole, partial = (
                everyday_changes(list(read_texts(path)), post, its_reader, follower) for post in POSTS
            )
            print(f"  per 1,000 lines of {path.name}: {whole:.1f} (whole ride), {partial:.1f} (partial)")
    if speed:
        print(markdown(list(rows(everyday[0] if everyday else None))))


if __name__ == "__main__":
    typer.run(main)
