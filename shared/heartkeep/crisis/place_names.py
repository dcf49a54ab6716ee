"""The names of countries, in the screen's plain spelling."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from heartkeep.crisis.countries import iso_names
from heartkeep.crisis.spelling import plain
from heartkeep.text.words import any_of
from heartkeep.text.yaml_files import read_yaml

SHIPPED = Path(__file__).with_name("place_names.yaml")


class _Listed(BaseModel):
    names: dict[str, list[str]]
    ambiguous: list[str]
    lookalikes: list[str]


@dataclass(frozen=True)
class PlaceNames:
    codes: dict[str, str]
    """The ISO code for each name."""
    ambiguous: frozenset[str]
    pattern: re.Pattern[str]

    def named_in(self, text: str) -> list[re.Match[str]]:
        return [found for found in self.pattern.finditer(text) if found[0] in self.codes]


@cache
def place_names() -> PlaceNames:
    # Every scalar stays a string: YAML would otherwise read Norway's NO as false.
    listed = _Listed.model_validate(read_yaml(SHIPPED.read_bytes(), as_strings=True).content)
    codes = {plain(name): code for name, code in _english_names()}
    codes |= {plain(name): code for code, names in listed.names.items() for name in names}
    lookalikes = frozenset(map(plain, listed.lookalikes))
    return PlaceNames(
        codes={name: code for name, code in codes.items() if name not in lookalikes},
        ambiguous=frozenset(map(plain, listed.ambiguous)),
        pattern=_any_name(lookalikes.union(codes)),
    )


def _any_name(names: frozenset[str]) -> re.Pattern[str]:
    in_letters = frozenset(filter(str.isascii, names))
    # One branch for each initial, or every word of every message would be tried against every name.
    by_initial = (
        initial + any_of(frozenset(name[1:] for name in in_letters if name[0] == initial))
        for initial in sorted({name[0] for name in in_letters})
    )
    in_characters = any_of(names - in_letters)
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(by_initial)})(?![a-z0-9])|(?=[^\x00-\x7f]){in_characters}")


def _english_names() -> Iterator[tuple[str, str]]:
    """tzdata abbreviates, and writes "Korea (South)" so that its list sorts well."""
    for code, entry in iso_names().items():
        name, _, qualifier = entry.replace("&", "and").removesuffix(")").partition(" (")
        for spelling in {name, name.replace("St ", "Saint ")}:
            yield spelling, code
            yield f"{qualifier} {spelling}".lstrip(), code
