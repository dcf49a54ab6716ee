"""Carrying a removal out in the tables."""

from collections.abc import Iterator
from datetime import datetime

from heartkeep.contracts.characters import character_of
from heartkeep.contracts.users import Receipt
from heartkeep.text.traces import traces
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.forgetting import emptied_turns, repository
from heartkeep_memory.forgetting.removal_plan import Removal
from heartkeep_memory.sessions import lifecycle
from heartkeep_memory.storage import tombstones
from heartkeep_memory.storage.records import StoredCard, StoredTurn, Tier, is_digest
from heartkeep_memory.storage.transaction import Transaction

TELLING_CHARACTERS = 12
"""A shorter text is taken to be small talk, where there are too many to look at."""
_LINKS = {"spans", "origins", "message_ids"}


def look_ahead(removal: Removal) -> Removal:
    """Ask for the rows that `remove` looks at beside those that it takes, since none is read once it has begun."""
    _ = removal.linked_turns, removal.replaced, removal.sessions_to_sum_up
    return removal


async def remove(transaction: Transaction, removal: Removal) -> None:
    held, deleted = removal.held, removal.deleted_cards
    await cards.delete(transaction, sorted(deleted | {one for one in removal.unworded if is_digest(held.cards[one])}))
    await repository.unqueue(transaction, sorted(deleted))
    await _revive(transaction, removal)
    await _rewrite_cards(transaction, removal)
    await _rewrite_messages(transaction, removal)
    await summarise_again(transaction, removal)
    await tombstones.bury(transaction, _tombstones(removal))

    user = transaction.user
    user.opener, user.forgot_after_turn = None, user.turns
    emptied_turns.drop_cards(user, deleted)
    if user.last_turn and (last := user.last_turn.turn_id) in removal.gone | removal.texts.keys():
        emptied_turns.shorten_last_turn(user, removal.text(last), not removal.loses_its_reading(last))
    transaction.relearns = any(map(held.is_passage, removal.unfelt))
    taken = "\n".join([*removal.words, *map(held.text, removal.unworded)])
    if taken.strip():
        transaction.delete_words(traces(taken) | removal.values or set(removal.words) - {""})


async def summarise_again(transaction: Transaction, removal: Removal) -> None:
    for session_id in removal.sessions_to_sum_up:
        await lifecycle.summarise(transaction, session_id)


async def remove_everything(transaction: Transaction) -> None:
    """But the user's settings and safety plan, and the places of their turns and sessions."""
    card_ids, said = await repository.empty_user(transaction, emptied_turns.EMPTY_TURN, emptied_turns.EMPTY_DETAILS)
    texts = {text for text in said.values() if len(text) >= TELLING_CHARACTERS}
    await tombstones.bury(transaction, [*map(tombstones.of_id, said), *map(tombstones.of_text, texts)])
    user = transaction.user
    emptied_turns.drop_cards(user, set(card_ids))
    emptied_turns.shorten_last_turn(user, "", keeps_reading=False)
    user.planner_state, user.affective, user.opener = {}, Tier(), None
    user.forgot_after_turn = user.turns
    transaction.delete_words()


async def erase(transaction: Transaction, at: datetime, lasting: bool) -> Receipt:
    """Only turns leave tombstones, against a retry. To import a file afterwards is a choice to start again from it."""
    was_staged = await repository.delete_unrestored(transaction)
    receipt, said = await repository.delete_user(transaction)
    if lasting:
        requests = [tombstones.of_request(row.request_id, row.checksum) for row in said if row.request_id]
        await tombstones.bury(transaction, [*requests, *(tombstones.of_id(row.id) for row in said)], erased=True)
    if lasting and not character_of(transaction.user_id):
        await tombstones.note_erasure(transaction, at)
        transaction.announce("user.erased", at)
    if lasting and (transaction.exists or was_staged):
        transaction.delete_words()
    transaction.exists, transaction.erased = False, True
    return receipt


