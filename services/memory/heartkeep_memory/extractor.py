"""LLM extraction of facts, off the reply path. The turns table is its queue, so a restart loses nothing."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NoReturn

from sqlalchemy import select

from heartkeep.background import every
from heartkeep.contracts.base import storable, utc_now
from heartkeep.contracts.config import LlmConfig
from heartkeep.contracts.cues import FactCandidate
from heartkeep.llm import Llm, LlmFailure
from heartkeep_memory.account import Account
from heartkeep_memory.facts import extraction
from heartkeep_memory.intake import Intake
from heartkeep_memory.making import Said
from heartkeep_memory.records import StoredCard
from heartkeep_memory.rows import card_rows
from heartkeep_memory.store import Store
from heartkeep_memory.tables import turns

AT_ONCE = 8
POLL_SECONDS = 1.0
RETRY_SECONDS = (1.0, 30.0)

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
        is_due = turns.c.extract_after <= now
        due = select(turns.c.user_id, turns.c.id).where(is_due).order_by(turns.c.extract_after).limit(AT_ONCE)
        async with self._store.database.read() as connection:
            wanted = (await connection.execute(due)).all()
        claimed: list[Any] = []
        for user_id, turn_id in wanted:
            lease = turns.update().where(turns.c.user_id == user_id, turns.c.id == turn_id, is_due)
            lease = lease.values(extract_after=now + self._lease, attempts=turns.c.attempts + 1)
            async with self._store.database.write() as connection:
                claimed += await connection.execute(
                    lease.returning(*turns.c["user_id", "id", "message", "llm", "attempts"])
                )
        return claimed

    async def _extract(self, turn: Any) -> None:
        facts = await self._ask(turn) if turn.attempts <= len(RETRY_SECONDS) + 1 else None
        async with self._store.account(turn.user_id) as account:
            this_turn = [account.owns(turns), turns.c.id == turn.id, turns.c.extract_after.is_not(None)]
            saved_ids = await account.connection.scalar(select(turns.c.saved_ids).where(*this_turn))
            if saved_ids is None:
                return  # It was forgotten or erased meanwhile.
            change: dict[str, Any] = {"extract_after": None}
            if facts is not None:
                await _keep(account, saved_ids, facts)
            elif turn.attempts <= len(RETRY_SECONDS):
                change["extract_after"] = utc_now() + timedelta(seconds=RETRY_SECONDS[turn.attempts - 1])
            else:
                change["parked_at"] = utc_now()
            await account.connection.execute(turns.update().where(*this_turn).values(change))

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
