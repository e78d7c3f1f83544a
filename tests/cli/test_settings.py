from pathlib import Path

import pytest

from bot.errors import TaxipotError
from bot.settings import Settings, load_settings, unknown_settings

pytestmark = pytest.mark.usefixtures("taxipot")

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TOKEN", "hunter2"),
        ("OWNERS", "@hunter2"),
        ("OWNERS", "-1001234"),
        ("OWNERS", "9" * 20),
        ("DATA_DIR", "~hunter2/data"),
        ("SECRET_KEY", "hunter2"),
        ("TIMEZONE", "Europe"),
        ("API_URL", "127.0.0.1:1/hunter2"),
    ],
)
def test_a_bad_value_is_named_but_not_quoted(monkeypatch, name, value):
    monkeypatch.setenv(f"TAXIPOT_{name}", value)
    with pytest.raises(TaxipotError, match=f"^TAXIPOT_{name} ") as refused:
        load_settings().require_token()
    assert value not in str(refused.value)


def test_the_environment_outranks_a_dotenv_saved_by_notepad(monkeypatch):
    Path(".env").write_bytes("TAXIPOT_OWNERS=1, 2\r\nTAXIPOT_MODEL=모델\r\n".encode("utf-8-sig"))
    monkeypatch.setenv("TAXIPOT_MODEL", "rules")
    settings = load_settings()
    assert (settings.owners, settings.model) == ({1, 2}, "rules")


def test_the_example_names_every_setting_and_is_valid_with_each_uncommented():
    example = EXAMPLE.read_text().replace("#TAXIPOT_", "TAXIPOT_")
    Path(".env").write_text(example)
    assert [name for name in Settings.model_fields if f"TAXIPOT_{name.upper()}=" not in example] == []
    assert unknown_settings() == []
    assert load_settings().model == "rules"
