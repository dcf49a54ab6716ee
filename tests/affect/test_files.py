import json
from importlib.resources import files
from pathlib import Path

import pytest

from heartkeep.affect import Character, Event, load_character, record_trace
from heartkeep.problems import Misconfigured

COMPANION = (files("heartkeep.affect") / "characters" / "companion.yaml").read_text()


@pytest.mark.parametrize("name", ["companion", "npc"])
def test_a_trace_replays(name):
    trace = json.loads((Path(__file__).parent / "traces" / f"{name}.json").read_text())
    events = [Event.model_validate(step["event"]) for step in trace["steps"]]
    assert len(events) >= 8
    assert record_trace(Character.model_validate(trace["character"]), events) == trace


def test_a_file_replaces_the_shipped_character(tmp_path):
    (tmp_path / "mine.yaml").write_text(COMPANION.replace("name: Heartkeep", "name: Wren"))
    assert load_character(tmp_path / "mine.yaml").name == "Wren"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 1", "version: 2", "version"),
        ("name: Heartkeep", "name: a: b", "line 3"),
        ("openness: 0.7", "openness: 7", "personality.openness"),
        ("openness: 0.7", "openess: 0.7", "personality.openess"),
        ("thought_hours: 72", "thought_hours: .nan", "thought_hours"),
        ("{interest: 0.5}", "{intrest: 0.5}", "events.reflection.emotions: intrest"),
        ("{understanding: 0.5}", "{fame: 0.5}", "events.reflection.goals: fame"),
        ("[familiar, trusted]", "[married]", "modes.at_ease.when: married"),
        ("  - {name: present, line: Listening, tone: warm}", "", "last mode"),
        ("trust: 0.75", "trust: 0.1", "stages"),
        (COMPANION, "", "is empty"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, old, new, cause):
    (tmp_path / "bad.yaml").write_text(COMPANION.replace(old, new))
    with pytest.raises(Misconfigured, match=rf"bad\.yaml: .*{cause}"):
        load_character(tmp_path / "bad.yaml")


def test_a_file_that_is_not_text_is_refused(tmp_path):
    (tmp_path / "bad.yaml").write_bytes(b"\xff\xfe\x00")
    with pytest.raises(Misconfigured, match="not UTF-8"):
        load_character(tmp_path / "bad.yaml")
