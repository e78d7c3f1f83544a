import pytest

from db import installation
from db.errors import WrongKey
from tests.cli.operating import POST, everything_stored, keep_a_model, query

ANOTHER_KEY = "a key from somewhere else"


@pytest.fixture
async def used(site):
    """A stopped bot that holds something of every kind."""
    await site.open()
    site.picky = await site.rider("대전역", "금요일 저녁", name="바다", language="en")
    site.easy = await site.rider(name="노을")
    await site.ask(site.easy, "/quiet 23-7")
    await site.ask(site.admin, "/places home 카이스트", site.group)
    await site.ask(site.owner, "/teach taxi 병아리 두 마리 구해요")
    await site.post(POST)
    site.alert = site.easy.inbox[-1]
    await site.press(site.easy, site.alert, "같이 타요")
    await site.press(site.poster, site.group.inbox[-1], "수락")
    await site.ask(site.poster, "/split 12800 국민 123-45-6789")
    await site.stop()
    keep_a_model()
    return site


async def test_only_what_was_encrypted_is_dropped(used, operate):
    before = everything_stored()
    used.settings.key_file.unlink()
    assert (await operate("reset-key", stdin="y\n")).out.endswith("Riders it will tell: 1.\n")
    after = everything_stored()

    for table in ("memberships", "owners", "verdicts", "models", "lessons", "joins", "updates"):
        assert after[table] == before[table]
    assert after["subscriptions"] == {wish for wish in before["subscriptions"] if not wish.destination}
    assert (len(after["subscriptions"]), len(before["examples"]), len(after["examples"])) == (2, 1, 0)
    assert [(bool(before[table]), after[table]) for table in ("ride_events", "fares")] == [(True, set())] * 2
    assert [(group.approved, group.home) for group in after["groups"]] == [(True, None)]
    assert {(person.name, person.language, person.quiet_from) for person in after["people"]} == {
        (None, person.language, person.quiet_from) for person in before["people"]
    }


@pytest.mark.parametrize("new_key", [None, ANOTHER_KEY])
async def test_the_bot_then_tells_riders_what_they_lost_and_works(used, operate, monkeypatch, new_key):
    old_alert, [board] = used.alert, used.group.pinned
    used.settings.key_file.unlink()
    monkeypatch.setenv("TAXIPOT_SECRET_KEY", new_key or "")
    assert (await operate("reset-key", "--yes")).status == 0
    used.picky.inbox.clear()
    used.easy.inbox.clear()

    await used.start(secret_key=new_key, model="rules")
    [apology] = used.picky.inbox
    assert "subscriptions that named a place were lost" in apology.text
    assert used.easy.inbox == []
    assert "취소" in old_alert.text
    assert "대전역" not in board.text

    await used.post(POST)
    [alert] = used.easy.inbox
    assert "정문 → 대전역" in alert.text
    assert "택시방" in alert.text
    assert "대전역" in board.text
    assert [refusal for refusal in used.telegram.refusals if "not modified" not in refusal.description] == []


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
async def test_nothing_is_erased_without_a_yes(used, operate, monkeypatch, answer):
    before, key = everything_stored(), used.settings.key_file.read_text()
    used.settings.key_file.unlink()
    assert (await operate("reset-key", stdin=answer)).status == 1
    assert not used.settings.key_file.exists()
    used.settings.key_file.write_text(key)
    assert everything_stored() == before


def test_a_key_that_works_is_not_reset(taxipot):
    query(installation.check_key)
    assert "nothing to reset" in taxipot("reset-key", "--yes").refusal


def test_a_mistyped_setting_does_not_cost_the_data_while_the_key_file_works(taxipot, monkeypatch):
    query(installation.check_key)
    monkeypatch.setenv("TAXIPOT_SECRET_KEY", ANOTHER_KEY)
    assert "Unset TAXIPOT_SECRET_KEY" in taxipot("reset-key", "--yes").refusal


async def test_the_key_is_not_reset_under_a_running_bot(site, operate):
    await site.start()
    site.settings.key_file.unlink()
    assert "Stop it" in (await operate("reset-key", "--yes")).refusal


def test_no_new_key_is_made_to_pass_for_a_missing_one(taxipot, tmp_path):
    query(installation.check_key)
    assert (tmp_path / "data/secret.key").stat().st_mode & 0o077 == 0
    (tmp_path / "data/secret.key").unlink()
    with pytest.raises(WrongKey, match="key is missing"):
        query(installation.check_key)
    assert not (tmp_path / "data/secret.key").exists()
