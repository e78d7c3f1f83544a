"""Short ways to read a request in a table."""

from bot.wording.subscriptions import describe
from ml.requests.asking import Said
from ml.requests.interpreting import interpret
from tests.times import WEDNESDAY_NOON, moment

FRIDAY_AT_FIVE = moment("3/12 17:00")


def meaning(text, now=FRIDAY_AT_FIVE, names=()):
    return interpret(Said(text, names), now)


def wish(text, now=WEDNESDAY_NOON):
    """The one wish that the text means, beyond doubt."""
    meant = meaning(text, now)
    assert meant.doubts == (), text
    [[only]] = meant.options
    return only


def told(text, names=()):
    """Each option as the rider is shown it, with " + " between its wishes."""
    options = meaning(text, names=names).options
    return [" + ".join(describe("ko", each, FRIDAY_AT_FIVE) for each in option) for option in options]
