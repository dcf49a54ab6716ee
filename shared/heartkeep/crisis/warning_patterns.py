"""Each language's phrases, compiled from its file in `warning_signs/`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from heartkeep.contracts.risk import RiskKind
from heartkeep.contracts.vocabulary import AtRisk
from heartkeep.text.phrase_lists import expanded

PHRASES = Path(__file__).with_name("warning_signs")


@dataclass(frozen=True)
class Rule:
    kind: RiskKind
    urgency: float
    about: AtRisk | None
    """Set where the phrase itself says who is at risk."""
    pattern: re.Pattern[str]


@dataclass(frozen=True)
class Phrasebook:
    language: str
    rules: list[Rule]
    cues: dict[str, re.Pattern[str]]
    risk_words: list[str]
    """Parts of words, one of which stands in any alarming phrase."""

    def says(self, cue: str, text: str) -> bool:
        return self.start_of(cue, text) is not None

    def start_of(self, cue: str, text: str) -> int | None:
        found = self.cues[cue].search(text) if cue in self.cues else None
        return found.start() if found else None

    def overlaps(self, cue: str, text: str, start: int, end: int) -> bool:
        return any(found.start() < end and found.end() > start for found in self._all(cue, text))

    def after_last(self, cue: str, text: str) -> str:
        """All of the text, if the cue is not in it."""
        return text[max((found.end() for found in self._all(cue, text)), default=0) :]

    def _all(self, cue: str, text: str) -> Iterable[re.Match[str]]:
        return self.cues[cue].finditer(text) if cue in self.cues else ()


@cache
def phrasebooks() -> tuple[Phrasebook, ...]:
    files = sorted(PHRASES.glob("*.yaml"), key=lambda file: (file.stem != "en", file.stem))
    return tuple(_load(file.stem, yaml.safe_load(file.read_text(encoding="utf-8"))) for file in files)


def _load(language: str, document: dict[str, Any]) -> Phrasebook:
    terms = document.get("terms", {})
    edge = r"\b" if document.get("spaced", True) else ""

    def compile_(phrases: list[str], name: str = "") -> re.Pattern[str]:
        if name.endswith("_before"):
            return re.compile(f"{edge}{expanded(phrases, terms)} ?$")
        # The look-ahead halves the work, since a word's end is an edge too.
        start = "^ ?" if name.endswith(("_after", "_first")) else edge and edge + r"(?=\w)"
        return re.compile(f"{start}{expanded(phrases, terms)}{edge}")

    rules = [
        Rule(rule["kind"], rule["urgency"], rule.get("about"), compile_(rule["phrases"])) for rule in document["rules"]
    ]
    cues = {name: compile_(phrases, name) for name, phrases in document["cues"].items()}
    return Phrasebook(language, rules, cues, [word.replace("_", " ") for word in document["risk_words"].split()])
