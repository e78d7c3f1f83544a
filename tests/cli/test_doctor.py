import os
import re

import pytest

from bot.operations import heartbeat
from bot.settings import load_settings
from db import people
from tests.cli.operating import POST, keep_a_model, query


def failures(run):
    """What failed, by subject."""
    failed = dict(re.findall(r"^FAIL  (.+?)  +(.+)$", run.out, re.MULTILINE))
    assert (run.status, run.err) == (1 if failed else 0, "")
    return failed


async def test_the_owner_link_printed_before_the_first_start_works(site, operate):
    run = await operate("doctor")
    assert failures(run) == {}
    assert set(site.telegram.calls) == {"getMe", "getWebhookInfo"}
    assert "https://t.me/taxipot_bot?startgroup=added&admin=" in run.out
    [code] = re.findall(r"https://t.me/taxipot_bot\?start=(\S+)", run.out)

    await site.start(owners=set())
    assert "운영자" in (await site.ask(site.owner, f"/start {code}")).text
    assert "?start=" not in (await operate("doctor")).out


async def test_a_running_bot_is_found_healthy_and_left_undisturbed(site, operate):
    await site.open()
    rider = await site.rider()
    run = await operate("doctor")
    assert failures(run) == {}
    assert "택시방: served." in run.out
    assert "Alive" in run.out
    await site.post(POST)
    assert len(rider.inbox) == 1


async def test_a_group_where_privacy_mode_blinds_the_bot_is_named(site, operate):
    site.telegram.privacy_mode = True
    await site.open()
    site.telegram.group("깜깜한 \x1b[2J방", admins=[site.owner]).add_bot(by=site.owner, admin=False)
    await site.settle()
    assert failures(await operate("doctor")) == {
        "group": "깜깜한 �[2J방: privacy mode hides its posts. Make the bot an admin there."
    }


async def test_a_bot_that_may_not_write_is_noticed_before_it_has_tried(site, operate):
    await site.open()
    await site.stop()
    site.group.mute_bot(by=site.admin)
    assert failures(await operate("doctor")) == {
        "group": "택시방: the bot may not write there. Make it an admin."
    }


async def test_a_closed_topic_fails_with_telegrams_reason_until_it_is_reopened(site, operate):
    await site.open()
    forum = site.telegram.group("포럼", admins=[site.owner], forum=True)
    forum.close_topic(None)
    await site.serve(forum)
    assert (
        "포럼: Telegram refuses the bot's messages (Topic_closed)"
        in failures(await operate("doctor"))["group"]
    )

    forum.reopen_topic(None)
    await site.wait(minutes=2)
    assert failures(await operate("doctor")) == {}


async def test_a_webhook_is_reported_but_neither_shown_nor_removed(site, operate):
    site.telegram.webhook = webhook = f"https://hooks.example/{site.telegram.token}"
    run = await operate("doctor")
    assert list(failures(run)) == ["webhook"]
    assert site.telegram.token not in run.out
    assert site.telegram.webhook == webhook


@pytest.mark.parametrize(
    ("setting", "value", "subject", "advice"),
    [
        ("TOKEN", "", "token", "@BotFather"),
        ("TOKEN", "7000000001:hunter2-is-not-the-token-of-this-bot", "token", "@BotFather"),
        ("API_URL", "http://{dead}", "token", "TAXIPOT_API_URL"),
        ("DATA_DIR", f"{os.devnull}/data", "data directory", "TAXIPOT_DATA_DIR"),
        ("DATABASE_URL", "postgresql://me:hunter2@{dead}/db", "database", "TAXIPOT_DATABASE_URL"),
        ("DATABASE_URL", "mysql://me:hunter2@{dead}/db", "database", "postgresql://"),
        ("SECRET_KEY", "hunter2 is not the key", "key", "taxipot reset-key"),
        ("MODEL", "nowhere", "model", "taxipot train"),
    ],
)
async def test_each_fault_fails_its_own_check_with_advice_and_no_secret(
    site, operate, monkeypatch, dead_address, setting, value, subject, advice
):
    query(people.owner_ids)
    monkeypatch.setenv(f"TAXIPOT_{setting}", value.format(dead=dead_address))
    run = await operate("doctor")
    assert list(failures(run)) == [subject]
    assert advice in failures(run)[subject]
    assert "hunter2" not in run.out
    assert site.telegram.token not in run.out


async def test_a_damaged_retrained_model_is_mended_by_the_rollback_that_is_advised(site, operate):
    (keep_a_model() / "weights.safetensors").write_bytes(b"")
    assert "taxipot rollback" in failures(await operate("doctor"))["model"]
    await operate("rollback")
    assert failures(await operate("doctor")) == {}


async def test_a_misspelt_setting_is_pointed_out(site, operate, tmp_path):
    (tmp_path / ".env").write_text("TAXIPOT_OWNER=1234\nTAXIPOT_TIMEZONE=UTC\nCOMPOSE_FILE=compose.yaml\n")
    assert re.findall(r"(\w+) is no setting", (await operate("doctor")).out) == ["TAXIPOT_OWNER"]


def test_health_follows_the_age_of_the_heartbeat(taxipot):
    file = load_settings().heartbeat_file
    assert "fetched no updates" in taxipot("health").refusal
    file.parent.mkdir()
    heartbeat.beat(file)
    assert taxipot("health").status == 0
    long_ago = file.stat().st_mtime - heartbeat.STALE_AFTER - 1
    os.utime(file, (long_ago, long_ago))
    assert "fetched no updates" in taxipot("health").refusal
