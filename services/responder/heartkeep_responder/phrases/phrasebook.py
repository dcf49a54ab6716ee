"""The composer's phrases, and choosing among them without repeating one or using a technique that was declined."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any

import yaml

from heartkeep.contracts.cues import Technique
from heartkeep.contracts.vocabulary import LANGUAGES

FOLDER = Path(__file__).parent
_TELLING_CHARACTERS = 3


@dataclass(frozen=True)
class Phrase:
    text: str
    techniques: frozenset[str]


@cache
def phrasebook(name: str = "en") -> Mapping[str, tuple[Phrase, ...]]:
    """Every list in a language's file, or in the prompt's, by its dotted path."""
    return MappingProxyType(dict(_flatten(yaml.safe_load((FOLDER / f"{name}.yaml").read_text(encoding="utf-8")), ())))


def instruction(name: str, **slots: object) -> str:
    """A piece of the model's prompt; nothing, if there is none of that name."""
    return " ".join(line.text for line in phrasebook("prompt").get(name, ())).format_map(slots)


def _flatten(node: Any, path: tuple[str, ...]) -> Iterator[tuple[str, tuple[Phrase, ...]]]:
    if isinstance(node, dict):
        for name, child in node.items():
            yield from _flatten(child, (*path, name))
    else:
        yield ".".join(path), tuple(map(_phrase, node if isinstance(node, list) else [node]))


def _phrase(entry: str | dict[str, str]) -> Phrase:
    [(tags, text)] = entry.items() if isinstance(entry, dict) else [("", entry)]
    return Phrase(text, frozenset([*tags.split(), *["questions"] * asks(text)]))


def asks(text: str) -> bool:
    return "?" in text or "？" in text


def joined(*parts: str) -> str:
    """With a space between sentences, except after a Chinese stop."""
    return "".join(part if part.endswith(tuple("。！？")) else f"{part} " for part in parts if part).rstrip(" ")


class Voice:
    """Picks the phrases of one reply, knowing what has been said before it. Keys that do not exist are passed over."""

    def __init__(
        self, random: Random, language: str = "en", said: Sequence[str] = (), declined: Collection[Technique] = ()
    ) -> None:
        self.random = random
        self.language = _last_spoken(said) if language == "und" else language if language in LANGUAGES else "en"
        self.declined = frozenset(declined)
        self._said = "\n".join(said).lower()

    def fresh(self, *keys: str, **slots: object) -> str:
        """An unused phrase from the first key that has one, or nothing."""
        for key in keys:
            if unused := [option for option in self._options(key, slots) if option.lower() not in self._said]:
                return self._note(self.random.choice(unused))
        return ""

    def say(self, *keys: str, **slots: object) -> str:
        """A fresh phrase, else the one used longest ago. Nothing only if all of them were declined."""
        if phrase := self.fresh(*keys, **slots):
            return phrase
        used = [option for key in keys for option in self._options(key, slots)]
        return self._note(min(used, key=lambda option: self._said.rfind(option.lower()), default=""))

    def has_said(self, reply: str, *keys: str) -> bool:
        return any(phrase.text in reply for key in keys for phrase in phrasebook(self.language).get(key, ()))

    def word(self, key: str, index: int = 0, **slots: object) -> str:
        """Fixed wording: part of a sentence, or a question without which a request cannot be carried out."""
        return phrasebook(self.language)[key][index].text.format_map(slots)

    def _options(self, key: str, slots: Mapping[str, object]) -> list[str]:
        allowed = [one for one in phrasebook(self.language).get(key, ()) if self.declined.isdisjoint(one.techniques)]
        filled = [phrase.text.format_map(slots) for phrase in allowed]
        return [text[:1].upper() + text[1:] for text in filled]

    def _note(self, phrase: str) -> str:
        self._said += f"\n{phrase.lower()}"
        return phrase


def _last_spoken(said: Sequence[str]) -> str:
    """A message such as "34" has no language, so the companion goes on in that of its own latest phrases."""
    for reply in reversed(said):
        found = {language: sum(len(text) for text in _sentences(language) if text in reply) for language in LANGUAGES}
        if any(found.values()):
            return max(found, key=found.__getitem__)
    return "en"


@cache
def _sentences(language: str) -> frozenset[str]:
    texts = (phrase.text for phrases in phrasebook(language).values() for phrase in phrases)
    return frozenset(text for text in texts if len(text) >= _TELLING_CHARACTERS and text[-1] in ".?。？")
