"""Adding, correcting and deleting one card at the user's request."""

import asyncio
from dataclasses import replace
from datetime import datetime

from heartkeep.contracts.cards import CardEdit
from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.contracts.reading import Perceived
from heartkeep.problems import Conflict, NotFound
from heartkeep_memory.cards import drafts as making
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.writer import Intake
from heartkeep_memory.forgetting import removal as forgetting
from heartkeep_memory.forgetting.matter import Holdings
from heartkeep_memory.storage.records import StoredCard
from heartkeep_memory.storage.transaction import Account, new_id

NOTE = "note"
"""The attribute of a card whose text states nothing that the rules can name."""


async def add(account: Account, edit: CardEdit, perceived: Perceived, at: datetime) -> StoredCard:
    if not account.user.settings.memory_enabled:
        raise Conflict("memory_enabled: memory is off for this user, so no card can be added")
    stated = _stated(edit, perceived)
    card = making.fact(Said.perceived(new_id(), edit.text, at, perceived), stated, account.user.settings.timezone)
    intake = Intake(account)
    if stated.attribute == NOTE:
        intake.add(card, perceived.embedding)
    else:
        card = await intake.add_fact(card, stated)
    await intake.write()
    return card


async def reword(account: Account, card_id: str, edit: CardEdit, perceived: Perceived) -> StoredCard:
    """The old wording is forgotten, with the messages and replies that held it, and the card is written anew."""
    held = await forgetting.holdings(account.connection, account.user.id)
    old = _find(held, card_id)
    if edit.exact_value is None and old.exact_value and old.exact_value in edit.text:
        edit = CardEdit(text=edit.text, exact_value=old.exact_value)
    if (edit.text, edit.exact_value) == (old.text, old.exact_value):
        return old
    await forgetting.forget(account, held, await asyncio.to_thread(held.of_cards, [card_id]), replaced=card_id)
    read = Said.perceived(old.id, edit.text, old.said_at, perceived, floor=old.sensitivity)
    said = replace(
        Said.of_card(old), text=edit.text, emotion=read.emotion, topic=read.topic, sensitivity=read.sensitivity
    )
    card = _reworded(old, said, edit, perceived, account.user.settings.timezone)
    intake = Intake(account)
    intake.add(card, perceived.embedding)
    if old.attribute is None:
        await intake.add_facts(said, perceived.cues.facts)
    await intake.write()
    return card


async def delete(account: Account, card_id: str) -> int:
    held = await forgetting.holdings(account.connection, account.user.id)
    reach = await asyncio.to_thread(held.of_cards, [_find(held, card_id).id])
    await forgetting.forget(account, held, reach)
    return len(reach.card_ids)


def _find(held: Holdings, card_id: str) -> StoredCard:
    for card in held.cards:
        if card.id == card_id:
            return card
    raise NotFound("this user has no such memory")


def _stated(edit: CardEdit, perceived: Perceived) -> FactCandidate:
    """The whole text as one fact, under the subject and attribute that perception found in it."""
    whole = {"text": edit.text, "quote": edit.text, "span": (0, len(edit.text))}
    note = {"kind": "fact", "type": "personal_fact", "subject": SELF, "attribute": NOTE, "value": edit.text}
    found = perceived.cues.facts[0].model_dump() if perceived.cues.facts else note
    if edit.exact_value:
        found |= {"kind": "exact", "exact_value": edit.exact_value, "value": edit.exact_value}
        found |= {"type": "remembered_phrase"} if found["attribute"] == NOTE else {}
    return FactCandidate.model_validate(found | whole)


def _reworded(old: StoredCard, said: Said, edit: CardEdit, perceived: Perceived, zone: str) -> StoredCard:
    change: dict[str, object] = {"text": edit.text, "quote": edit.text, "exact_value": edit.exact_value}
    change |= {"emotion": said.emotion, "topic": said.topic, "sensitivity": said.sensitivity, "origins": [old.id]}
    if old.attribute is None:
        return old.model_copy(update=change | {"subject": None})
    stated = _stated(edit, perceived)
    new = making.fact(said, stated, zone)
    change |= {"value": new.value, "exact_value": new.exact_value, "event_date": new.event_date or old.event_date}
    if stated.attribute != NOTE:
        return old.model_copy(
            update=change | new.model_dump(include={"kind", "type", "subject", "attribute", "single_valued"})
        )
    kind = "exact" if new.exact_value else "fact" if old.kind == "exact" else old.kind
    # A subject can hold a name, which is old wording too.
    subject = old.subject if all(word in edit.text.lower() for word in (old.subject or "").lower().split()) else SELF
    slot = {} if subject == old.subject else {"subject": SELF, "attribute": NOTE, "single_valued": False}
    return old.model_copy(update=change | slot | {"kind": kind})
