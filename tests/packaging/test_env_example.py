import re

from deploy.stack.compose import CHECKOUT
from heartkeep.runtime.settings import Settings

EXAMPLE = (CHECKOUT / ".env.example").read_text()
SHOWN = re.findall(r"^#(HEARTKEEP_\w+)=(.*)$", EXAMPLE, re.MULTILINE)


def test_it_lists_every_setting_once():
    assert sorted(name for name, _ in SHOWN) == sorted(f"HEARTKEEP_{name.upper()}" for name in Settings.model_fields)


def test_the_values_shown_are_the_defaults(monkeypatch):
    for name, value in SHOWN:
        monkeypatch.setenv(name, value)
    assert Settings().model_dump() == Settings.model_construct().model_dump()


def test_only_settings_without_a_default_are_blank():
    blank = {name for name, value in SHOWN if not value}
    defaults = Settings.model_construct().model_dump()
    assert blank == {f"HEARTKEEP_{name.upper()}" for name, default in defaults.items() if default in (None, [], {})}


def test_a_plain_copy_sets_nothing():
    assert [line for line in EXAMPLE.splitlines() if line and not line.startswith("#")] == []
