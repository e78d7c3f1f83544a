"""The demo's look: who writes to whom in the margin, and the message beside it.

Nothing is framed on the right, for terminals disagree on how wide an emoji is.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from bot.demo.bubbles import Line

_WIDEST, _NARROWEST = 80, 40
_NUMBER, _ROUTE = 4, 14
_MARGIN = _NUMBER + _ROUTE + 1
_COLOURS = ("yellow", "magenta", "cyan", "green", "bright_red", "bright_blue")


class Screen:
    """Takes no markup, so that what people write is only ever text."""

    def __init__(self, console: Console, printable: Callable[[str], str]) -> None:
        self.console = console
        self.printable = printable
        self._colours = {"bot": "default", "group": "default"}

    def title(self, name: str, *paragraphs: str) -> None:
        self.console.line()
        self.console.print(Text.assemble((f" {name} ", "bold black on yellow")))
        for paragraph in paragraphs:
            self.paragraph(paragraph)

    def heading(self, words: str, now: datetime) -> None:
        clock = f" {now:%a %H:%M}"
        start = Text.assemble(("── ", "dim"), (f"{words} ", "bold"))
        start.truncate(self._width - len(clock), overflow="ellipsis")
        rule = "─" * (self._width - start.cell_len - len(clock))
        self._print(Text(), start.append(rule + clock, "dim"))

    def speech(self, number: int, sender: str, to: str, lines: Iterable[Line], *, tag: str = "") -> None:
        """A person's message."""
        self._entry(number, self._route(sender, to), tag, self._body(lines), Text("  "))

    def bubble(
        self, number: int, to: str, lines: Iterable[Line], keys: Sequence[tuple[int | None, str]], tag: str
    ) -> None:
        """The bot's message. A key without a number is a link."""
        body = [*self._body(lines), *self._keyboard(keys)]
        self._entry(number, self._route("bot", to), tag, body, Text("┃ ", self._colour(to)))

    def deed(self, person: str, verb: str, what: str) -> None:
        doer = Text.assemble(self._name(person), (f" {verb}", "dim"))
        self._entry(None, doer, "", self._wrap(Text(self.printable(what))), Text("  "))

    def aside(self, words: str, style: str = "dim italic") -> None:
        """A gloss or a remark, under what it is about."""
        lines = self._wrap(Text(self.printable(words), style))
        self._print(*(Text(" " * (_MARGIN + 2)) + line for line in lines))

    def paragraph(self, words: str, style: str = "") -> None:
        self._print(Text(), *self._wrap(Text(self.printable(words), style), margin=0))

    def glossary(self, entries: Iterable[tuple[str, str]]) -> None:
        self.console.line()
        for term, meaning in entries:
            for left, right in zip_longest([term], self._wrap(Text(meaning)), fillvalue=""):
                self._print(Text.assemble((f"  {left:{_MARGIN}}", "bold cyan"), right))

    @property
    def _width(self) -> int:
        return max(min(self.console.width, _WIDEST), _NARROWEST)

    def _entry(self, number: int | None, route: Text, tag: str, body: list[Text], bar: Text) -> None:
        self.console.line()
        margins = [
            Text.assemble((f"#{number}".ljust(_NUMBER) if number else " " * _NUMBER, "dim"), " ", route)
        ]
        if tag:
            margins.append(Text(" " * (_NUMBER + 1) + tag, "dim italic"))
        for margin, line in zip_longest(margins, body):
            row = margin or Text()
            row.truncate(_MARGIN - 1, overflow="ellipsis", pad=True)
            self._print(Text.assemble(row, " ", *([] if line is None else [bar, line])))

    def _body(self, lines: Iterable[Line]) -> list[Text]:
        rows = []
        for line in lines:
            bar = Text("│ " if line.quoted else "", "dim")
            rows += [Text.assemble(bar, row) for row in self._wrap(line.text, _MARGIN + 2 + len(bar))]
        return rows

    def _keyboard(self, keys: Sequence[tuple[int | None, str]]) -> list[Text]:
        rows: list[Text] = []
        for number, label in keys:
            mark = (f"[{number}]", "bold") if number else "↗"
            key = Text.assemble(mark, " ", self.printable(label), style="bright_blue" if number else "dim")
            if rows and rows[-1].cell_len + 2 + key.cell_len <= self._width - _MARGIN - 2:
                rows[-1] = Text.assemble(rows[-1], "  ", key)
            else:
                rows += self._wrap(key)
        return rows

    def _route(self, sender: str, to: str) -> Text:
        return Text.assemble(self._name(sender), (" → ", "dim"), self._name(to))

    def _name(self, name: str) -> Text:
        colour = self._colour(name)
        return Text(self.printable(name), "" if colour == "default" else f"bold {colour}")

    def _colour(self, name: str) -> str:
        return self._colours.setdefault(name, _COLOURS[len(self._colours) % len(_COLOURS)])

    def _wrap(self, text: Text, margin: int = _MARGIN + 2) -> list[Text]:
        return list(text.wrap(self.console, self._width - margin))

    def _print(self, *rows: Text) -> None:
        for row in rows:
            row.rstrip()
            self.console.print(row, soft_wrap=True)
