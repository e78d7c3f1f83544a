"""The demo's story and controls, played in this process on scripted lines."""

import asyncio
import io
import re

import pytest
from rich.cells import cell_len
from rich.console import Console

from bot.cli.terminal import printable
from bot.demo.screen import Screen
from bot.demo.show import POSTS_TO_TRY, play
from bot.errors import TaxipotError

POST = "8시 정문에서 대전역 택시 같이 타실 분"


class Script:
    is_live = False

    def __init__(self, lines):
        self.lines = list(lines)

    async def read(self, prompt):
        if not self.lines:
            raise EOFError
        return self.lines.pop(0)


async def screen_after(*lines, width=80):
    output = io.StringIO()
    console = Console(file=output, width=width, force_terminal=False)
    await play(Screen(console, printable), Script(lines))
    return output.getvalue()


async def turn(*lines):
    """What follows the story."""
    return (await screen_after(*lines)).partition("Try posting")[2]


async def next_numbers():
    """Those of the first message after the story, and of the first button."""
    story = (await screen_after()).partition("Your turn")[0]
    return [max(map(int, re.findall(number, story))) + 1 for number in (r"(?m)^#(\d+)", r"\[(\d+)\]")]


def bubbles(screen, to):
    return [entry for entry in screen.split("\n\n") if re.match(rf"#\d+ +bot → {to} ", entry)]


async def test_the_story_shows_what_its_headings_say():
    story = await screen_after()
    _, wishes, chat, pieces, asks, agreed, full, other_ride, _ = re.split(r"(?m)^── .*\n", story)
    assert "대전역" in bubbles(wishes, "Mina")[0] and "18:00" in bubbles(wishes, "Alex")[0]
    assert "bot →" not in chat and chat.count("no one is alerted") == 2
    assert ["edited" in bubble for bubble in bubbles(pieces, "Mina")] == [False, True, True]
    assert "쪽문 → 대전역 · today 18:30" in bubbles(pieces, "Alex")[0]
    assert "쪽문 → 대전역 · 오늘 18:30 · 2자리" in bubbles(pieces, "group")[-1]
    assert "Alex, Mina" in bubbles(asks, "group")[-1]
    assert "Changed · 쪽문 → 대전역 · today 18:40" in bubbles(agreed, "Alex")[-1]
    assert "탑승 확정" in bubbles(full, "Mina")[-1] and "🔒 마감" in bubbles(full, "group")[-1]
    assert bubbles(other_ride, "Alex") and not bubbles(other_ride, "Mina")


async def test_every_suggested_post_alerts_someone():
    screen = await turn(
        *(line for name, post in enumerate(POSTS_TO_TRY) for line in (f":group {name}", post))
    )
    assert len(bubbles(screen, "Alex")) == len(POSTS_TO_TRY)


@pytest.mark.parametrize("width", [50, 200])
async def test_no_line_is_wider_than_the_terminal_or_80_columns(width):
    screen = await screen_after(POST + " 짐많음" * 30, ":dm " + "가" * 40, "/help", width=width)
    assert max(map(cell_len, screen.splitlines())) == min(width, 80)


async def test_edits_and_replies_reach_the_alerts():
    post, _ = await next_numbers()
    screen = await turn(POST, f":edit {post} {POST.replace('8시', '8시 반')}", f":reply #{post} 마감")
    posted, moved, closed = bubbles(screen, "Mina")
    assert "20:00" in posted and "20:30" in moved and "마감" in closed
    assert f"reply to #{post}" in screen


async def test_a_joiner_is_reminded_on_time_however_far_the_clock_is_moved():
    _, join = await next_numbers()
    screen = await turn(POST, str(join), ":wait 23:00", ":wait 120")
    assert "Mina taps" in screen
    assert re.search(r"Fri 19:45\n\n#\d+ +bot → Mina +┃ ⏰", screen)
    assert "🏁" in bubbles(screen, "Mina")[-1]
    assert "Sat 01:00" in screen


async def test_a_button_that_has_gone_can_still_be_pressed():
    assert re.search(r"Mina taps.*\n +💬 .*마감", await turn("6"))


async def test_a_new_name_joins_and_is_spoken_to_in_its_language():
    screen = await turn(":dm 하늘", "/subscribe", ":dm Ben", "/subscribe", ":group ben", POST)
    assert screen.count("joins") == 2
    assert "오늘 20:00" in bubbles(screen, "하늘")[-1]
    assert "today" in bubbles(screen, "Ben")[-1] and POST not in "".join(bubbles(screen, "Ben"))


async def test_a_long_session_is_not_taken_for_a_flood():
    answers = bubbles(await turn(":dm", *["/split 9000 3"] * 35), "You")
    assert ["3,000" in answer for answer in answers] == [True] * 35


async def test_the_owner_uploads_examples_and_hears_how_retraining_ended(tmp_path, monkeypatch):
    async def retrain(self, on_progress):
        await on_progress(0.5)
        await asyncio.sleep(0.3)  # It must end well after the command was answered.
        raise TaxipotError("The disk is full.")

    monkeypatch.setattr("bot.retraining.adoption.Adoption.retrain", retrain)
    path = tmp_path / "my examples.csv"
    path.write_text("text,label\n6시 노랑이 타실 분,taxi\n6시 치킨 드실 분,other\n", encoding="utf-8")
    answers = bubbles(await turn(":dm owner", f':upload "{path}"', "/retrain"), "Owner")
    assert "2" in answers[0] and "/retrain" in answers[0]
    assert "The disk is full." in "".join(answers)


async def test_peoples_text_stays_text():
    screen = await turn(":group [red]\x1b[2J", f"{POST} [/b]:taxi:<i>\x1b[31m", ":D")
    assert "\x1b" not in screen
    assert "[/b]:taxi:<i>�[31m" in bubbles(screen, "Alex")[0]
    assert "[red]�[2J" in bubbles(screen, "Alex")[0]
    assert re.search(r" :D\n", screen)


async def test_a_slip_gets_one_line_and_the_demo_goes_on():
    slips = {
        ":jump": "There is no :jump",
        "999": "There is no button 999",
        "0": "There is no button 0",
        ":reply 99 네": "There is no message #99",
        ":edit 마감": "Give a message's number",
        ":edit 2 마감": "That is the bot's message",
        ":wait": "Give minutes",
        ":wait 25:00": "Give minutes",
        ":wait 9999": "Give minutes",
        ":upload": "Name a file",
        ":upload .": ". is not a file",
        ":dm " + "a" * 65: "A name can be 64",
        "가" * 4097: "A message can be 4,096",
    }
    paragraphs = (await turn(*slips, POST)).split("\n\n")[1:]
    for complaint, start in zip(paragraphs, slips.values(), strict=False):
        assert complaint.startswith(start) and "\n" not in complaint
    assert POST in paragraphs[len(slips)]


async def test_nothing_is_read_after_quit():
    assert "#" not in await turn(":quit", POST)
