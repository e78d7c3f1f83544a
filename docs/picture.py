"""Draws docs/demo.svg: the group and a rider's chat as the demo's story leaves them.

python docs/picture.py
"""

import asyncio
import io
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from bot.demo import story
from bot.demo.screen import Screen
from bot.demo.stage import open_stage
from bot.demo.standin import Message

WIDTH, LINE, CELL, PAD = 420, 19, 7.2, 10
COLUMNS = int((WIDTH - 6 * PAD) / CELL)
STYLE = """
text { font: 13px "Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic", sans-serif; fill: #17212b }
.chat { fill: #dfe8ef } .person { fill: #fff } .bot { fill: #fff6d6 }
.title, .writer { font-weight: bold } .writer, .buttons { fill: #1f6fb2 }
"""


def rows_of(message: Message) -> list[tuple[str, str]]:
    """Each line of the bubble, with its class."""
    is_board = message in message.chat.pinned
    text = message.text.partition("\n\n")[0] if is_board else message.text
    writer = message.envelope["from"]["first_name"] + (" · 📌 pinned, edited in place" if is_board else "")
    buttons = "  ".join(f"[{button.label}]" for button in message.buttons)
    parts = [("writer", writer), ("", text), ("buttons", buttons)]
    return [
        (kind, line.plain.rstrip())
        for kind, words in parts
        if words
        for line in Text(words).wrap(Console(), COLUMNS)
    ]


def chat(title: str, messages: Iterable[Message]) -> tuple[Markup, int]:
    """The drawing, and its height."""
    drawn, top = Markup('<text class="title" x="{}" y="24">{}</text>').format(2 * PAD, title), 38
    for message in messages:
        rows = rows_of(message)
        width, height = max(cell_len(line) for _, line in rows) * CELL + 3 * PAD, len(rows) * LINE + PAD
        drawn += Markup('\n<rect class="{}" x="{}" y="{}" width="{:.0f}" height="{}" rx="9"/>').format(
            "bot" if message.from_bot else "person", PAD, top, width, height
        )
        for number, (kind, line) in enumerate(rows, 1):
            drawn += Markup('<text class="{}" x="{}" y="{}">{}</text>').format(
                kind, 2 * PAD, top + number * LINE, line
            )
        top += height + 6
    return drawn, top + PAD


async def main() -> None:
    async with open_stage(Screen(Console(file=io.StringIO()), str)) as stage:
        await story.tell(stage, pause=0)
        in_group = [message for message in stage.group.messages.values() if message.text]
        chats = [
            chat("The group", in_group),
            chat("Alex and the bot", stage.person("Alex").messages.values()),
        ]
    height = max(own for _, own in chats)
    panel = Markup('<g transform="translate({})"><rect class="chat" width="{}" height="{}" rx="12"/>{}</g>\n')
    panels = Markup().join(
        panel.format(n * (WIDTH + PAD), WIDTH, height, drawn) for n, (drawn, _) in enumerate(chats)
    )
    svg = Markup('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}"><style>{}</style>\n{}</svg>\n')
    Path(__file__).with_name("demo.svg").write_text(
        svg.format(2 * WIDTH + PAD, height, STYLE, panels), encoding="utf-8"
    )


if __name__ == "__main__":
    asyncio.run(main())
