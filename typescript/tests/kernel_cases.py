"""What the Python kernel makes of recorded and random input, for the TypeScript kernel to match."""

import json
import random
from datetime import UTC, datetime, timedelta, timezone
from importlib.resources import files

from pydantic import ValidationError

from deploy.stack.compose import CHECKOUT
from heartkeep import affect
from heartkeep.affect.character import SHIPPED, Personality
from heartkeep.text.yaml_files import BadYaml, read_yaml

SEED = 1
RUNS = 300
# Every JavaScript object has a `constructor`.
NAMES = ["one", "two", "n", "constructor"]
COMPANION = (files("heartkeep.affect") / "characters" / "companion.yaml").read_text()
EDITS = [
    *(("version: 1", f"version: {value}") for value in ("2", "'1'", "1.0")),
    *(
        ("name: Heartkeep", f"name: {value}")
        for value in ("a: b", "''", "5", "no", "n", "2026-03-01", "*gone", "!odd x")
    ),
    *(("name: Heartkeep", f"name: {'😀' * count}") for count in (120, 121)),
    *(("name: Heartkeep", f"name: Heartkeep\nname: {again}") for again in ("Heartkeep", "Wren")),
    *(("openness: 0.7", f"openness: {value}") for value in ("7", "'0.5'", "1e-1", ".5", "yes", "''", "null", "[1]")),
    *(("thought_hours: 72", f"thought_hours: {value}") for value in (".nan", ".inf", "0", "1_000", "1:30", "100001")),
    *(("sessions: 2}", f"sessions: {value}}}") for value in ("2.0", "2.5", "'2'", "-1", "7")),
    *(("  goodbye:", f"  {name}:") for name in ("Goodbye", "constructor", "y", "on", "5", "a" * 65)),
    ("openness: 0.7", "openess: 0.7"),
    ("{interest: 0.5}", "{intrest: 0.5}"),
    ("{interest: 0.5}", "{constructor: 0.5}"),
    ("{understanding: 0.5}", "{fame: 0.5}"),
    ("[familiar, trusted]", "[married]"),
    ("{emotion: interest}", "{emotion: envy}"),
    ("{emotion: interest}", "{}"),
    ("{emotion: interest}", "null"),
    ("  - {name: present, line: Listening, tone: warm}", ""),
    ("trust: 0.75", "trust: 0.1"),
    ("name: acquainted", "name: new"),
    ("length: 0.9", "length: 0.4"),
    ("    mood: {arousal: -0.1}", "    <<: {trust: 0.5, attachment: 0.1}\n    trust: 0.25"),
    ("    mood: {arousal: -0.1}", ""),
    ("\n", "\r\n"),
    ("# The default", "\ufeff# The default"),
    (COMPANION, ""),
    (COMPANION, "- a list"),
    (COMPANION, "{version: 1, name: A, events: {}, stages: [{name: a}], modes: [{name: a, line: A}]}"),
    (COMPANION, "{version: 1, name: A, events: {a: {}}, stages: [], modes: []}"),
    (COMPANION, "{version: 1, name: A, events: {a: {}}, stages: [{name: a}], modes: [{name: a, line: A}]}"),
]


def kernel_cases():
    chance = random.Random(SEED)
    characters = [affect.load_character(name) for name in SHIPPED] * 25
    characters += [_character(chance) for _ in range(RUNS - len(characters))]
    shipped_files = [*CHECKOUT.glob("shared/heartkeep/affect/characters/*.yaml")]
    released_files = [file for name in SHIPPED for file in CHECKOUT.glob(f"tests/releases/*/files/{name}.yaml")]
    texts = [file.read_text() for file in shipped_files + released_files]
    return {
        "recorded": _recorded(),
        "random": [_run(character, _events(chance, character)) for character in characters],
        "shipped": {name: affect.load_character(name).model_dump(mode="json") for name in SHIPPED},
        "files": [_verdict(text, text[:40]) for text in texts]
        + [_verdict(COMPANION.replace(old, new), new) for old, new in EDITS],
    }


