"""What the words of a request name beyond doubt: a phrase, a name, or one of the user's people."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from heartkeep.contracts.cues import SELF
from heartkeep.text.traces import without_particles
from heartkeep.text.words import EVERYDAY_WORDS, FUNCTION_WORDS, fold, is_cjk, words
from heartkeep_memory.forgetting.cutting import occurrences
from heartkeep_memory.forgetting.names_and_numbers import SHORTEST_NUMBER, IsOrdinary
from heartkeep_memory.forgetting.user_texts import HeldCard


class Person(NamedTuple):
    relation: str
    name: str


@dataclass(frozen=True)
class Naming:
    literal: tuple[str, ...]
    """These go wherever they stand as whole words."""
    hints: tuple[str, ...] = ()
    """Names that are only part of the subject, as in "Ava's wedding", or that two people share."""
    theirs: frozenset[str] = frozenset()
    """The facts about the person who is meant."""
    namesakes: frozenset[str] = frozenset()
    """The facts about someone else of that name."""
    is_a_name: bool = False
    """The request holds nothing but names, so a text that lacks them is about something else."""
    is_ambiguous: bool = False


def naming(about: str, cards: Sequence[HeldCard], is_ordinary: IsOrdinary, language: str) -> Naming:
    typed = words(without_particles(about))
    said = _trimmed(typed)
    core, sought = " ".join(said), set(map(fold, said)) - FUNCTION_WORDS
    people = [(card, person) for card in cards if (person := _person(card, is_ordinary))]
    theirs = [(card, person) for card, person in people if _fits(sought, person, card)]
    meant, current = {person for _, person in theirs}, {person for card, person in theirs if not card.superseded_by}
    known = sorted({person.name for person in meant})
    namesakes = {card.id for card, one in people if one.name in known and all(_differ(one, other) for other in meant)}
    whole = about.strip()[max(about.strip().find(said[0]), 0) :] if said else ""
    if not meant and any(occurrences(whole, card.text) for card in cards):
        namesakes = {card.id for card, one in people if _only_shares_a_name(whole, one, card)}
    runs = [" ".join(run) for is_name, run in groupby(said, _is_name) if is_name]
    capitalised = [] if about.isupper() or language == "de" else runs  # German capitalises every noun.
    is_a_name = bool(said) and said == typed and sought <= {*known, *words(fold(" ".join(capitalised)))}
    ends_in_a_name = len(said) == len(sought) and about.rstrip(" .!?").endswith(tuple(capitalised[-1:]))
    names = [*known, *(capitalised if is_a_name else capitalised[-1:] * ends_in_a_name)]
    phrases = [phrase for phrase in (about.strip(), core) if sought and fold(phrase) not in EVERYDAY_WORDS]
    two_people = any(_differ(one, other) for one in current for other in current)
    return Naming(
        literal=tuple(dict.fromkeys([*phrases, *([] if namesakes else names), *filter(_is_code, said)])),
        hints=(*capitalised, *known),
        theirs=frozenset(card.id for card, _ in theirs),
        namesakes=frozenset(namesakes),
        is_a_name=is_a_name,
        is_ambiguous=two_people or (not meant and not is_a_name and _names_two_plans(core, cards)),
    )


def _trimmed(said: list[str]) -> list[str]:
    """Without the "my" or "the" around it."""
    places = [place for place, word in enumerate(said) if fold(word) not in FUNCTION_WORDS]
    return said[places[0] : places[-1] + 1] if places else []


def _is_name(word: str) -> bool:
    return word[0].isupper() and fold(word) not in FUNCTION_WORDS and fold(word) not in EVERYDAY_WORDS


def _is_code(word: str) -> bool:
    """Not a year or a day of the month, which many matters share."""
    return len(word) > SHORTEST_NUMBER and any(map(str.isdigit, word)) and not word[0].isdigit()


def _person(card: HeldCard, is_ordinary: IsOrdinary) -> Person | None:
    """A subject is a relation and a name, as in "sister Ava". Version 0.1.0 kept the name as the value."""
    if not card.attribute or card.subject in (None, SELF):
        return None
    if card.attribute == "name" and card.value:
        return Person(fold(card.subject or "").removesuffix(fold(card.value)).strip(), fold(card.value))
    *relation, name = (card.subject or "").split() or [""]
    is_named = bool(relation) and (name[0].isupper() or is_cjk(name) or not is_ordinary(fold(name)))
    return Person(fold(" ".join(relation)), fold(name)) if is_named else None


def _fits(sought: set[str], person: Person, card: HeldCard) -> bool:
    known_as = {*words(f"{person.relation} {person.name}"), f"{person.relation}{person.name}"}
    # Version 0.1.0 kept "mother" as the subject of "My mum is called Oona".
    return bool(sought) and sought <= known_as | (
        set(words(fold(card.text))[:2]) if card.attribute == "name" else set()
    )


def _only_shares_a_name(phrase: str, person: Person, card: HeldCard) -> bool:
    """With what they have told of elsewhere in those very words, as "Ava's boss" or "my dentist Ava"."""
    return bool(occurrences(person.name, phrase)) and not occurrences(phrase, card.text)


def _differ(one: Person, other: Person) -> bool:
    return one.name != other.name or not (one.relation in other.relation or other.relation in one.relation)


def _names_two_plans(phrase: str, cards: Sequence[HeldCard]) -> bool:
    """As "the appointment" does, where nothing but plans holds those words."""
    standing = [card for card in cards if card.attribute and not card.superseded_by and occurrences(phrase, card.text)]
    only_plans = all(card.kind == "follow_up" for card in standing)
    return only_plans and len({card.event_date for card in standing} - {None}) > 1
