"""Adding what was said to a user's cards: repeated facts merge, and changed ones supersede."""

from collections.abc import Sequence

from heartkeep.contracts.cues import LEAVE, FactCandidate
from heartkeep.contracts.reading import Embedding
from heartkeep.network.reading import Shares
from heartkeep.text.secrets import MASK
from heartkeep_memory.cards import drafts, repository
from heartkeep_memory.cards.boundaries import BOUNDARIES
from heartkeep_memory.cards.comparison import Comparison
from heartkeep_memory.cards.drafts import Previous, Said
from heartkeep_memory.cards.reconciling import reconcile
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.transaction import Transaction

MOST_OF_A_MESSAGE = 0.6

_REVISED = {
    *("status", "superseded_by", "closed_at", "fades_at"),
    *("said_at", "sensitivity", "origins", "message_ids", "spans"),
}


class CardWriter:
    """Collects cards and changes, from one message or many, and writes them together."""

    def __init__(self, transaction: Transaction, comparison: Comparison) -> None:
        self._transaction = transaction
        self._relations = comparison.relations
        self._unloaded = set(comparison.card_ids)
        self._new: dict[str, StoredCard] = {}
        self._stored: dict[str, StoredCard] = {}
        self._changed: set[str] = set()
        self._embeddings: dict[str, Embedding] = {}
        self._compared_as: dict[str, str] = {}

    def add(self, card: StoredCard, embedding: Embedding | None = None) -> None:
        self._new[card.id] = card
        if embedding:
            self._embeddings[card.id] = embedding

    async def add_facts(
        self,
        said: Said,
        candidates: Sequence[FactCandidate],
        previous: Previous | None = None,
        raised: Sequence[str] = (),
    ) -> None:
        """`raised` are the cards that "leave that alone" means, unless this message tells of something itself."""
        told: list[str] = []
        for candidate in sorted(candidates, key=lambda candidate: candidate.attribute == LEAVE):
            if MASK.strip("[]") == (candidate.exact_value or "").strip("[]") or MASK in candidate.value:
                continue
            card = drafts.fact(said, candidate, self._transaction.user.settings.timezone, previous)
            if candidate.attribute == LEAVE and not candidate.value:
                card.derived_from = list(told or raised)
            card = await self.add_fact(card, candidate)
            told += [] if candidate.attribute in BOUNDARIES else [card.id]

    async def add_fact(self, card: StoredCard, candidate: FactCandidate) -> StoredCard:
        """The card that holds the fact afterwards."""
        await self._load(card)
        self._compared_as[card.id] = candidate.text
        known = [old for old in (self._stored | self._new).values() if old.attribute and old.id != card.id]
        verdict = reconcile(card, candidate.changes, known, self._relate)
        if held := self._card(card.id) or verdict.repeats:
            self._merge(held, card)
        else:
            self.add(held := card)
        if verdict.ended_by:
            await self._supersede(held, by=verdict.ended_by)
        for old in verdict.ends:
            await self._supersede(old, by=held)
            # A plan that ends another and keeps its day may be calling it off, so nobody asks how it went.
            if held is card and card.kind == old.kind == "follow_up" and card.event_date == old.event_date is not None:
                card.resolved = True
        return held

    async def end(self, old: StoredCard, by: StoredCard) -> None:
        self._hold([old])
        await self._supersede(self._stored[old.id], by)

    async def write(self) -> list[StoredCard]:
        """The new cards."""
        for card_id in self._changed - self._new.keys():
            await repository.change(self._transaction, [card_id], **self._stored[card_id].model_dump(include=_REVISED))
        await repository.add(self._transaction, list(self._new.values()), self._embeddings)
        return list(self._new.values())

    async def _load(self, fact: StoredCard) -> None:
        """What it may repeat or end. A stored message may have given this very card before."""
        wanted = self._unloaded | ({fact.id} if self._new.keys().isdisjoint(fact.origins) else set())
        self._unloaded = set()
        self._hold(await repository.by_ids(self._transaction, wanted))
        if fact.attribute in BOUNDARIES:
            self._hold([StoredCard.model_validate(row) for row in await repository.boundaries(self._transaction)])

    def _relate(self, later: StoredCard, earlier: StoredCard) -> Shares | None:
        compared = self._compared_as
        return self._relations.get((compared.get(later.id, later.text), compared.get(earlier.id, earlier.text)))

    def _hold(self, loaded: Sequence[StoredCard]) -> None:
        """A card that is already held keeps the changes made to it."""
        for card in loaded:
            self._stored.setdefault(card.id, card)

    def _card(self, card_id: str) -> StoredCard | None:
        return self._new.get(card_id) or self._stored.get(card_id)

    def _merge(self, held: StoredCard, repeat: StoredCard) -> None:
        held.origins = list(dict.fromkeys([*held.origins, *repeat.origins]))
        held.spans = list(dict.fromkeys([*held.spans, *repeat.spans]))
        held.message_ids = list(dict.fromkeys([*held.message_ids, *repeat.message_ids]))
        held.said_at = max(held.said_at, repeat.said_at)
        held.sensitivity = max(held.sensitivity, repeat.sensitivity)
        self._changed.add(held.id)

    async def _supersede(self, old: StoredCard, by: StoredCard) -> None:
        """A message that said little else goes with it."""
        self._hold(await repository.by_ids(self._transaction, [one for one in old.origins if not self._card(one)]))
        sources = filter(None, (self._card(origin) for origin in old.origins if origin not in by.origins))
        for card in [old, *(message for message in sources if _says_little_but(old, message))]:
            if card.status == "superseded":
                continue
            counted = card.id not in self._new
            self._transaction.user.count(card.kind, card.status, -counted)
            card.status, card.fades_at, card.superseded_by, card.closed_at = "superseded", None, by.id, by.said_at
            self._transaction.user.count(card.kind, card.status, counted)
            self._changed.add(card.id)


def _says_little_but(fact: StoredCard, message: StoredCard) -> bool:
    stated = sum(end - start for source, start, end in fact.spans if source == message.id)
    return not message.attribute and stated >= MOST_OF_A_MESSAGE * len(message.text)
