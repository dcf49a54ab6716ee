"""A card as the user words it by hand. Whatever else its text states is kept too."""

from dataclasses import replace
from datetime import datetime

from heartkeep.contracts.cards import CardEdit
from heartkeep.contracts.cues import SELF, STOP, FactCandidate
from heartkeep.contracts.reading import Perceived
from heartkeep.text.words import content_words
from heartkeep_memory.cards import drafts, repository
from heartkeep_memory.cards.comparison import Comparison, Told
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.writer import CardWriter
from heartkeep_memory.storage.records import StoredCard, new_id
from heartkeep_memory.storage.transaction import Transaction

NOTE = "note"
"""The attribute of a card whose text is not one fact that perception can name."""


def told(edit: CardEdit, perceived: Perceived, at: datetime) -> Told:
    only = _only_fact(edit, perceived)
    return Told([_whole(edit, only)] if only else drafts.stated(perceived), at, perceived.embedding)


async def add(
    transaction: Transaction, edit: CardEdit, perceived: Perceived, at: datetime, comparison: Comparison
) -> StoredCard:
    """The card that holds the whole text afterwards."""
    said, zone = Said.perceived(new_id(), edit.text, at, perceived), transaction.user.settings.timezone
    writer, only = CardWriter(transaction, comparison), _only_fact(edit, perceived)
    card = None
    if only:
        fact = _whole(edit, only)
        card = await writer.add_fact(drafts.fact(said, fact, zone), fact)
    if card is None or not set(content_words(edit.text)) <= set(content_words(card.text)):
        card = drafts.fact(said, _whole(edit, None), zone).model_copy(update={"id": said.id, "spans": []})
        writer.add(card, perceived.embedding)
        await writer.add_facts(said, [] if only else drafts.stated(perceived))
    await writer.write()
    return card


async def reword(
    transaction: Transaction,
    old: StoredCard,
    edit: CardEdit,
    perceived: Perceived,
    comparison: Comparison,
    keeps_links: bool,
) -> StoredCard:
    read = Said.perceived(old.id, edit.text, old.said_at, perceived, floor=old.sensitivity)
    felt = {"emotion": read.emotion, "topic": read.topic, "sensitivity": read.sensitivity}
    said = replace(
        Said.of_card(old), text=edit.text, emotion=read.emotion, topic=read.topic, sensitivity=read.sensitivity
    )
    only = _only_fact(edit, perceived) if old.attribute else None
    words = {"text": edit.text, "quote": edit.text, "exact_value": edit.exact_value}
    links = (
        {"origins": [*old.origins, old.id], "spans": old.spans} if keeps_links else {"origins": [old.id], "spans": []}
    )
    slot = _slot(old, said, edit, perceived, transaction.user.settings.timezone) if old.attribute else {"subject": None}
    card = old.model_copy(
        update=felt | words | links | slot | {"derived_from": [], "unreal": False, "consolidated": False}
    )
    await repository.rewrite(transaction, [card], {card.id: perceived.embedding} if perceived.embedding else None)
    writer = CardWriter(transaction, comparison)
    await writer.add_facts(said, [] if only else drafts.stated(perceived))
    await writer.write()
    return card


def _only_fact(edit: CardEdit, perceived: Perceived) -> FactCandidate | None:
    """The fact that the text states, if it states nothing else. A text with an exact value is that value's label."""
    facts = drafts.stated(perceived)
    if len(facts) != 1:
        return None
    start, end = facts[0].span
    return facts[0] if edit.exact_value or not content_words(f"{edit.text[:start]} {edit.text[end:]}") else None


def _whole(edit: CardEdit, fact: FactCandidate | None) -> FactCandidate:
    """The whole text as that fact, or as a note."""
    whole = {"text": edit.text, "quote": edit.text, "span": (0, len(edit.text)), "lead": None}
    note = {"kind": "fact", "type": "personal_fact", "subject": SELF, "attribute": NOTE, "value": edit.text}
    found = fact.model_dump() if fact else note
    if edit.exact_value:
        found |= {"kind": "exact", "exact_value": edit.exact_value, "value": edit.exact_value}
        found |= {} if fact else {"type": "remembered_phrase"}
    return FactCandidate.model_validate(found | whole)


def _slot(old: StoredCard, said: Said, edit: CardEdit, perceived: Perceived, zone: str) -> dict[str, object]:
    """What a reworded fact is now about. Words that name no fact leave it about what it was."""
    only = _only_fact(edit, perceived)
    new = drafts.fact(said, _whole(edit, only), zone)
    change = {"value": new.value, "exact_value": new.exact_value, "event_date": new.event_date or old.event_date}
    slot = new.model_dump(include={"subject", "attribute"})
    if only:
        return change | slot | {"kind": new.kind, "type": new.type}
    if old.attribute == STOP:
        return {}
    kind = "exact" if new.exact_value else "fact" if old.kind == "exact" else old.kind
    # A subject can hold a name, which is old wording too.
    same_subject = old.subject == SELF or all(word in edit.text.lower() for word in (old.subject or "").lower().split())
    return change | ({} if same_subject and not perceived.cues.facts else slot) | {"kind": kind}
