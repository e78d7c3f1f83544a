import io
import json
import os
import sys
from dataclasses import dataclass

import pytest

from bot.cli import main


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """The one line in which the command failed."""
        assert self.status == 1
        [line] = [line for line in self.err.splitlines() if not line.endswith("%")]
        return line


@pytest.fixture
def taxipot(capsys, monkeypatch, tmp_path):
    """Runs `taxipot ARGUMENTS` in an empty folder, with none of the developer's settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("TAXIPOT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TAXIPOT_DATA_DIR", str(tmp_path / "data"))

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["taxipot", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code, *capsys.readouterr())

    return run