async def _revive(transaction: Transaction, removal: Removal) -> None:
    """What a forgotten fact replaced stands again, unless something later replaced that in turn."""
    successors = {card_id: removal.held.cards[card_id].superseded_by for card_id in removal.deleted_cards}
    for card_id, older in removal.replaced.items():
        successor: str | None = card_id
        for _ in successors if older else ():  # Bounded, since a restored export could hold a loop.
            successor = successors.get(successor or "", successor)
        standing = {"status": "current", "closed_at": None} if successor is None else {}
        replaced = [card.id for card in older if card.id not in successors]
        await cards.change(transaction, replaced, superseded_by=successor, **standing)


async def _rewrite_cards(transaction: Transaction, removal: Removal) -> None:
    held = removal.held
    changed = (removal.texts.keys() | removal.facts.keys()) - removal.gone - {removal.reworded}
    rewritten = []
    for card in await cards.by_ids(transaction, sorted(held.cards.among(changed))):
        change = removal.facts.get(card.id, {}) | _shorter(card, removal)
        if "origins" in change:
            sources = await cards.rows(transaction, removal.facts[card.id]["origins"])
            change["message_ids"] = [one for one in card.message_ids if any(one in row.message_ids for row in sources)]
        if change.keys() <= _LINKS:
            await cards.change(transaction, [card.id] if change else [], **change)
        else:
            rewritten.append(card.model_copy(update=change))
    await cards.rewrite(transaction, rewritten)


def _shorter(card: StoredCard, removal: Removal) -> dict[str, object]:
    if card.id not in removal.texts:
        return {}
    text = removal.texts[card.id]
    change: dict[str, object] = {"text": text, "quote": card.quote and text, "value": card.value and text}
    if card.kind == "session_summary" and traces(card.subject or "") & (traces(card.text) - traces(text)):
        change["subject"] = None
    return change | emptied_turns.NO_READING if removal.loses_its_reading(card.id) else change


async def _rewrite_messages(transaction: Transaction, removal: Removal) -> None:
    held = removal.held
    changed = sorted(held.messages.among({*removal.gone, *removal.texts, *removal.replies, *removal.linked_turns}))
    spoken = await repository.whole_turns(transaction, changed)
    await repository.replace_turns(transaction, [_turn_after(turn, removal) for turn in spoken])
    imported = set(changed) - {turn.id for turn in spoken}
    after = [
        message._replace(
            text=message.text and removal.text(message.id),
            reply=removal.replies.get(message.id, message.reply),
            reply_ids=[card_id for card_id in message.reply_ids if card_id not in removal.gone],
        )
        for message in map(held.messages.__getitem__, imported)
    ]
    await repository.replace_imported(transaction, after)


def _turn_after(turn: StoredTurn, removal: Removal) -> StoredTurn:
    if turn.id in removal.gone:
        return emptied_turns.blanked(turn)
    if turn.id in removal.texts and turn.message:
        turn = emptied_turns.shortened(turn, removal.texts[turn.id], not removal.loses_its_reading(turn.id))
    turn.response = removal.replies.get(turn.id, turn.response)
    turn.used_ids = [card_id for card_id in turn.used_ids if card_id not in removal.gone]
    turn.saved_ids = [card_id for card_id in turn.saved_ids if card_id not in removal.gone]
    return turn


def _tombstones(removal: Removal) -> Iterator[str]:
    held = removal.held
    yield from map(tombstones.of_id, removal.gone)
    borrowed = {card_id for card_id, change in removal.facts.items() if change.keys() - _LINKS}
    for held_id in {*removal.texts, *borrowed, *removal.unworded}:
        yield tombstones.of_wording(held_id, held.text(held_id))
    reworded = filter(None, map(held.cards.get, filter(None, {*removal.unworded, removal.reworded})))
    yield from (tombstones.of_any_wording(card.id) for card in reworded if card.consolidated and not is_digest(card))
    # Whatever its place in a file.
    said = (held.text(held_id) for held_id in removal.gone | removal.texts.keys() if held.is_passage(held_id))
    yield from map(tombstones.of_text, filter(traces, said))
    for message_id in removal.replies:
        yield tombstones.of_wording(message_id, held.messages[message_id].reply)
