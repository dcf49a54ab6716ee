"""Correcting and deleting one card at the user's request."""

import asyncio
from dataclasses import replace

from heartkeep.contracts.cards import CardEdit
from heartkeep.contracts.reading import Perceived
from heartkeep.problems import NotFound
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.edits import reworded
from heartkeep_memory.cards.writer import CardWriter
from heartkeep_memory.forgetting import removal, repository
from heartkeep_memory.forgetting.matter import Holdings
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.transaction import Transaction


async def reword(transaction: Transaction, card_id: str, edit: CardEdit, perceived: Perceived) -> StoredCard:
    """The old wording is forgotten, with the messages and replies that held it, and the card is written anew."""
    held = await repository.holdings(transaction)
    old = _find(held, card_id)
    if edit.exact_value is None and old.exact_value and old.exact_value in edit.text:
        edit = CardEdit(text=edit.text, exact_value=old.exact_value)
    if (edit.text, edit.exact_value) == (old.text, old.exact_value):
        return old
    await removal.forget(transaction, held, await asyncio.to_thread(held.of_cards, [card_id]), replaced=card_id)
    read = Said.perceived(old.id, edit.text, old.said_at, perceived, floor=old.sensitivity)
    said = replace(
        Said.of_card(old), text=edit.text, emotion=read.emotion, topic=read.topic, sensitivity=read.sensitivity
    )
    card = reworded(old, said, edit, perceived, transaction.user.settings.timezone)
    writer = CardWriter(transaction)
    writer.add(card, perceived.embedding)
    if old.attribute is None:
        await writer.add_facts(said, perceived.cues.facts)
    await writer.write()
    return card


async def delete(transaction: Transaction, card_id: str) -> int:
    held = await repository.holdings(transaction)
    reach = await asyncio.to_thread(held.of_cards, [_find(held, card_id).id])
    await removal.forget(transaction, held, reach)
    return len(reach.card_ids)


def _find(held: Holdings, card_id: str) -> StoredCard:
    for card in held.cards:
        if card.id == card_id:
            return card
    raise NotFound("this user has no such memory")
