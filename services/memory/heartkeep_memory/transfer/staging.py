"""From an export to the parts that are to be restored: brought up to date, and without what is forgotten since."""

from collections.abc import AsyncIterator, Collection, Mapping
from typing import NamedTuple

from heartkeep.contracts.base import checksum
from heartkeep_memory.forgetting import emptied_turns
from heartkeep_memory.sessions import repository as sessions
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.provenance import missing_links
from heartkeep_memory.storage.records import (
    ImportedTurn,
    Span,
    StoredCard,
    StoredTurn,
    derived_id,
    is_digest,
    is_message,
    summary_id,
)
from heartkeep_memory.storage.transaction import Store
from heartkeep_memory.transfer import repository
from heartkeep_memory.transfer.export_parts import ExportedSpace
from heartkeep_memory.transfer.exports import Rows
from heartkeep_memory.transfer.restoring import Opening, Part


class _Outline(NamedTuple):
    """As much of a card as `missing_links` reads."""

    id: str
    kind: str
    origins: list[str]
    session_id: str | None
    session_position: int | None
    text: str
    quote: str | None
    value: str | None


async def parts_of(store: Store, space: str, source: ExportedSpace) -> AsyncIterator[Part]:
    async with store.read(space) as scope:
        digests = await tombstones.forgotten(scope)
    async for rows in source.parts("forgotten"):
        digests.difference_update(rows.forgotten)
    links = await _missing_links(source)
    fallen = await _fallen_cards(source, digests) if digests else set()
    renamed, user = await _clashing_sessions(store, space, source), source.head.user
    user.session_id = renamed.get(user.session_id or "", user.session_id)
    # A part is written to disk, so what could say something forgotten goes before it is staged.
    user.opener = None
    if digests and user.state:
        user.state = emptied_turns.unread(user.state)
    is_theirs = await _has_any_turn(store, space, source)
    yield Part(space=space, opening=Opening(user=user, is_theirs=is_theirs, has_forgotten_since=bool(digests)))
    async for rows in source.parts("forgotten", "sessions", "turns", "imported_turns", "cards", "check_ins"):
        cards = len(rows.cards)
        _fill_in_links(rows, links, lists_imported="imported_turns" in source.head.model_fields_set)
        _drop_forgotten(rows, digests, fallen)
        _rename_sessions(rows, renamed, space)
        yield Part(space=space, rows=rows, skipped=cards - len(rows.cards))
    yield Part(space=space, closes=True)


async def _missing_links(source: ExportedSpace) -> dict[str, tuple[list[Span], list[str]]]:
    """Version 0.1.0 wrote the same format without spans, checksums and imported messages."""
    lacks_spans = False
    async for rows in source.parts("cards"):
        if lacks_spans := any("spans" not in card.model_fields_set for card in rows.cards):
            break
    if not lacks_spans:
        return {}
    return missing_links([_outline(card) async for rows in source.parts("cards") for card in rows.cards])


def _outline(card: StoredCard) -> _Outline:
    quote, value = (None, None) if card.origins == [card.id] else (card.quote, card.value)
    place, text = (card.session_id, card.session_position), card.text if is_message(card) else ""
    return _Outline(card.id, card.kind, card.origins, *place, text, quote, value)


def _fill_in_links(rows: Rows, links: Mapping[str, tuple[list[Span], list[str]]], lists_imported: bool) -> None:
    for card in rows.cards:
        if card.id in links and "spans" not in card.model_fields_set:
            card.spans, card.derived_from = links[card.id]
    for turn in rows.turns:
        if turn.request_id and turn.message and "checksum" not in turn.model_fields_set:
            turn.checksum = checksum(turn.message)
    if not lists_imported:
        rows.imported_turns = [
            ImportedTurn(
                id=card.id, session_id=card.session_id, at=card.said_at, message=card.text, speaker=card.speaker
            )
            for card in rows.cards
            if card.kind == "episode" and card.session_id and card.session_position is not None
        ]


def _is_buried(held_id: str, text: str, digests: Collection[str]) -> bool:
    graves = tombstones.of_id, lambda one: tombstones.of_wording(one, text), tombstones.of_any_wording
    return bool(digests) and any(grave(held_id) in digests for grave in graves)


async def _fallen_cards(source: ExportedSpace, digests: Collection[str]) -> set[str]:
    """With each card that a model worded from something forgotten: it may have put those words another way."""
    touched: set[str] = set()
    fallen: set[str] = set()
    worded: dict[str, list[str]] = {}
    async for rows in source.parts("turns", "imported_turns", "cards"):
        fallen |= {card.id for card in rows.cards if _is_buried(card.id, card.text, digests)}
        worded |= {card.id: [*card.origins, *card.derived_from] for card in rows.cards if card.consolidated}
        said: list[StoredTurn | ImportedTurn] = [*rows.turns, *rows.imported_turns]
        touched |= {one.id for one in said for text in (one.message, one.response) if _is_buried(one.id, text, digests)}
    touched |= fallen
    while more := {card_id for card_id, sources in worded.items() if not touched.isdisjoint(sources)} - fallen:
        touched, fallen = touched | more, fallen | more
    return fallen


def _drop_forgotten(rows: Rows, digests: Collection[str], fallen: Collection[str]) -> None:
    """A message that has lost some words since goes whole: a tombstone cannot say which."""
    rows.cards = [card for card in rows.cards if card.id not in fallen]
    rows.turns = [emptied_turns.blanked(one) if _is_buried(one.id, one.message, digests) else one for one in rows.turns]
    rows.imported_turns = [turn for turn in rows.imported_turns if not _is_buried(turn.id, turn.message, digests)]
    answered: list[StoredTurn | ImportedTurn] = [*rows.turns, *rows.imported_turns]
    for turn in answered:
        turn.response = "" if _is_buried(turn.id, turn.response, digests) else turn.response


async def _has_any_turn(store: Store, space: str, source: ExportedSpace) -> bool:
    async for rows in source.parts("turns"):
        async with store.read(space) as scope:
            if len(await repository.absent(scope, rows.turns)) < len(rows.turns):
                return True
    return False


async def _clashing_sessions(store: Store, space: str, source: ExportedSpace) -> dict[str, str]:
    """With new ids. Version 0.1.0 numbered each life's sessions alike, so an id can belong to another conversation."""
    renamed = {}
    async for rows in source.parts("sessions"):
        async with store.read(space) as scope:
            starts = await sessions.starts(scope, [one.id for one in rows.sessions])
        for one in rows.sessions:
            if not one.imported and starts.get(one.id, one.started_at) != one.started_at:
                renamed[one.id] = derived_id("session", one.id, one.started_at.isoformat())
    return renamed


def _rename_sessions(rows: Rows, renamed: Mapping[str, str], space: str) -> None:
    for session in rows.sessions:
        session.id = renamed.get(session.id, session.id)
    for turn in rows.turns:
        turn.session_id = renamed.get(turn.session_id, turn.session_id)
    for card in rows.cards:
        if card.session_id and card.session_id in renamed:
            card.session_id = renamed[card.session_id]
            card.id = summary_id(space, card.session_id) if is_digest(card) else card.id
