"""What the words of a request name beyond doubt: a phrase, a name, or one of the user's people."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from heartkeep.text.traces import without_particles
from heartkeep.text.words import EVERYDAY_WORDS, FUNCTION_WORDS, fold, is_cjk, words
from heartkeep_memory.forgetting.cutting import occurrences
from heartkeep_memory.forgetting.holdings import Holdings
from heartkeep_memory.forgetting.names_and_numbers import SHORTEST_NUMBER, IsOrdinary
from heartkeep_memory.forgetting.user_texts import HeldCard, Person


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


def naming(about: str, held: Holdings, is_ordinary: IsOrdinary, language: str) -> Naming:
    typed = words(without_particles(about))
    said = _trimmed(typed)
    core, sought = " ".join(said), set(map(fold, said)) - FUNCTION_WORDS
    theirs = _people(held.known_as(sought), is_ordinary)
    meant, current = {person for _, person in theirs}, {person for card, person in theirs if not card.superseded_by}
    known = sorted({person.name for person in meant})
    people = _people((card for name in known for card in held.named_in(name)), is_ordinary)
    namesakes = {card.id for card, one in people if one.name in known and all(_differ(one, other) for other in meant)}
    whole = about.strip()[max(about.strip().find(said[0]), 0) :] if said else ""
    if not meant and held.worded_with(whole):
        people = _people(held.named_in(whole), is_ordinary)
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
        is_ambiguous=two_people or (not meant and not is_a_name and _names_two_plans(held.worded_with(core))),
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


def _people(cards: Iterable[HeldCard], is_ordinary: IsOrdinary) -> list[tuple[HeldCard, Person]]:
    return [(card, person) for card in cards if (person := card.person) and _is_named(card, is_ordinary)]


def _is_named(card: HeldCard, is_ordinary: IsOrdinary) -> bool:
    """As "sister Ava" is, and "best friend" is not."""
    if card.attribute == "name" and card.value:
        return True
    name = (card.subject or "").split()[-1]
    return name[0].isupper() or is_cjk(name) or not is_ordinary(fold(name))


def _only_shares_a_name(phrase: str, person: Person, card: HeldCard) -> bool:
    """With what they have told of elsewhere in those very words, as "Ava's boss" or "my dentist Ava"."""
    return bool(occurrences(person.name, phrase)) and not occurrences(phrase, card.text)


def _differ(one: Person, other: Person) -> bool:
    return one.name != other.name or not (one.relation in other.relation or other.relation in one.relation)


def _names_two_plans(cards: Sequence[HeldCard]) -> bool:
    """As "the appointment" does, where nothing but plans holds those words."""
    standing = [card for card in cards if card.attribute and not card.superseded_by]
    only_plans = all(card.kind == "follow_up" for card in standing)
    return only_plans and len({card.event_date for card in standing} - {None}) > 1
