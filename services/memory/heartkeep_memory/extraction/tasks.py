"""LLM extraction of facts, off the reply path. The turns table is its queue, so a restart loses nothing."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NoReturn

from sqlalchemy import bindparam, exists, select, tuple_

from heartkeep.contracts.base import storable, utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.cues import FactCandidate
from heartkeep.runtime.background import every, lull
from heartkeep.runtime.llm import Llm, LlmFailure
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.facts import extraction
from heartkeep_memory.cards.repository import card_rows
from heartkeep_memory.cards.writer import Intake
from heartkeep_memory.forgetting.purge import Store
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.tables import turns
from heartkeep_memory.storage.transaction import Account

AT_ONCE = 8
POLL_SECONDS = 1.0
MOST_DEFERRED_SECONDS = 10.0
RETRY_SECONDS = (1.0, 30.0)

_IS_DUE = turns.c.extract_after <= bindparam("now")
_ANY_DUE = select(exists().where(_IS_DUE))
_NEXT_DUE = select(turns.c.user_id, turns.c.id).where(_IS_DUE).order_by(turns.c.extract_after).limit(AT_ONCE)
# It skips locked rows, since waiting for several could deadlock with a forgetting.
_LEASE = (
    turns.update()
    .where(tuple_(turns.c.user_id, turns.c.id).in_(_NEXT_DUE.with_for_update(skip_locked=True)))
    .values(extract_after=bindparam("until"), attempts=turns.c.attempts + 1)
    .returning(*turns.c["user_id", "id", "message", "llm", "attempts"])
)
_LEASED = (turns.c.user_id == bindparam("user"), turns.c.id == bindparam("turn"), turns.c.extract_after.is_not(None))
_SAVED_IDS = select(turns.c.saved_ids).where(*_LEASED)
_FINISH = turns.update().where(*_LEASED)

log = logging.getLogger(__name__)


class Extractor:
    def __init__(self, store: Store, llm: Llm, call_seconds: float) -> None:
        self._store = store
        self._llm = llm
        self._lease = timedelta(seconds=2 * call_seconds)
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> NoReturn:
        await every(POLL_SECONDS, self._work)

    async def _work(self) -> None:
        while True:
            await lull(MOST_DEFERRED_SECONDS)
            self._woken.clear()
            claimed = await self._claim()
            for outcome in await asyncio.gather(*map(self._extract, claimed), return_exceptions=True):
                if outcome is not None:
                    log.warning("An extraction will be tried again: %s", type(outcome).__name__)
            if not claimed:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await self._woken.wait()

    async def _claim(self) -> list[Any]:
        """Lease due turns by putting them off, which keeps other replicas away and outlasts a crash."""
        now = utc_now()
        async with self._store.database.read() as connection:
            if not await connection.scalar(_ANY_DUE, {"now": now}):
                return []
        async with self._store.database.write() as connection:
            return list(await connection.execute(_LEASE, {"now": now, "until": now + self._lease}))

    async def _extract(self, turn: Any) -> None:
        facts = await self._ask(turn) if turn.attempts <= len(RETRY_SECONDS) + 1 else None
        this_turn = {"user": turn.user_id, "turn": turn.id}
        async with self._store.account(turn.user_id) as account:
            saved_ids = await account.connection.scalar(_SAVED_IDS, this_turn)
            if saved_ids is None:
                return  # It was forgotten or erased meanwhile.
            change: dict[str, Any] = {"extract_after": None}
            if facts:
                await _keep(account, saved_ids, facts)
            elif facts is None and turn.attempts <= len(RETRY_SECONDS):
                change["extract_after"] = utc_now() + timedelta(seconds=RETRY_SECONDS[turn.attempts - 1])
            elif facts is None:
                change["parked_at"] = utc_now()
            await account.connection.execute(_FINISH, this_turn | change)

    async def _ask(self, turn: Any) -> list[FactCandidate] | None:
        config = LlmConfig.model_validate(turn.llm)
        try:
            answer = await self._llm.ask(extraction.messages(turn.message), config, extraction.Extracted)
        except LlmFailure:
            return None
        for fact in answer.facts:
            fact.subject, fact.attribute = storable(fact.subject), storable(fact.attribute)
        return extraction.verified(answer, turn.message)


async def _keep(account: Account, saved_ids: Sequence[str], facts: Sequence[FactCandidate]) -> None:
    saved = [StoredCard.model_validate(row) for row in await card_rows(account.connection, account.user.id, saved_ids)]
    episode = next((card for card in saved if card.kind == "episode"), None)
    if episode is None or not account.user.settings.memory_enabled:
        return
    intake = Intake(account)
    await intake.add_facts(Said.of_card(episode), [fact for fact in facts if not _already_found(fact, saved)])
    await intake.write()


def _already_found(fact: FactCandidate, saved: Sequence[StoredCard]) -> bool:
    """The rules' reading of a message stands over the model's."""
    value = fact.value.lower()
    return any(
        value in card.value.lower()
        or card.value.lower() in value
        or (fact.single_valued and (card.subject, card.attribute) == (fact.subject, fact.attribute))
        for card in saved
        if card.value
    )
