"""Training the follower, and what serving it needs."""

import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from ml.conversation.followers import SHIPPED
from ml.conversation.learnt.follower import LearntFollower
from ml.conversation.learnt.training import fitting
from ml.conversation.learnt.training.placeholders import Placeholders, Unfit
from ml.conversation.learnt.training.trainable import Settings
from ml.conversation.learnt.training.training_set import Material
from ml.conversation.playback import play
from ml.conversation.scoring import score
from ml.models import folder
from ml.types import Trip
from tests.conversation.room import reader
from tests.times import moment, window


@pytest.fixture(scope="module")
def material():
    return Material.shipped()


def test_training_is_seeded_and_a_saved_follower_has_learnt_its_conversations(material, tmp_path):
    few = replace(
        material,
        conversations=material.conversations[::560],
        examples=material.examples[::400],
        everyday=material.everyday[:300],
    )
    settings = Settings(symbols=2000, epochs=40, rare_dropout=0.1)
    dataset = fitting.prepare(few, reader(), settings, lambda *_: None)
    once, again = (fitting.fit(dataset, replace(settings, epochs=1), lambda *_: None) for _ in range(2))
    assert once.version == again.version
    folder.write(tmp_path, fitting.fit(dataset, settings, lambda *_: None))
    lines = [line for conversation in few.conversations for line in conversation]
    figures = score(play(lines, reader(), LearntFollower(folder.read(tmp_path)))).figures
    assert figures["asks found"] > 0.7
    assert figures["changes followed"] > 0.5


def test_every_template_can_be_filled(material):
    lists = {**material.templates.lists, "places": ["희망관"]}
    there, back = (
        Trip(window("3/10 18:00"), "정문", "대전역", 3),
        Trip(window("3/10 21:00"), "대전역", "정문"),
    )
    phrases = [phrase for template in material.templates.templates for phrase in template.phrases]

    def filled(phrase):
        for trip, seed in product((there, Trip()), range(5)):
            try:
                return Placeholders(trip, moment("3/10 17:30"), Random(seed), lists, True, back).fill(phrase)
            except Unfit:
                continue
        return "{"

    unfit = [
        phrase
        for phrase in phrases + [line for lines in lists.values() for line in lines]
        if "{" in filled(phrase)
    ]
    assert unfit == []


def test_the_shipped_follower_is_small_and_serves_without_the_training_libraries():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 5_000_000
    script = (
        "import sys; from tests.conversation.room import POST, Room; room = Room(); room.say(POST);"
        "room.say('7시로 미룰게요'); print(len(room.rides), {'torch', 'sklearn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1 set()\n"
