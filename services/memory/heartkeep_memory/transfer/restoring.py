"""An export back into the tables. A user with nothing stored becomes the exported one; others gain what they lack."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import TypeVar

from pydantic import BaseModel

from heartkeep.contracts.base import utc_now
from heartkeep.contracts.characters import character_of
from heartkeep.contracts.transfer import ImportCounts
from heartkeep.contracts.users import PLAN_ENTRIES, SafetyPlan
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.forgetting import emptied_turns
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.sessions import repository as sessions
from heartkeep_memory.stats import repository as stats
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import (
    CHOICES,
    ImportedTurn,
    StoredCard,
    StoredTurn,
    User,
    UserRecord,
    derived_id,
    is_digest,
    summary_id,
)
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.transfer import repository
from heartkeep_memory.transfer.exports import Export

Choices = TypeVar("Choices", bound=BaseModel)


async def restore(transaction: Transaction, source: Export) -> ImportCounts:
    user, exported_cards = transaction.user, len(source.cards)
    forgotten_since = await tombstones.forgotten(transaction) - set(source.forgotten)
    _drop_forgotten(source, forgotten_since)
    is_empty = not (user.turns or user.last_position)
    if is_empty:
        await lifecycle.end(transaction)
    starts = await sessions.starts(transaction, [one.id for one in source.sessions])
    _rename_clashing_sessions(source, starts, user.id)

    said = await repository.absent(transaction, source.turns)
    if is_empty:
        _become(user, source.user)
    elif len(said) == len(source.turns):  # Or else it is this very user's, who has since changed their mind.
        _fill_in_choices(user, source.user)
    _free_request_ids(said, await repository.request_ids(transaction))
    made, met = (
        await repository.absent(transaction, source.cards),
        await repository.absent(transaction, source.sessions),
    )
    if not is_empty:
        for session in met:
            session.ended_at = session.ended_at or session.started_at
        for number, turn in enumerate(said, user.turns + 1):
            turn.number = user.turns = number
        for position, card in enumerate(made, user.last_position + 1):
            card.position = position
        user.sessions += sum(not session.imported for session in met)
    await repository.add(transaction, met, said, source.check_ins)
    await stats.count_turns(transaction, said)
    await repository.add_imported(transaction, source.imported_turns)
    await cards.add(transaction, made)
    await tombstones.bury(transaction, source.forgotten)
    if is_empty and forgotten_since and user.state:
        user.state = emptied_turns.unread(user.state)
    transaction.relearns = bool((said or made) and (forgotten_since or not is_empty))
    return ImportCounts(users=1, sessions=len(met), memories=len(made), skipped=exported_cards - len(made))


def _drop_forgotten(source: Export, digests: Collection[str]) -> None:
    """A message that has lost some words since goes whole: a tombstone cannot say which."""

    touched: set[str] = set()

    def is_buried(held_id: str, text: str) -> bool:
        graves = tombstones.of_id(held_id), tombstones.of_wording(held_id, text), tombstones.of_any_wording(held_id)
        if found := any(grave in digests for grave in graves):
            touched.add(held_id)
        return found

    if not digests:
        return
    source.cards = [card for card in source.cards if not is_buried(card.id, card.text)]
    source.turns = [emptied_turns.blanked(turn) if is_buried(turn.id, turn.message) else turn for turn in source.turns]
    source.imported_turns = [turn for turn in source.imported_turns if not is_buried(turn.id, turn.message)]
    answered: list[StoredTurn | ImportedTurn] = [*source.turns, *source.imported_turns]
    for turn in answered:
        turn.response = "" if is_buried(turn.id, turn.response) else turn.response
    while fallen := {card.id for card in source.cards if _rests_on(card, touched)}:
        touched |= fallen
        source.cards = [card for card in source.cards if card.id not in fallen]


def _rests_on(card: StoredCard, touched: set[str]) -> bool:
    """A model may have put the forgotten words another way."""
    return card.consolidated and not touched.isdisjoint([*card.origins, *card.derived_from])


def _rename_clashing_sessions(source: Export, starts: Mapping[str, datetime], space: str) -> None:
    """Version 0.1.0 numbered each life's sessions alike, so the same id can belong to another conversation."""
    renamed = {
        one.id: derived_id("session", one.id, one.started_at.isoformat())
        for one in source.sessions
        if not one.imported and starts.get(one.id, one.started_at) != one.started_at
    }
    for session in source.sessions:
        session.id = renamed.get(session.id, session.id)
    for turn in source.turns:
        turn.session_id = renamed.get(turn.session_id, turn.session_id)
    for card in source.cards:
        if card.session_id in renamed:
            card.session_id = renamed[card.session_id]
            card.id = summary_id(space, card.session_id) if is_digest(card) else card.id
    source.user.session_id = renamed.get(source.user.session_id or "", source.user.session_id)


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
    user.opener = None  # It could say what has been forgotten since.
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
