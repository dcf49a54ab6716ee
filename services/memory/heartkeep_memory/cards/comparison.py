"""How new facts relate to known ones. The network is slow, so this is worked out before the write transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from heartkeep.contracts.cues import FactCandidate
from heartkeep.contracts.reading import Embedding
from heartkeep.runtime.encoder import unpack
from heartkeep.text.words import fold
from heartkeep_memory.cards import repository
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.meanings.cache import Meanings, Pair, Relations
from heartkeep_memory.meanings.overlap import overlaps, roots
from heartkeep_memory.storage.transaction import Store, find_user

NEWEST = 150
NEWEST_OF_A_KIND = 50
FACTS_A_MESSAGE = 12
COMPARED = 48
PASSES_A_MESSAGE = 14
LEAST_PASSES = 4
NEARNESS_WEIGHT = 3.0


@dataclass(frozen=True)
class Told:
    """One message's facts."""

    facts: Sequence[FactCandidate]
    at: datetime
    embedding: Embedding | None = None
    speaker: str | None = None
    """None for the user."""


@dataclass(frozen=True)
class Comparison:
    relations: Relations = field(default_factory=dict)
    """By the texts of a later fact and an earlier one."""
    card_ids: set[str] = field(default_factory=set)
    """The stored facts among those, and any with the very words of a new one."""


@dataclass(frozen=True)
class _Fact:
    id: str | None
    text: str
    attribute: str
    at: datetime
    speaker: str | None
    is_current: bool
    embedding: Embedding | None

    @cached_property
    def roots(self) -> frozenset[str]:
        return roots(self.text)


class Comparer:
    def __init__(self, store: Store, meanings: Meanings) -> None:
        self._store = store
        self._meanings = meanings

    async def compare(self, user_id: str, messages: Sequence[Told]) -> Comparison:
        """Each message's facts with the stored ones, and with those of the messages before it."""
        comparison, told = Comparison(), [facts for facts in map(_new_facts, messages) if facts]
        known = await self._known(user_id, {fact.attribute for facts in told for fact in facts}) if told else None
        if known is None:
            return comparison
        for facts in told:
            passes = max(LEAST_PASSES, PASSES_A_MESSAGE // len(facts))
            for fact in facts:
                pairs = [(_in_order(fact, old), old) for old in _shortlist(fact, known)]
                related = await self._meanings.relate(user_id, [pair for pair, _ in pairs], passes)
                comparison.relations.update(related)
                comparison.card_ids.update(old.id for pair, old in pairs if old.id and pair in related)
            known = [*facts, *known]
        wordings = {fold(fact.text) for message in messages for fact in message.facts}
        comparison.card_ids.update(old.id for old in known if old.id and fold(old.text) in wordings)
        return comparison

    async def _known(self, user_id: str, attributes: set[str]) -> list[_Fact] | None:
        """Newest first. None with memory off."""
        async with self._store.read(user_id) as scope:
            user = await find_user(scope)
            if user and not user.settings.memory_enabled:
                return None
            rows = await repository.outlines(scope, NEWEST)
            for attribute in attributes if len(rows) == NEWEST else ():
                rows += await repository.outlines(scope, NEWEST_OF_A_KIND, attribute)
        return [_stored(row) for row in {row.id: row for row in rows}.values() if row.attribute not in BOUNDARIES]


def _new_facts(told: Told) -> list[_Fact]:
    stated = [fact for fact in told.facts if fact.attribute not in BOUNDARIES][:FACTS_A_MESSAGE]
    return [_Fact(None, fact.text, fact.attribute, told.at, told.speaker, True, told.embedding) for fact in stated]


def _stored(row: Any) -> _Fact:
    embedding = Embedding(encoder=row.encoder, vector=row.vector) if row.vector else None
    speaker = None if row.by_user else row.speaker
    return _Fact(row.id, row.text, row.attribute, row.said_at, speaker, row.status != "superseded", embedding)


def _shortlist(fact: _Fact, known: Sequence[_Fact]) -> list[_Fact]:
    """Likeliest first: by shared words, kind, nearness and how lately it was told."""
    rivals = [old for old in known if old.speaker == fact.speaker and (old.is_current or old.at > fact.at)]
    shared = overlaps(fact.roots, [old.roots for old in rivals])

    def promise(place: int) -> float:
        old = rivals[place]
        alike = old.attribute == fact.attribute or (old.attribute == "plan" and fact.attribute in ("off", "loss"))
        return shared[place] + alike + NEARNESS_WEIGHT * _cosine(fact, old) + 2 / (1 + place)

    return [rivals[place] for place in sorted(range(len(rivals)), key=promise, reverse=True)[:COMPARED]]


def _cosine(fact: _Fact, other: _Fact) -> float:
    one, two = fact.embedding, other.embedding
    if not (one and two and (one.encoder, len(one.vector)) == (two.encoder, len(two.vector))):
        return 0.0
    return float(unpack(one.vector) @ unpack(two.vector))


def _in_order(new: _Fact, known: _Fact) -> Pair:
    return (known.text, new.text) if known.at > new.at else (new.text, known.text)
