"""`taxipot demo` as a process: what it takes from its surroundings, what it leaves, and how it ends."""

import os
import signal
import subprocess
import sys

import pytest


@pytest.fixture
def demo(tmp_path):
    """Started amid a real bot's settings, with its standard input left open."""
    (tmp_path / "tmp").mkdir()
    (tmp_path / ".env").write_text("TAXIPOT_TIMEZONE=Nowhere\nTAXIPOT_MODEL=missing\n")
    environment = os.environ | {
        "TMPDIR": str(tmp_path / "tmp"),
        "TZ": "America/Los_Angeles",
        "TAXIPOT_OWNERS": "not a number",
        "TAXIPOT_DATA_DIR": str(tmp_path / "real"),
        "TAXIPOT_DATABASE_URL": f"sqlite:///{tmp_path / 'real.db'}",
        "ALL_PROXY": "nonsense://",
    }
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-c", "from bot.cli import main; main()", "demo"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, encoding="utf-8", **pipes) as process:
        yield process
        process.kill()


def assert_ends_cleanly(demo, folder):
    assert (demo.wait(60), demo.stderr.read()) == (0, "")
    assert sorted(path.name for path in folder.iterdir()) == [".env", "tmp"]
    assert not list(folder.glob("tmp/taxipot*"))


def test_piped_lines_are_obeyed_until_they_end(demo, tmp_path):
    demo.stdin.write("\ufeff:dm 하늘\r\n/split 9000 3")
    demo.stdin.close()
    screen = demo.stdout.read()
    assert "오늘 18:30" in screen and "3,000원" in screen and "\x1b" not in screen
    assert_ends_cleanly(demo, tmp_path)


def test_input_that_never_comes_is_not_waited_for(demo, tmp_path):
    assert "Your turn" in demo.stdout.read()
    assert_ends_cleanly(demo, tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Sends POSIX signals.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_while_it_waits_for_a_line(demo, tmp_path, stop):
    print("/split 9000 3", file=demo.stdin, flush=True)
    assert any("3,000" in line for line in demo.stdout)
    demo.send_signal(stop)
    assert_ends_cleanly(demo, tmp_path)
