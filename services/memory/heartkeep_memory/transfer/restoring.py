"""An export back into the tables. A user with nothing stored becomes the exported one; others gain what they lack."""

from collections.abc import Collection
from typing import TypeVar

from pydantic import BaseModel

from heartkeep.contracts.base import Contract, utc_now
from heartkeep.contracts.characters import character_of
from heartkeep.contracts.transfer import ImportCounts
from heartkeep.contracts.users import PLAN_ENTRIES, SafetyPlan
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.stats import repository as stats
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import CHOICES, StoredTurn, User, UserRecord
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.transfer import repository
from heartkeep_memory.transfer.exports import Rows

Choices = TypeVar("Choices", bound=BaseModel)


class Opening(Contract):
    user: UserRecord
    is_theirs: bool
    """The user has some of its turns, so any choice that differs is one that they have changed since."""
    has_forgotten_since: bool


class Part(Contract):
    """Each space has an opening, its rows, and a close."""

    space: str
    opening: Opening | None = None
    rows: Rows = Rows()
    skipped: int = 0
    closes: bool = False


class Progress(Contract):
    """What one part of a space leaves for the next to know."""

    was_empty: bool = False
    has_forgotten_since: bool = False
    has_gained: bool = False


async def restore(transaction: Transaction, part: Part, progress: Progress) -> ImportCounts:
    user, rows = transaction.user, part.rows
    if part.opening:
        await _open(transaction, part.opening, progress)
    said, made = await repository.absent(transaction, rows.turns), await repository.absent(transaction, rows.cards)
    met = await repository.absent(transaction, rows.sessions)
    _free_request_ids(said, await repository.request_ids(transaction, said))
    if not progress.was_empty:
        for session in met:
            session.ended_at = session.ended_at or session.started_at
        for number, turn in enumerate(said, user.turns + 1):
            turn.number = user.turns = number
        for position, card in enumerate(made, user.last_position + 1):
            card.position = position
        user.sessions += sum(not session.imported for session in met)
    await repository.add(transaction, met, said, rows.check_ins)
    await stats.count_turns(transaction, said)
    await repository.add_imported(transaction, rows.imported_turns)
    await cards.add(transaction, made)
    await tombstones.bury(transaction, rows.forgotten)
    progress.has_gained |= bool(said or made)
    is_changed = progress.has_forgotten_since or not progress.was_empty
    transaction.relearns = part.closes and progress.has_gained and is_changed
    return ImportCounts(sessions=len(met), memories=len(made), skipped=part.skipped + len(rows.cards) - len(made))


async def _open(transaction: Transaction, opening: Opening, progress: Progress) -> None:
    """A user who becomes the exported one takes its last numbers too, so a turn meanwhile comes after all its rows."""
    user = transaction.user
    progress.was_empty = not (user.turns or user.last_position)
    progress.has_forgotten_since, progress.has_gained = opening.has_forgotten_since, False
    if progress.was_empty:
        await lifecycle.end(transaction)
        _become(user, opening.user)
    elif not opening.is_theirs:
        _fill_in_choices(user, opening.user)


def _free_request_ids(said: list[StoredTurn], taken: Collection[str]) -> None:
    """A client that counts from 1 in each life uses the same id for different turns."""
    for turn in said:
        turn.request_id = None if turn.request_id in taken else turn.request_id


def _become(user: User, exported: UserRecord) -> None:
    """But for what they have chosen since."""
    _fill_in_choices(user, exported)
    for name, value in exported:
        if name not in CHOICES:
            setattr(user, name, value)
    user.episodic_count = user.archived_count = 0  # Counted again as the cards go in.
    user.touched_at = utc_now() if exported.session_id else None


def _fill_in_choices(user: User, exported: UserRecord) -> None:
    if character_of(user.id):
        return
    user.settings = _filled_in(user.settings, exported.settings)
    user.ablation = _filled_in(user.ablation, exported.ablation)
    user.safety_plan = _joined(user.safety_plan, exported.safety_plan)


def _filled_in(own: Choices, exported: Choices) -> Choices:
    """Whatever the user has left at its default."""
    chosen = own.model_dump(exclude_defaults=True)
    return own.model_copy(update={name: value for name, value in exported if name not in chosen})


def _joined(own: SafetyPlan, exported: SafetyPlan) -> SafetyPlan:
    return SafetyPlan(
        **{
            name: [*entries, *(one for one in getattr(exported, name) if one not in entries)][:PLAN_ENTRIES]
            for name, entries in own
        }
    )
