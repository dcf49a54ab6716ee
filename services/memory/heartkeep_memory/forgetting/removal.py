"""Finding what a request to forget covers, removing it from every table, and erasing a whole user."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import timedelta

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.cards import Forgetting
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.turn import State
from heartkeep.contracts.users import Receipt
from heartkeep_memory.affective import learning
from heartkeep_memory.cards import drafts
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.forgetting import repository
from heartkeep_memory.forgetting.matter import Holdings, Reach, shared_words
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import StoredCard, StoredTurn, is_digest
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.storage.transaction import Transaction, find_user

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


async def find(scope: Scope, request: RecallRequest) -> Forgetting | None:
    cues, user = request.perceived.cues, await find_user(scope)
    last = user and user.last_turn
    asked = bool(last and last.asked_to_forget_everything and request.at - last.at < CONFIRM_WITHIN)
    action = cues.request.action if cues.request else None
    if asked and cues.answer == "no" and action not in ("forget_subject", "forget_last"):
        return Forgetting(outcome="cancelled", everything=True)
    confirmed = asked and (action == "forget_everything" or (cues.answer == "yes" and action != "forget_subject"))
    if not confirmed and not drafts.asks_to_forget(request.perceived):
        return None
    held = await repository.holdings(scope)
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


async def forget(transaction: Transaction, held: Holdings, reach: Reach, replaced: str | None = None) -> set[str]:
    """Gives the words that must not be stored again. `replaced` is a card that is about to be written anew."""
    telltales = await asyncio.to_thread(held.telltales, reach)
    doomed = [card for card in held.cards if card.id in reach.card_ids]
    await cards.delete(transaction, [card.id for card in doomed])
    await _revive(transaction, held, [card for card in doomed if card.id != replaced])
    touched = await _clear_turns(transaction, held, reach, telltales)
    await tombstones.bury(transaction, map(tombstones.of_id, [*reach.card_ids, *touched]))
    emptied = {turn.session_id for turn in held.turns if turn.id in reach.turn_ids}
    for card in held.cards:
        if is_digest(card) and card.id not in reach.card_ids and card.session_id in emptied:
            await lifecycle.summarise(transaction, str(card.session_id))
    _clear_user(transaction, reach, touched)
    await learning.relearn(transaction)
    transaction.removed_words = True
    return telltales


def blanked(turn: StoredTurn) -> StoredTurn:
    """A forgotten turn keeps its place, its `request_id` and how its strategy fared."""
    details = turn.details.model_copy(update={"state": unread(turn.details.state), "safety": Safety()})
    return turn.model_copy(update=_BLANK | {"details": details})


def without_cards(state: JsonObject, card_ids: Collection[str]) -> JsonObject:
    """The planner's state or presence, with null in place of a card's id and of a thought that carries one."""

    def cleared(value: object) -> object:
        named = value.get("memory_id") if isinstance(value, dict) else value
        if isinstance(named, str) and named in card_ids:
            return None
        return without_cards(value, card_ids) if isinstance(value, dict) else value

    return {key: cleared(value) for key, value in state.items()} if card_ids else state


async def erase(transaction: Transaction) -> Receipt:
    """Only turns leave tombstones, against a retry. To import a file afterwards is a choice to start again from it."""
    if not transaction.exists:
        return Receipt(user_id=transaction.user_id)
    receipt, said = await repository.delete_user(transaction)
    if not transaction.user.demo:
        requests = [tombstones.of_request(row.request_id, row.message) for row in said if row.request_id]
        ids = [tombstones.of_id(row.id) for row in said]
        await tombstones.bury(transaction, [*requests, *ids], erased=True)
    transaction.exists, transaction.erased, transaction.removed_words = False, True, not transaction.user.demo
    return receipt


async def _revive(transaction: Transaction, held: Holdings, doomed: Sequence[StoredCard]) -> None:
    """What a forgotten fact replaced stands again, unless something later replaced that in turn."""
    successors = {card.id: card.superseded_by for card in doomed}
    for card in held.cards:
        if card.id in successors or card.superseded_by not in successors:
            continue
        successor: str | None = card.superseded_by
        for _ in successors:  # Bounded, since a restored export could hold a loop.
            successor = successors.get(successor or "", successor)
        if successor is None:
            await cards.change(transaction, [card.id], status="current", superseded_by=None, closed_at=None)
        else:
            await cards.change(transaction, [card.id], superseded_by=successor)


async def _clear_turns(transaction: Transaction, held: Holdings, reach: Reach, telltales: set[str]) -> set[str]:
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
    await repository.blank_replies(transaction, list(echoes - emptied))
    await repository.replace_turns(
        transaction, [blanked(turn) for turn in await repository.whole_turns(transaction, list(emptied))]
    )
    return emptied | echoes


def _clear_user(transaction: Transaction, reach: Reach, touched: set[str]) -> None:
    user = transaction.user
    user.planner_state = without_cards(user.planner_state, reach.card_ids)
    if user.state:
        user.state = user.state.model_copy(update={"presence": without_cards(user.state.presence, reach.card_ids)})
    if user.last_turn is None:
        return
    if user.last_turn.memory_id in reach.card_ids:
        user.last_turn = user.last_turn.model_copy(update={"memory_id": None})
    if user.state and user.last_turn.turn_id in touched:
        user.state = unread(user.state)
        user.last_turn = user.last_turn.model_copy(update={"thread_key": None, "confidence": 0.0, "valence": 0.0})


def unread(state: State) -> State:
    """The state without what was read from its message."""
    blank = State()
    kept = {"emotion": Emotion.unknown(), "intent": blank.intent, "topic": blank.topic, "urgency": 0.0, "shadow": None}
    return state.model_copy(update=kept | {"strategy_reason": ""})
