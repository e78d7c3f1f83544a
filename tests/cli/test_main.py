import subprocess
import sys
from importlib.metadata import version

import pytest

from bot.errors import TaxipotError
from db.errors import WrongKey
from ml.errors import ModelError


@pytest.fixture
def failing(taxipot, monkeypatch):
    def run(error):
        def load(name):
            raise error

        monkeypatch.setattr("ml.models.load", load)
        return taxipot("classify", "택시")

    return run


def test_version(taxipot):
    assert taxipot("--version").out == f"taxipot {version('taxipot')}\n"


@pytest.mark.parametrize("kind", [TaxipotError, WrongKey, ModelError])
def test_a_known_failure_is_one_line_on_standard_error(failing, kind):
    run = failing(kind("Do this\nnext."))
    assert (run.refusal, run.out) == ("Error: Do this↵next.", "")


def test_ctrl_c_ends_quietly(failing):
    run = failing(KeyboardInterrupt())
    assert (run.status, run.err.strip()) == (130, "")


def test_a_reader_that_leaves_early_causes_no_noise(tmp_path):
    (tmp_path / "a.txt").write_text("hello\n" * 20_000)
    command = [sys.executable, "-c", "from bot.cli import main; main()", "classify", "--model", "rules"]
    with subprocess.Popen(
        [*command, "--file", "a.txt"], cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert b"hello" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("redirection", "status", "said"),
    [
        ("<&-", 1, "Error: Cannot read standard input: it is closed.\n"),
        ("<a.csv >&-", 0, "Evaluating 100%\n"),
        ("<a.csv 2>&-", 0, ""),
    ],
)
def test_a_closed_stream_causes_no_traceback(tmp_path, redirection, status, said):
    (tmp_path / "a.csv").write_text("text,label\nhello,other\n")
    line = f'"$0" -c "from bot.cli import main; main()" evaluate - --model rules {redirection}'
    run = subprocess.run(["sh", "-c", line, sys.executable], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (status, said)


def test_help_imports_nothing_heavy():
    program = "import sys, bot.cli; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    heavy = {"aiohttp", "gensim", "matplotlib", "numpy", "pydantic", "sqlalchemy", "telegram", "torch"}
    assert heavy.isdisjoint(imported.stdout.split())
