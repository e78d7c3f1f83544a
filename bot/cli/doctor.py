"""`taxipot doctor`"""

import typer

from bot.cli.terminal import print_lines, printable

_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


def doctor() -> None:
    """Check the set-up, and say how to mend what is wrong. Safe while the bot runs."""
    import asyncio

    from bot.operations import logs
    from bot.operations.checks import Grade, examine
    from bot.settings import load_settings

    settings = load_settings()
    logs.configure()
    findings = asyncio.run(examine(settings))
    print_lines(
        f"{typer.style(f'{found.grade:<4}', fg=_COLOURS[found.grade])}  "
        f"{found.subject:<14}  {printable(found.words)}"
        for found in findings
    )
    if any(found.grade is Grade.FAIL for found in findings):
        raise typer.Exit(1)
