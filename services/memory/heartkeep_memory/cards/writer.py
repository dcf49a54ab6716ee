"""Adding what was said to a user's cards: repeated facts merge, and changed ones supersede."""

from collections.abc import Sequence
from dataclasses import fields

from heartkeep.contracts.cues import FactCandidate
from heartkeep.contracts.reading import Embedding
from heartkeep.text.secrets import MASK
from heartkeep.text.subjects import UNSTATED
from heartkeep_memory.cards import drafts, repository
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.facts import KnownFact, amended, reconcile
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.transaction import Transaction

COMPARED_FACTS = 100
"""A new fact is compared with this many of the latest of its attribute, which caps the cost of a turn."""

_RIVALS = {"job": "employer", "employer": "job", "likes": "dislikes", "dislikes": "likes"}
_REVISED = {
    "status",
    "superseded_by",
    "closed_at",
    "fades_at",
    "said_at",
    "sensitivity",
    "origins",
    "message_ids",
    "spans",
}


class CardWriter:
    """Collects cards and changes, from one message or many, and writes them together."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._new: dict[str, StoredCard] = {}
        self._stored: dict[str, StoredCard] = {}
        self._changed: set[str] = set()
        self._embeddings: dict[str, Embedding] = {}
        self._known: dict[str, dict[str, KnownFact]] = {}

    def add(self, card: StoredCard, embedding: Embedding | None = None) -> None:
        self._new[card.id] = card
        if embedding:
            self._embeddings[card.id] = embedding

    async def add_facts(self, said: Said, candidates: Sequence[FactCandidate]) -> None:
        for candidate in (candidate for candidate in candidates if MASK.strip("[]") != candidate.value.strip("[]")):
            if candidate.subject != UNSTATED:
                theirs = drafts.as_said_by(said, candidate)
                await self.add_fact(drafts.fact(said, theirs, self._transaction.user.settings.timezone), theirs)
            elif said.by_user:
                await self._amend(said, candidate)

    async def add_fact(self, card: StoredCard, candidate: FactCandidate) -> StoredCard:
        """The card that holds the fact afterwards."""
        attribute = card.attribute or ""
        related = dict.fromkeys([attribute, "name", _RIVALS.get(attribute, attribute)])
        known = [fact for name in related for fact in (await self._facts(name)).values()]
        known = [fact for fact in known if self._same_speaker(fact, card)]
        verdict = reconcile(candidate, card.said_at, card.event_date, known)
        if held := self._card(verdict.duplicate_of or card.id):
            self._merge(held, card)
        else:
            held = card
            self.add(card)
            self._remember(card)
        if verdict.status == "superseded":
            await self._supersede(held, by=None)
        for old in filter(None, map(self._card, verdict.supersedes)):
            if old is not held:
                await self._supersede(old, by=held)
        return held

    async def write(self) -> list[StoredCard]:
        """The new cards."""
        for card_id in self._changed - self._new.keys():
            await repository.change(self._transaction, [card_id], **self._stored[card_id].model_dump(include=_REVISED))
        await repository.add(self._transaction, list(self._new.values()), self._embeddings)
        return list(self._new.values())

    async def _amend(self, said: Said, amendment: FactCandidate) -> None:
        self._hold(await repository.newest_facts(self._transaction, COMPARED_FACTS))
        self._hold(await repository.newest_episodes(self._transaction, 1))
        theirs = [card for card in (self._stored | self._new).values() if said.id not in card.origins and card.by_user]
        episodes = [card for card in theirs if card.kind == "episode" and card.said_at <= said.at]
        previous = max(reversed(episodes), key=lambda card: card.said_at).id if episodes else None
        facts = [card for card in theirs if card.attribute]
        just_told = [_to_known(card) for card in theirs if previous in card.origins]
        if change := amended(amendment, said.at, [_to_known(card) for card in facts], just_told):
            mistaken, candidate = change
            card = await self.add_fact(
                drafts.fact(said, candidate, self._transaction.user.settings.timezone), candidate
            )
            if mistaken and (old := self._card(mistaken.id)) and old is not card:
                await self._supersede(old, by=card)

    def _hold(self, loaded: Sequence[StoredCard]) -> list[StoredCard]:
        """A card that is already held keeps the changes made to it."""
        return [self._stored.setdefault(card.id, card) for card in loaded]

    def _card(self, card_id: str) -> StoredCard | None:
        return self._new.get(card_id) or self._stored.get(card_id)

    def _same_speaker(self, fact: KnownFact, card: StoredCard) -> bool:
        """In a transcript with several named speakers, each has their own home and their own sister."""
        other = self._card(fact.id)
        return other is None or (other.by_user == card.by_user and (card.by_user or other.speaker == card.speaker))

    def _remember(self, card: StoredCard) -> None:
        if card.attribute in self._known:
            self._known[card.attribute][card.id] = _to_known(card)

    async def _facts(self, attribute: str) -> dict[str, KnownFact]:
        if attribute not in self._known:
            latest = self._hold(await repository.newest_facts(self._transaction, COMPARED_FACTS, attribute))
            self._known[attribute] = {card.id: _to_known(card) for card in reversed(latest)}
        return self._known[attribute]

    def _merge(self, held: StoredCard, repeat: StoredCard) -> None:
        held.origins = list(dict.fromkeys([*held.origins, *repeat.origins]))
        held.spans = list(dict.fromkeys([*held.spans, *repeat.spans]))
        held.message_ids = list(dict.fromkeys([*held.message_ids, *repeat.message_ids]))
        held.said_at = max(held.said_at, repeat.said_at)
        held.sensitivity = max(held.sensitivity, repeat.sensitivity)
        self._changed.add(held.id)
        self._remember(held)

    async def _supersede(self, old: StoredCard, by: StoredCard | None) -> None:
        """The messages that stated it go with it, unless they also state what replaces it, or were written by hand."""
        sources = [origin for origin in old.origins if by is None or origin not in by.origins]
        unseen = [origin for origin in sources if self._card(origin) is None]
        self._hold(await repository.by_ids(self._transaction, unseen))
        for card in [old, *filter(None, map(self._card, sources))]:
            if card.status == "superseded" or (card is not old and card.attribute):
                continue
            counted = card.id not in self._new
            self._transaction.user.count(card.kind, card.status, -counted)
            card.status, card.fades_at = "superseded", None
            card.superseded_by, card.closed_at = (by.id, by.said_at) if by else (None, None)
            self._transaction.user.count(card.kind, card.status, counted)
            self._changed.add(card.id)
            self._remember(card)


def _to_known(card: StoredCard) -> KnownFact:
    return KnownFact(*(getattr(card, field.name) for field in fields(KnownFact)))
