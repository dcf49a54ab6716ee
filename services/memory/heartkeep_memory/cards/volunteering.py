"""Which cards may be brought up unasked, given the user's boundaries and whom they have lost."""

from collections.abc import Sequence, Set
from itertools import product
from typing import Any, TypeVar

from heartkeep.contracts.cues import LEAVE, SELF, STOP
from heartkeep.text.traces import traces
from heartkeep.text.words import fold
from heartkeep_memory.cards import repository
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.meanings import thresholds
from heartkeep_memory.meanings.cache import Meanings, Pair
from heartkeep_memory.storage.database import Database
from heartkeep_memory.storage.scope import reading

Row = TypeVar("Row", bound=Any)

MOST_MEANT = 2
MOST_LOSSES = 10
MOST_PEOPLE = 60
_TECHNIQUES = {
    "breathing": "breathing",
    "grounding": "grounding",
    "writing": "journaling",
    "movement": "exercise",
    "therapy": "therapy",
    "reaching_out": "talking to friends",
}
_ANY_NAMES = ("lena", "kofi", "Ravi")
_LOOKING_AHEAD = ("coping_strategy", "user_goal", "follow_up_intent")
_WAYS_OF_COPING = ("coping_strategy", "grounding_phrase", "episode")


async def allowed(database: Database, meanings: Meanings, user_id: str, rows: Sequence[Row]) -> list[Row]:
    """In the same order."""
    kept = [row for row in rows if row.attribute not in BOUNDARIES and not row.unreal]
    if not kept:
        return []
    boundaries, subjects, names = await _boundaries(database, user_id)
    linked = {held_id for row in boundaries for held_id in (*row.derived_from, *row.origins)}
    kept = [row for row in kept if linked.isdisjoint([row.id, *(row.origins if row.consolidated else ())])]
    if subjects:
        kept = await _without_retellings(database, meanings, user_id, kept)
    stopped = [
        row.text if row.value == "other" else _TECHNIQUES.get(row.value) for row in boundaries if row.attribute == STOP
    ]
    pairs = [(subject, row.text) for subject in subjects for row in kept]
    pairs += [(name, row.text) for name in stopped for row in kept if name and row.type in _WAYS_OF_COPING]
    pairs += await _with_the_lost(database, user_id, [row for row in kept if row.type in _LOOKING_AHEAD])
    barred = _naming(pairs)
    barred |= await _covered(
        meanings, user_id, [pair for pair in pairs if pair[1] not in barred and pair[0] not in names]
    )
    # A message says all that its facts do.
    messages = {origin for row in kept if row.text in barred for origin in row.origins}
    return [row for row in kept if row.text not in barred and row.id not in messages]


async def _without_retellings(database: Database, meanings: Meanings, user_id: str, rows: Sequence[Row]) -> list[Row]:
    """A model may have put a subject in other words, so the messages that it drew on speak for its card."""
    async with reading(database, user_id) as scope:
        drawn_on = await repository.rows(scope, (one for row in rows if row.consolidated for one in row.derived_from))
    sources = [row for row in drawn_on if not row.consolidated]
    barred = {row.id for row in sources} - {row.id for row in await allowed(database, meanings, user_id, sources)}
    return [row for row in rows if not row.consolidated or barred.isdisjoint(row.derived_from)]


async def is_left_alone(database: Database, meanings: Meanings, user_id: str, message: str) -> bool:
    _, subjects, names = await _boundaries(database, user_id)
    if _naming([(subject, message) for subject in subjects]):
        return True
    pairs = [(subject, message) for subject in subjects if subject not in names]
    return bool(await _covered(meanings, user_id, pairs, unkept={message}))


async def _covered(meanings: Meanings, user_id: str, pairs: list[Pair], unkept: Set[str] = frozenset()) -> set[str]:
    """The network takes any name for any other, so under a word like a name, a text that any name covers is spared."""

    async def above(threshold: float, asked: list[Pair]) -> set[Pair]:
        related = await meanings.standing(user_id, "covers", asked, unkept)
        return {pair for pair, share in related.items() if share >= threshold}

    found = await above(thresholds.LEAVES_ALONE, pairs)
    words = {subject for subject, _ in found if len(subject.split()) == 1}
    alike = await above(thresholds.IS_LIKE_A_NAME, list(product(words, _ANY_NAMES)))
    doubted = {pair for pair in found if alike.issuperset(product(pair[:1], _ANY_NAMES))}
    named = await above(thresholds.LEAVES_ALONE, list(product(_ANY_NAMES, {text for _, text in doubted})))
    spared = {text for _, text in named}
    return {text for subject, text in found if (subject, text) not in doubted or text not in spared}


async def _with_the_lost(database: Database, user_id: str, rows: Sequence[Any]) -> list[Pair]:
    """A remedy, an aim or a plan may rest on someone who has since died or left."""
    if not rows:
        return []
    async with reading(database, user_id) as scope:
        losses = await repository.newest_facts(scope, MOST_LOSSES, "loss")
    return [
        (known_as, row.text)
        for loss in losses
        if loss.status != "superseded" and loss.subject not in (None, SELF)
        for known_as in loss.subject.split()
        for row in rows
        if row.said_at < loss.said_at
    ]


async def _boundaries(database: Database, user_id: str) -> tuple[Sequence[Any], list[str], set[str]]:
    """Their cards, the subjects to leave alone, and those that go only by their words: a known person's."""
    async with reading(database, user_id) as scope:
        boundaries = await repository.boundaries(scope)
        left = [row for row in boundaries if row.attribute == LEAVE]
        meant = await repository.rows(scope, (one for row in boundaries for one in row.derived_from))
        people = await repository.newest_facts(scope, MOST_PEOPLE, "person") if any(row.value for row in left) else []
    known_as = [row.subject.casefold().split() for row in people if row.subject not in (None, SELF)]
    names = set[str]()
    for *relation, name in filter(None, known_as):
        if relation and (named := {row.value for row in left if row.value.casefold() == name}):
            is_the_only_one = all(other[-1] == name for other in known_as if other[:-1] == relation)
            names |= {*named, " ".join(relation)} if is_the_only_one else named
    subjects = [subject for row in left for subject in _subjects(row, meant)]
    return boundaries, list(dict.fromkeys([*subjects, *sorted(names)])), names


def _subjects(boundary: Any, meant: Sequence[Any]) -> list[str]:
    """Its own words for it, or else those of the cards that "that" meant, facts first."""
    if boundary.value:
        return [boundary.value]
    its_own = sorted((row for row in meant if row.id in boundary.derived_from), key=lambda row: not row.attribute)
    return [row.text for row in its_own[:MOST_MEANT]]


def _naming(pairs: Sequence[Pair]) -> set[str]:
    """The texts that hold every distinctive word of their subject."""
    sought = {subject: traces(subject) for subject in {subject for subject, _ in pairs}}
    folded = {text: fold(text) for text in {text for _, text in pairs}}
    # Few texts even hold the letters, and those are far cheaper to look for than words.
    likely = [(subject, text) for subject, text in pairs if all(word in folded[text] for word in sought[subject])]
    return {text for subject, text in likely if sought[subject] and sought[subject] <= traces(text)}
