"""LLM extraction of facts, off the reply path. The turns table is its queue, so a restart loses nothing."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NoReturn

from heartkeep.contracts.base import storable, utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.cues import FactCandidate
from heartkeep.runtime.background import every, lull
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep.runtime.settings import Settings
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.comparison import Comparer, Comparison, Told
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.writer import CardWriter
from heartkeep_memory.llm_extraction import facts, repository
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.transaction import Store, Transaction

AT_ONCE = 8
POLL_SECONDS = 1.0
MOST_DEFERRED_SECONDS = 10.0
RETRY_SECONDS = (1.0, 30.0)

log = logging.getLogger(__name__)


class Extractor:
    def __init__(self, store: Store, comparer: Comparer, llm: Llm, settings: Settings) -> None:
        self.is_on = settings.llm_extraction and bool(settings.allowed_models)
        self._store = store
        self._comparer = comparer
        self._llm = llm
        self._lease = timedelta(seconds=2 * settings.llm_reply_seconds)
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> NoReturn:
        await every(POLL_SECONDS, self._work)

    async def _work(self) -> None:
        while True:
            await lull(MOST_DEFERRED_SECONDS)
            self._woken.clear()
            now = utc_now()
            claimed = await repository.lease(self._store.database, now, now + self._lease, AT_ONCE)
            for outcome in await asyncio.gather(*map(self._extract, claimed), return_exceptions=True):
                if outcome is not None:
                    log.warning("An extraction will be tried again: %s", type(outcome).__name__)
            if not claimed:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await self._woken.wait()

    async def _extract(self, turn: Any) -> None:
        facts = await self._ask(turn) if turn.attempts <= len(RETRY_SECONDS) + 1 else None
        comparison = await self._comparer.compare(turn.user_id, [Told(facts or [], turn.at)])
        async with self._store.transaction(turn.user_id) as transaction:
            saved_ids = await repository.saved_ids(transaction, turn.id, turn.message)
            if saved_ids is None:
                return  # Some or all of it was forgotten meanwhile.
            if facts is not None:
                await _keep(transaction, saved_ids, facts, comparison)
                await repository.release(transaction, turn.id)
            elif turn.attempts <= len(RETRY_SECONDS):
                retry_at = utc_now() + timedelta(seconds=RETRY_SECONDS[turn.attempts - 1])
                await repository.release(transaction, turn.id, retry_at)
            else:
                await repository.park(transaction, turn.id)

    async def _ask(self, turn: Any) -> list[FactCandidate] | None:
        config = LlmConfig.model_validate(turn.llm)
        try:
            answer = await self._llm.ask(facts.messages(turn.message), config, facts.Extracted)
        except LlmFailure:
            return None
        for fact in answer.facts:
            fact.subject, fact.attribute = storable(fact.subject), storable(fact.attribute)
        return facts.verified(answer, turn.message)


async def _keep(
    transaction: Transaction, saved_ids: Sequence[str], facts: Sequence[FactCandidate], comparison: Comparison
) -> None:
    saved = await cards.by_ids(transaction, saved_ids) if facts else []
    episode = next((card for card in saved if card.kind == "episode"), None)
    if episode is None or not transaction.user.settings.memory_enabled:
        return
    writer = CardWriter(transaction, comparison)
    await writer.add_facts(Said.of_card(episode), [fact for fact in facts if not _already_found(fact, saved)])
    await writer.write()


def _already_found(fact: FactCandidate, saved: Sequence[StoredCard]) -> bool:
    """The network's reading of a message stands over the model's."""
    return any(fact.value.lower() in (card.quote or "").lower() for card in saved if card.attribute)