def _recorded():
    traces = [json.loads(file.read_text()) for file in CHECKOUT.glob("tests/affect/traces/*.json")]
    for file in CHECKOUT.glob("tests/releases/*/traces.json"):
        traces += json.loads(file.read_text()).values()
    return traces


def _run(character, events):
    state = affect.initial_state(character)
    for event in events:
        state = affect.appraise(state, character, event)
    return {"trace": affect.record_trace(character, events), "state": state.model_dump(mode="json")}


def _verdict(text, label):
    """The character, or null and the fields that are refused."""
    case = {"label": label, "text": text, "character": None, "fields": []}
    try:
        character = affect.Character.model_validate(read_yaml(text.encode()).content)
    except BadYaml:
        return case
    except ValidationError as error:
        places = [found["loc"] for found in error.errors() if "[key]" not in found["loc"]]
        return case | {"fields": [".".join(map(str, place)) for place in places]}
    return case | {"character": character.model_dump(mode="json")}


def _number(chance, low=-1):
    """Thirty-seconds are exact ties at four decimals, and five decimals come close to one."""
    value = chance.uniform(low, 1)
    return chance.choice([value, round(value, 2), round(value, 5), round(value * 32) / 32, float(round(value))])


def _table(chance, names, low=-1):
    return {name: _number(chance, low) for name in names if chance.random() < 0.7}


def _hours(chance):
    return chance.choice([1, 6, 0.1, 1 / 3, chance.uniform(0.01, 200)])


def _character(chance):
    def appraisal():
        # From version 3.12 Python's `sum` carries its rounding error along, which shows only from three terms.
        parts = {"goals": _table(chance, chance.sample(NAMES, 2)), "emotions": _table(chance, NAMES)}
        return parts | {"mood": _table(chance, moods)} | _table(chance, ["trust", "attachment", "max_valence"])

    def condition():
        needs = {"emotion": chance.choice([None, *NAMES]), "stages": chance.sample(NAMES, chance.randrange(3))}
        return needs | _table(chance, ["at_least"], 0) | _table(chance, [chance.choice(limits)])

    moods, limits = list(affect.Mood.model_fields), ["valence_above", "valence_below"]
    ladder = zip(NAMES, sorted(_number(chance, 0) for _ in NAMES), sorted(chance.choices(range(5), k=4)), strict=True)
    modes = [{"name": name, "line": name, "length": 0.5 + _number(chance, 0), "when": condition()} for name in NAMES]
    return affect.Character(
        version=1,
        name="Random",
        personality=_table(chance, Personality.model_fields, 0),
        resting_mood=_table(chance, moods),
        mood_half_life_hours=_hours(chance),
        thought_hours=_hours(chance),
        starting_trust=_number(chance, 0),
        goals={name: _number(chance, 0) for name in NAMES},
        emotions={name: _hours(chance) for name in NAMES},
        events={name: appraisal() for name in NAMES},
        stages=[{"name": name, "trust": trust, "sessions": sessions} for name, trust, sessions in ladder],
        modes=[*modes, {"name": "plain", "line": "Here"}],
    )


def _events(chance, character):
    at, events = datetime(chance.choice([1969, 2026, 2400]), 12, 31, tzinfo=UTC), []
    thought, tick = timedelta(hours=character.thought_hours), timedelta(microseconds=1)
    for step in range(30):
        hours = chance.choice([0, 0, 1, -2, chance.random(), chance.expovariate(0.02), 20_000])
        at += chance.choice([timedelta(hours=hours)] * 6 + [thought, thought + tick, tick * 1000])
        name = chance.choice([None, *character.events])
        event = affect.Event(
            name=f" {name.upper()} " if name and chance.random() < 0.1 else name,
            at=at.astimezone(timezone(timedelta(minutes=chance.choice([0, 0, 345, -480])))),
            intensity=_number(chance, 0),
            new_session=chance.random() < 0.3,
            memory_id=chance.choice([None, None, "", f"card-{step}"]),
        )
        events.append(event)
    return events
