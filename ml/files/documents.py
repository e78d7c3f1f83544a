"""Values from one large JSON document, without holding it in memory."""

from collections.abc import Iterator
from typing import Any

import ijson

from ml.files import problems
from ml.files.source import MAX_LINE, Place, Source

_SLICE = 65_536
_DEEPEST = 100
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def stream_values(source: Source, *paths: str) -> Iterator[tuple[Place, str, Any]]:
    """The values at paths such as "messages[].id", in order, each with the line on which it ends."""
    steps: list[str] = []
    builder, path, depth, begun = None, "", 0, 0
    for line, offset, event, value in _events(source):
        if builder is None:
            if event == "map_key":
                steps[-1] = f".{value[:_DEEPEST]}"
            elif _NESTING.get(event, 0) < 0:
                steps.pop()
            elif (path := "".join(steps).removeprefix(".")) in paths:
                builder, begun = ijson.ObjectBuilder(), offset
            elif event in _NESTING:
                steps.append("[]" if event == "start_array" else "")
        if builder is not None:
            builder.event(event, value)
            depth += _NESTING.get(event, 0)
            if depth == 0:
                yield source.at(line), path, builder.value
                builder = None
            elif offset - begun > MAX_LINE:
                raise source.at(line).error(problems.LONG_VALUE, limit=MAX_LINE)
        if len(steps) + depth > _DEEPEST:
            raise source.at(line).error(problems.BROKEN_JSON)


def _events(source: Source) -> Iterator[tuple[int, int, str, Any]]:
    """ijson's events, each after its line and the number of characters read so far."""
    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found, use_float=True)
    line, offset, last_event = 1, 0, 0
    try:
        for piece in source.pieces():
            for start in range(0, len(piece), _SLICE):
                part = piece[start : start + _SLICE]
                parser.send(part.encode())
                offset += len(part)
                if found:
                    last_event = offset
                elif offset - last_event > MAX_LINE:  # The parser would gather a string of any length.
                    raise source.at(line).error(problems.LONG_VALUE, limit=MAX_LINE)
                for event, value in found:
                    yield line, offset, event, value
                found.clear()
            line += piece.endswith("\n")
        parser.close()
    except (ijson.JSONError, UnicodeError):
        raise source.at(line).error(problems.BROKEN_JSON) from None
