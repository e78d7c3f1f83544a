"""Playing lines through the board, and scoring what it made of them."""

from dataclasses import replace
from datetime import timedelta
from itertools import count, islice

import pytest

from ml.conversation.playback import Entry, Labels, Line, Played, play
from ml.conversation.ride import State
from ml.conversation.scoring import Fault, score
from ml.types import Trip
from tests.conversation.room import POST, reader
from tests.times import moment, window

RIDE = Entry(1, State.OPEN, Trip(window("3/10 18:00"), "정문", "대전역", 2))
FULL = replace(RIDE, state=State.CLOSED)
LATER = replace(RIDE, trip=replace(RIDE.trip, depart=window("3/10 19:00")))


def line(number, text="", who="준", chat="a", **rest):
    sent = moment("3/10 16:00") + timedelta(minutes=number)
    return Line(chat=chat, id=number, who=who, sent=sent, text=text, **rest)


def test_each_chat_has_a_board_of_its_own_and_an_edit_replaces_its_message():
    lines = [
        line(1, POST),
        line(1, POST, chat="b"),
        line(2, "저요", "민아"),
        line(2, "마감", chat="b"),
        line(3, POST.replace("6시", "7시"), edits=1),
        line(4, "감사합니다"),
    ]
    found = [played.found for played in play(lines, reader("rules"))]
    assert found == [
        Labels((RIDE,)),
        Labels((RIDE,)),
        Labels(asks=1),
        Labels((FULL,)),
        Labels((LATER,)),
        Labels(),
    ]


def test_an_endless_chat_is_played_as_it_comes_and_its_rides_keep_counting():
    lines = (line(number, POST if number % 1440 == 1 else "ㅋㅋ") for number in count(1))
    played = islice(play(lines, reader("rules")), 3000)
    assert [entry.ride for one in played for entry in one.found.rides] == [1, 2, 3]


def scored(*rows):
    """Each row is a writer, the labels, and what was found."""
    return score(
        Played(line(number, who=who, labels=labels), found)
        for number, (who, labels, found) in enumerate(rows, 1)
    )


def test_the_figures_count_each_kind_of_error():
    scores = scored(
        ("준", Labels((RIDE,)), Labels((RIDE,))),
        ("민아", Labels(asks=1), Labels(asks=1)),
        ("준", Labels(), Labels((LATER,))),
        ("준", Labels(), Labels((RIDE,))),  # This change makes the ride truer.
        ("준", Labels((FULL,)), Labels()),
        ("솔", Labels(asks=1), Labels((replace(RIDE, ride=2),))),
    )
    assert scores.figures == pytest.approx(
        {
            "board true": 3 / 6,
            "changes followed": 0,
            "state changes followed": 0,
            "rides found": 2 / 3,
            "asks found": 2 / 3,
            "false changes": 100 / 6,
        }
    )
    assert scores.errors_by_kind == dict.fromkeys(
        [Fault.FALSE_RIDE, Fault.FALSE_CHANGE, Fault.MISSED_STATE, Fault.MISSED_ASK], 1
    )


def test_rides_are_paired_by_fit_and_not_by_number():
    labelled, made = (RIDE, replace(LATER, ride=2)), (LATER, replace(RIDE, ride=2))
    scores = scored(("준", Labels(labelled), Labels(made)), ("민아", Labels(asks=1), Labels(asks=2)))
    assert scores.errors == []
    assert scores.figures["board true"] == 1
