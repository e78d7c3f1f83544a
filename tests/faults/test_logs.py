import logging

import pytest

from bot.operations.logs import DiscreetFormatter

TOKEN = "7000000001:AAFx-secret_secret_secret_secret"


def formatted(logger, message, *values, error=None):
    details = (type(error), error, error.__traceback__) if error else None
    return DiscreetFormatter().format(
        logging.LogRecord(logger, logging.ERROR, "x.py", 7, message, values, details)
    )


@pytest.mark.parametrize("token", [TOKEN, TOKEN.replace(":", "%3A")])
def test_the_token_is_blanked(token):
    assert formatted("bot.telegram.gateway", "GET /bot%s/getMe", token) == "GET /bot<token>/getMe"


def test_a_traceback_says_where_and_what_kind_but_quotes_nothing():
    words = "6시 대전역"
    with pytest.raises(ValueError, match="대전역") as failure:
        int(words)

    line = formatted("bot.runtime", "Update 5 was skipped.", error=failure.value)

    assert "int(words)" in line
    assert line.endswith("ValueError")
    assert words not in line


def test_a_library_is_named_but_not_quoted():
    line = formatted("telegram.request", 'Can not load invalid JSON data: "%s"', "6시 대전역")

    assert line == "telegram.request reports a problem (x.py:7)."
