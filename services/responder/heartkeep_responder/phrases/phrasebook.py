"""The composer's phrases, and choosing among them without repeating."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any

import yaml

FOLDER = Path(__file__).parent


@cache
def phrasebook() -> Mapping[str, tuple[str, ...]]:
    """Every list in `phrases/*.yaml` by its dotted path, which starts with the file's name."""
    files = {path.stem: yaml.safe_load(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.yaml"))}
    return MappingProxyType(dict(_flatten(files, ())))


@cache
def cue_patterns(file: str) -> tuple[tuple[str, re.Pattern[str]], ...]:
    """The key of each entry in a file that has `cues`, with a pattern for any of them, in the file's order."""
    return tuple(
        (key.removesuffix(".cues"), re.compile(rf"\b(?:{'|'.join(patterns)})\b"))
        for key, patterns in phrasebook().items()
        if key.startswith(f"{file}.") and key.endswith(".cues")
    )


def _flatten(node: Any, path: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    if isinstance(node, dict):
        for name, child in node.items():
            yield from _flatten(child, (*path, name))
    else:
        yield ".".join(path), tuple(node) if isinstance(node, list) else (node,)


class Voice:
    """Picks the phrases of one reply, knowing what has been said before it."""

    def __init__(self, random: Random, said: Sequence[str] = ()) -> None:
        self.random = random
        self._said = "\n".join(said).lower()
        self._last = ""

    def say(self, *keys: str, asking: bool | None = None, **slots: object) -> str:
        """An unused phrase from the first key that has one, else the one used longest ago.

        Keys that do not exist are passed over. `asking` keeps only questions, or only statements.
        """
        used: list[str] = []
        for key in keys:
            options = self._options(key, asking, slots)
            if unused := [option for option in options if not self.has_said(option)]:
                return self._choose(unused)
            used += options
        return self._note(min(used, key=lambda option: self._said.rfind(option.lower())))

    def fresh(self, key: str, asking: bool | None = None, **slots: object) -> str:
        """An unused phrase, or nothing."""
        unused = [option for option in self._options(key, asking, slots) if not self.has_said(option)]
        return self._choose(unused) if unused else ""

    def has_said(self, words: str) -> bool:
        return words.lower() in self._said

    def _options(self, key: str, asking: bool | None, slots: Mapping[str, object]) -> list[str]:
        templates = [phrase for phrase in phrasebook().get(key, ()) if asking in (None, "?" in phrase)]
        filled = [template.format_map(slots) for template in templates]
        return [phrase[:1].upper() + phrase[1:] for phrase in filled]

    def _choose(self, options: list[str]) -> str:
        """Two sentences running should not open alike, or both tell the person how something sounds."""
        echoes = [word for word in ("sound", "seem", "hard", "room") if word in self._last]
        varied = [one for one in options if one[:6] != self._last[:6] and not any(word in one for word in echoes)]
        return self._note(self.random.choice(varied or options))

    def _note(self, phrase: str) -> str:
        self._last = phrase
        self._said += f"\n{phrase.lower()}"
        return phrase


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
