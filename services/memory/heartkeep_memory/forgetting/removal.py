"""Finding what a request to forget covers, removing it from every table, and erasing a whole user."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.cards import Forgetting
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.users import Receipt
from heartkeep_memory.affective import learning
from heartkeep_memory.cards import drafts as making
from heartkeep_memory.cards.repository import CARD_COLUMNS, batches
from heartkeep_memory.forgetting.matter import Holdings, Reach, TurnText, is_digest, shared_words
from heartkeep_memory.sessions import lifecycle as sessions
from heartkeep_memory.storage import tables, tombstones
from heartkeep_memory.storage.records import StoredCard, StoredTurn
from heartkeep_memory.storage.tables import cards, turns
from heartkeep_memory.storage.transaction import Account, find_user

CONFIRM_WITHIN = timedelta(minutes=30)

_BLANK = {
    "message": "",
    "response": "",
    "used_ids": [],
    "saved_ids": [],
    "emotion": Emotion.unknown(),
    "topic": "everyday",
    "level": "none",
    "sensitivity": 0.0,
    "shapes_affect": False,
}


async def holdings(connection: AsyncConnection, user_id: str) -> Holdings:
    all_cards = select(*CARD_COLUMNS).where(cards.c.user_id == user_id).order_by(cards.c.position)
    texts = select(*turns.c[tuple(TurnText.model_fields)]).where(turns.c.user_id == user_id).order_by(turns.c.number)
    card_rows, turn_rows = await connection.execute(all_cards), await connection.execute(texts)
    return await asyncio.to_thread(
        lambda: Holdings(
            [StoredCard.model_validate(row._asdict()) for row in card_rows],
            [TurnText.model_validate(row._asdict()) for row in turn_rows],
        )
    )


async def find(connection: AsyncConnection, request: RecallRequest) -> Forgetting | None:
    cues, user = request.perceived.cues, await find_user(connection, request.user_id)
    last = user and user.last_turn
    asked = bool(last and last.asked_to_forget_everything and request.at - last.at < CONFIRM_WITHIN)
    action = cues.request.action if cues.request else None
    if asked and cues.answer == "no" and action not in ("forget_subject", "forget_last"):
        return Forgetting(outcome="cancelled", everything=True)
    confirmed = asked and (action == "forget_everything" or (cues.answer == "yes" and action != "forget_subject"))
    if not confirmed and not making.asks_to_forget(request.perceived):
        return None
    held = await holdings(connection, request.user_id)
    everything = confirmed or action == "forget_everything"
    reach = (
        held.everything() if everything else await asyncio.to_thread(held.requested, cues.request, request.session_id)
    )
    if reach == Reach():
        return Forgetting(outcome="nothing_found", everything=everything)
    if everything:
        outcome = Forgetting(outcome="forgotten" if confirmed else "needs_confirmation", everything=True)
    else:
        outcome = Forgetting(outcome="forgotten", card_ids=sorted(reach.card_ids), turn_ids=sorted(reach.turn_ids))
    return outcome.model_copy(update={"count": held.count(reach)})


async def forget(account: Account, held: Holdings, reach: Reach, replaced: str | None = None) -> set[str]:
    """Gives the words that must not be stored again. `replaced` is a card that is about to be written anew."""
    telltales = await asyncio.to_thread(held.telltales, reach)
    doomed = [card for card in held.cards if card.id in reach.card_ids]
    await account.delete_cards(doomed)
    await _revive(account, held, [card for card in doomed if card.id != replaced])
    touched = await _clear_turns(account, held, reach, telltales)
    await tombstones.bury(account, map(tombstones.of_id, [*reach.card_ids, *touched]))
    emptied = {turn.session_id for turn in held.turns if turn.id in reach.turn_ids}
    for card in held.cards:
        if is_digest(card) and card.id not in reach.card_ids and card.session_id in emptied:
            await sessions.summarise(account, str(card.session_id))
    _clear_user(account, reach, touched)
    await learning.relearn(account)
    account.removed_words = True
    return telltales


def blanked(turn: StoredTurn) -> StoredTurn:
    """A forgotten turn keeps its place, its `request_id` and how its strategy fared."""
    details = turn.details.model_copy(update={"state": sessions.unread(turn.details.state), "safety": Safety()})
    return turn.model_copy(update=_BLANK | {"details": details})


def without_cards(state: JsonObject, card_ids: Collection[str]) -> JsonObject:
    """The planner's state or presence, with null in place of a card's id and of a thought that carries one."""

    def cleared(value: object) -> object:
        named = value.get("memory_id") if isinstance(value, dict) else value
        if isinstance(named, str) and named in card_ids:
            return None
        return without_cards(value, card_ids) if isinstance(value, dict) else value

    return {key: cleared(value) for key, value in state.items()} if card_ids else state


async def erase(account: Account) -> Receipt:
    """Only turns leave tombstones, against a retry. To import a file afterwards is a choice to start again from it."""
    if not account.exists:
        return Receipt(user_id=account.user.id)
    run = account.connection.execute
    spoken = turns.delete().where(account.owns(turns)).returning(*turns.c["id", "request_id", "message"])
    said = (await run(spoken)).all()
    receipt = Receipt(
        user_id=account.user.id,
        turns=len(said),
        memories=(await run(cards.delete().where(account.owns(cards)))).rowcount,
        sessions=(await run(tables.sessions.delete().where(account.owns(tables.sessions)))).rowcount,
        check_ins=(await run(tables.check_ins.delete().where(account.owns(tables.check_ins)))).rowcount,
    )
    await run(tables.users.delete().where(tables.users.c.id == account.user.id))
    if not account.user.demo:
        requests = [tombstones.of_request(row.request_id, row.message) for row in said if row.request_id]
        ids = [tombstones.of_id(row.id) for row in said]
        await tombstones.bury(account, [*requests, *ids], erased=True)
    account.exists, account.erased, account.removed_words = False, True, not account.user.demo
    return receipt


async def _revive(account: Account, held: Holdings, doomed: Sequence[StoredCard]) -> None:
    """What a forgotten fact replaced stands again, unless something later replaced that in turn."""
    successors = {card.id: card.superseded_by for card in doomed}
    for card in held.cards:
        if card.id in successors or card.superseded_by not in successors:
            continue
        successor: str | None = card.superseded_by
        for _ in successors:  # Bounded, since a restored export could hold a loop.
            successor = successors.get(successor or "", successor)
        if successor is None:
            await account.change_cards([card.id], status="current", superseded_by=None, closed_at=None)
        else:
            await account.change_cards([card.id], superseded_by=successor)


async def _clear_turns(account: Account, held: Holdings, reach: Reach, telltales: set[str]) -> set[str]:
    """Empty the turns that said it or asked about it, and the replies that echoed it."""
    episodes = {card.id for card in held.cards} - reach.card_ids

    def sort_out() -> tuple[set[str], set[str]]:
        sought = list(zip(held.turns, held.sought(reach, telltales), strict=True))
        asking = (turn for turn, words in sought if turn.id not in episodes and shared_words(words, turn.message))
        echoing = (
            turn
            for turn, words in sought
            if reach.card_ids.intersection(turn.used_ids) or shared_words(words, turn.response)
        )
        return {turn.id for turn in asking} | reach.turn_ids, {turn.id for turn in echoing}

    emptied, echoes = await asyncio.to_thread(sort_out)
    mine = turns.update().where(account.owns(turns))
    for batch in batches(list(echoes - emptied)):
        await account.connection.execute(mine.where(turns.c.id.in_(batch)).values(response="", used_ids=[]))
    for batch in batches(list(emptied)):
        rows = await account.connection.execute(select(turns).where(account.owns(turns), turns.c.id.in_(batch)))
        blanks = [blanked(StoredTurn.model_validate(row._asdict())) for row in rows]
        changes = [_BLANK | {"details": turn.details, "turn": turn.id} for turn in blanks]
        if changes:
            cleared = mine.where(turns.c.id == bindparam("turn")).values(extract_after=None, parked_at=None)
            await account.connection.execute(cleared, changes)
    return emptied | echoes


def _clear_user(account: Account, reach: Reach, touched: set[str]) -> None:
    user = account.user
    user.planner_state = without_cards(user.planner_state, reach.card_ids)
    if user.state:
        user.state = user.state.model_copy(update={"presence": without_cards(user.state.presence, reach.card_ids)})
    if user.last_turn is None:
        return
    if user.last_turn.memory_id in reach.card_ids:
        user.last_turn = user.last_turn.model_copy(update={"memory_id": None})
    if user.state and user.last_turn.turn_id in touched:
        user.state = sessions.unread(user.state)
        user.last_turn = user.last_turn.model_copy(update={"thread_key": None, "confidence": 0.0, "valence": 0.0})
