"""When a user was last heard from, which is what retention goes by."""

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.characters import character_of
from heartkeep_memory.storage.scope import USER
from heartkeep_memory.storage.tables import users
from heartkeep_memory.storage.transaction import Transaction

_NOTE = users.update().where(users.c.id == USER)


async def note_activity(transaction: Transaction) -> None:
    """By the wall clock, since a replay or an import has old times. It creates no user."""
    if character_of(transaction.user_id):
        await transaction.owner.execute(_NOTE, heard_at=utc_now())
    else:
        transaction.user.heard_at = utc_now()
