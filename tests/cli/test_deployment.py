"""The commands in the operator's guide, run as they are printed."""

import getpass
import os
import re
import shlex
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest

from db import people
from tests.cli.operating import query

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The guide's commands are for Linux.")


def guide_block(words):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/operating.md").read_text(), re.DOTALL)
    [block] = [block for block in blocks if words in block]
    return block


def shell(script, folder, **environment):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    environment |= {"PATH": path, "PYTHONPATH": str(ROOT)}
    return subprocess.check_output(["bash", "-ec", script], cwd=folder, env=environment, text=True)


def test_the_service_runs_as_the_operator_with_their_settings_and_data(tmp_path):
    (clone := tmp_path / "my clone").mkdir()
    print_unit = 'sudo() { [ "$1" != tee ] || cat; }\n'
    unit = ConfigParser()
    unit.read_string(shell(print_unit + guide_block("systemd"), clone, XDG_DATA_HOME="/srv/my data"))

    service = unit["Service"]
    assert (service["User"], service["WorkingDirectory"]) == (getpass.getuser(), str(clone))
    assert shlex.split(service["Environment"]) == ["XDG_DATA_HOME=/srv/my data"]
    assert shlex.split(service["ExecStart"]) == [str(clone / ".venv/bin/taxipot"), "run"]
    assert service["OOMPolicy"] == "continue"


def test_the_compose_commands_carry_the_key_and_a_backup_to_a_new_volume(taxipot, monkeypatch, tmp_path):
    query(lambda tx: people.add_owner(tx, 7))
    for name in ("home", "new"):
        (tmp_path / name).mkdir()
    (tmp_path / "new/secret.key").write_text("made by a first start on the new volume")
    # In place of a container: a shell with an empty /tmp of its own.
    docker = 'docker() { (cd "$(mktemp -d -p "$PWD")" && sh -c "${9#cd /tmp && }"); }\n'
    save, restore = guide_block("inside()").split("\n\n")
    script = f"{docker}{save}\nTAXIPOT_DATA_DIR={shlex.quote(str(tmp_path / 'new'))}\n"
    script += restore.replace("2027-03-12", "*")

    said = shell(script, tmp_path, HOME=str(tmp_path / "home"), TAXIPOT_DATA_DIR=str(tmp_path / "data"))

    assert "the key fits" in said
    assert [file.stat().st_mode & 0o077 for file in (tmp_path / "home").glob("taxipot*")] == [0, 0]
    monkeypatch.setenv("TAXIPOT_DATA_DIR", str(tmp_path / "new"))
    assert query(people.owner_ids) == {7}


def test_git_ignores_keys_databases_and_backups(tmp_path):
    private = ["secret.key", "docker/secret.key", "taxipot-2027-03-12.zip", "taxipot.db", "taxipot.db-wal"]
    (tmp_path / ".gitignore").write_text((ROOT / ".gitignore").read_text())
    assert shell(f"git init --quiet && git check-ignore {' '.join(private)}", tmp_path).split() == private
