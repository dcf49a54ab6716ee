"""The character file: a temperament, an appraisal table, a ladder of stages and the labels of its presence."""

from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from heartkeep.affect.state import Frozen, Mood, Name, Signed, Unit
from heartkeep.problems import Misconfigured, describe
from heartkeep.text.yaml_files import BadYaml, read_yaml

SHIPPED = ("companion", "npc")

Hours = Annotated[float, Field(gt=0, le=100_000)]
Label = Annotated[str, Field(min_length=1, max_length=120)]


class UnknownEvent(ValueError):
    """The character's appraisal table has no such event."""


class Personality(Frozen):
    openness: Unit = 0.5
    conscientiousness: Unit = 0.5
    extraversion: Unit = 0.5
    agreeableness: Unit = 0.5
    neuroticism: Unit = 0.5


class Appraisal(Frozen):
    """What one event means to the character, at full intensity."""

    mood: Mood = Mood()
    goals: dict[Name, Signed] = {}
    emotions: dict[Name, Signed] = {}
    trust: Signed = 0.0
    attachment: Signed = 0.0
    max_valence: Signed = 1.0


class Stage(Frozen):
    name: Name
    trust: Unit = 0.0
    sessions: int = Field(default=0, ge=0)


class Condition(Frozen):
    emotion: Name | None = None
    at_least: Unit = 0.2
    valence_above: Signed | None = None
    valence_below: Signed | None = None
    stages: list[Name] = []


class Mode(Frozen):
    name: Name
    line: Label
    tone: Label = "warm"
    length: float = Field(default=1.0, ge=0.5, le=1.5)
    when: Condition | None = None


class Character(Frozen):
    version: Literal[1]
    name: Label
    personality: Personality = Personality()
    resting_mood: Mood = Mood()
    mood_half_life_hours: Hours = 6.0
    thought_hours: Hours = 72.0
    starting_trust: Unit = 0.3
    goals: dict[Name, Unit] = {}
    emotions: dict[Name, Hours] = {}
    """Each emotion that it can carry, with its half-life."""
    events: dict[Name, Appraisal] = Field(min_length=1)
    stages: list[Stage] = Field(min_length=1)
    modes: list[Mode] = Field(min_length=1)

    def appraisal(self, event: str) -> Appraisal:
        try:
            return self.events[event.strip().lower()]
        except KeyError:
            raise UnknownEvent(f"the character has no such event; it knows {', '.join(self.events)}") from None

    @model_validator(mode="after")
    def _names_are_declared(self) -> Self:
        for name, appraisal in self.events.items():
            _require(f"events.{name}.goals", set(appraisal.goals), "goals", set(self.goals))
            _require(f"events.{name}.emotions", set(appraisal.emotions), "emotions", set(self.emotions))
        for mode in self.modes:
            when, place = mode.when or Condition(), f"modes.{mode.name}.when"
            _require(place, {when.emotion} if when.emotion else set(), "emotions", set(self.emotions))
            _require(place, set(when.stages), "stages", {stage.name for stage in self.stages})
        return self

    @model_validator(mode="after")
    def _everything_is_reachable(self) -> Self:
        if self.modes[-1].when is not None or any(mode.when is None for mode in self.modes[:-1]):
            raise ValueError("modes: the last mode, and no other, must have no `when`")
        if len({stage.name for stage in self.stages}) < len(self.stages):
            raise ValueError("stages: each must have its own name")
        if any(high.trust < low.trust or high.sessions < low.sessions for low, high in pairwise(self.stages)):
            raise ValueError("stages: each must ask for at least the trust and sessions of the one before")
        return self


def load_character(source: str | Path = "companion") -> Character:
    """A shipped character by name, or a YAML file. A bad file is `Misconfigured`, with the cause."""
    file = files(__package__) / "characters" / f"{source}.yaml" if str(source) in SHIPPED else Path(source)
    try:
        return Character.model_validate(read_yaml(file.read_bytes()).content)
    except OSError as error:
        cause = f"{error.strerror}; give a YAML file, or one of: {', '.join(SHIPPED)}"
    except ValidationError as error:
        cause = describe(error.errors())
    except BadYaml as error:
        cause = str(error)
    raise Misconfigured(f"Character file {source}: {cause}")


def _require(place: str, used: set[str], section: str, declared: set[str]) -> None:
    if missing := used - declared:
        raise ValueError(f"{place}: {', '.join(sorted(missing))} is not listed under `{section}`")
