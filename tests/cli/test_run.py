"""`taxipot run` as a process of its own, against the stand-in."""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

import pytest

from db import people
from ml.models import SHIPPED
from ml.models import folder as model_folder
from tests.cli.operating import keep_a_model, query

PATIENCE = 120


@pytest.fixture
def database_url(tmp_path):
    """Starting a process is slow, so these tests keep to one engine."""
    return f"sqlite:///{tmp_path / 'taxipot.db'}"


@asynccontextmanager
async def running(**settings):
    process = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("taxipot"),
        "run",
        env=os.environ | {f"TAXIPOT_{name}": str(value) for name, value in settings.items()},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def refusal(**settings):
    async with running(**settings) as process:
        output, _ = await process.communicate()
    assert len(output.splitlines()) == 1, output.decode()
    assert process.returncode == 1
    assert b"hunter2" not in output
    assert os.environ["TAXIPOT_TOKEN"].encode() not in output
    return output.decode()


async def logged(process, words):
    """The next line with these words in it."""
    async for line in process.stdout:
        if words in line.decode():
            return line.decode()
    pytest.fail(f"The bot ended without saying {words!r}.")


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("TOKEN", "", "Get a token from @BotFather"),
        ("TOKEN", "7000000001:hunter2-is-not-the-token-of-this-bot", "Telegram refused TAXIPOT_TOKEN"),
        ("API_URL", "http://{dead}", "Check the network and TAXIPOT_API_URL"),
        ("DATA_DIR", f"{os.devnull}/data", "Set TAXIPOT_DATA_DIR"),
        ("DATABASE_URL", "hunter2", "TAXIPOT_DATABASE_URL must look like"),
        ("DATABASE_URL", "postgresql://me:hunter2@{dead}/db", "TAXIPOT_DATABASE_URL"),
        ("DATABASE_URL", "postgresql://me:hunter2@{dead}/db?nonsense=1", "TAXIPOT_DATABASE_URL"),
        ("SECRET_KEY", "hunter2 is not the key", "taxipot reset-key"),
        ("TIMEZONE", "Seoul", "such as Asia/Seoul"),
    ],
)
async def test_a_bad_setting_ends_in_one_line_of_advice(site, dead_address, setting, value, advice):
    query(people.owner_ids)
    assert advice in await refusal(**{setting: value.format(dead=dead_address)})


async def test_a_damaged_model_ends_in_one_line(site, tmp_path):
    (shutil.copytree(SHIPPED, tmp_path / "model") / "weights.safetensors").write_bytes(b"")
    assert "is damaged; copy it again" in await refusal(MODEL=tmp_path / "model")


async def test_a_damaged_retrained_model_points_to_rollback(site):
    (keep_a_model() / "model.json").write_text("{")
    assert "taxipot rollback" in await refusal()


async def test_a_model_with_no_taxi_class_ends_in_one_line(site, tmp_path):
    model_folder.write(tmp_path / "model", replace(model_folder.read(SHIPPED), labels=("0", "1")))
    assert "has no `taxi` class" in await refusal(MODEL=tmp_path / "model")


async def test_sigterm_stops_the_bot_cleanly_and_a_healthy_standby_takes_over(
    site, operate, monkeypatch, tmp_path
):
    async with running() as first:
        code = (await logged(first, "?start=")).split("=")[-1].strip()
        assert "?startgroup=" in await logged(first, "serves no group")
        key = (tmp_path / "data/secret.key").read_text()
        monkeypatch.setenv("TAXIPOT_DATA_DIR", str(tmp_path / "standby"))
        async with running(SECRET_KEY=key) as standby:
            await logged(standby, "Standing by")
            while (await operate("health")).status:
                await asyncio.sleep(0.05)

            first.terminate()
            last_words, _ = await first.communicate()
            assert first.returncode == 0
            assert [line.split()[-1] for line in last_words.splitlines()] == [b"Stopped."]

            site.owner.say(f"/start {code}")
            while not site.owner.inbox:
                await asyncio.sleep(0.05)
    assert "운영자" in site.owner.inbox[0].text
