from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from heartkeep.contracts.base import LATEST, utc_now
from heartkeep.contracts.briefing import Known, KnownCard
from heartkeep.contracts.cues import LEAVE, SELF
from heartkeep.contracts.vocabulary import HIGH_SENSITIVITY
from heartkeep_memory.briefing import repository
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards import volunteering
from heartkeep_memory.cards.boundaries import MOST_WISHES
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.meanings.cache import Meanings
from heartkeep_memory.sessions import repository as sessions
from heartkeep_memory.storage.records import User
from heartkeep_memory.storage.transaction import Store, find_user
from heartkeep_memory.turns import repository as turns

SESSION_TURNS = 200
SHORT_SESSION = 10
FACTS_OF_A_SESSION = 60


class BriefingService:
    def __init__(self, store: Store, meanings: Meanings) -> None:
        self._store = store
        self._meanings = meanings

    async def as_of(self, user_id: str, at: datetime | None) -> Known:
        if (user := await self._store.user(user_id)) is None:
            return Known(at=at or utc_now())
        until = at or LATEST
        return await self._known(user, at or utc_now(), "", until + timedelta(microseconds=1), until)

    async def for_session(self, user_id: str, session_id: str, at: datetime, with_its_facts: bool = False) -> Known:
        async with self._store.read(user_id) as scope:
            if (user := await find_user(scope)) is None:
                return Known(at=at)
            start = (await sessions.starts(scope, [session_id])).get(session_id, at)
            said = await turns.working(scope, session_id, SESSION_TURNS)
            wants_facts = len(said) > (0 if with_its_facts else SHORT_SESSION)
            latest = await cards.newest_facts(scope, FACTS_OF_A_SESSION) if wants_facts else []
        known = await self._known(user, start, session_id, start, LATEST)
        known.session = said
        if user.settings.memory_enabled:
            known.opener = user.opener if user.session_id == session_id else None
            told = [row for row in latest if row.session_id == session_id and _is_plain_fact(row)]
            known.told_in_session = [_known_card(row, user) for row in await self._allowed(user.id, told)]
        return known

    async def _known(self, user: User, at: datetime, session_id: str, since: datetime, until: datetime) -> Known:
        known = Known(at=at, timezone=user.settings.timezone)
        if not user.settings.memory_enabled:
            return known
        today = at.astimezone(ZoneInfo(known.timezone)).date()
        async with self._store.read(user.id) as scope:
            rows = await repository.standing(scope, session_id, since, until, today)
            boundaries = await cards.boundaries(scope)
            losses = await cards.newest_facts(scope, volunteering.MOST_LOSSES, "loss")
            ended = [row for row in rows if row.superseded_by and session_id]
            successors = await cards.rows(scope, (row.superseded_by for row in ended))
        # What a message of this session ended stays, since the model reads that message; what an edit ended goes.
        in_session = {row.id for row in successors if row.session_id == session_id}
        gone = {row.id for row in ended if row.superseded_by not in in_session}
        rows = await self._allowed(user.id, [row for row in rows if row.id not in gone])
        wishes = [row for row in boundaries if row.sensitivity < HIGH_SENSITIVITY and row.said_at <= until]
        rows = sorted([*rows, *wishes[:MOST_WISHES]], key=lambda row: -row.position)
        known.cards = [_known_card(row, user) for row in rows]
        known.subjects_to_leave = [row.value for row in boundaries if row.attribute == LEAVE and row.value]
        known.lost = [row.subject for row in losses if row.status == "current" and row.subject not in (None, SELF)]
        return known

    async def _allowed(self, user_id: str, rows: Sequence[Any]) -> list[Any]:
        return await volunteering.allowed(self._store.database, self._meanings, user_id, rows)


def _is_plain_fact(row: Any) -> bool:
    return bool(row.status == "current" and row.sensitivity < HIGH_SENSITIVITY and not row.exact_value)


def _known_card(row: Any, user: User) -> KnownCard:
    card = to_card(row)
    card.status, card.resolved = "current", False
    helped = user.affective.known.recovery_curve.helped_card_ids if user.ablation.affective_memory else []
    return KnownCard(card=card, attribute=row.attribute, has_helped=row.id in helped and row.kind != "follow_up")
