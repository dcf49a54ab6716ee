"""Stored facts, as the rules in `heartkeep_memory.cards.facts` see them."""

from dataclasses import fields
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from heartkeep_memory.cards.facts import KnownFact
from heartkeep_memory.storage.tables import cards

_NAMES = [field.name for field in fields(KnownFact)]
_ALL = select(*(cards.c[name] for name in _NAMES)).where(
    cards.c.user_id == bindparam("user"), cards.c.attribute.is_not(None)
)


def to_known(card: Any) -> KnownFact:
    return KnownFact(**{name: getattr(card, name) for name in _NAMES})


async def known_facts(connection: AsyncConnection, user_id: str) -> list[KnownFact]:
    """All of them, whatever their status."""
    return [to_known(row) for row in await connection.execute(_ALL, {"user": user_id})]
