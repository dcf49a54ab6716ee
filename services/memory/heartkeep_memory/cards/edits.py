"""A card as the user words it by hand."""

from heartkeep.contracts.cards import CardEdit
from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.contracts.reading import Perceived
from heartkeep_memory.cards import drafts
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.storage.records import StoredCard

NOTE = "note"
"""The attribute of a card whose text states nothing that the rules can name."""


def stated(edit: CardEdit, perceived: Perceived) -> FactCandidate:
    """The whole text as one fact, under the subject and attribute that perception found in it."""
    whole = {"text": edit.text, "quote": edit.text, "span": (0, len(edit.text))}
    note = {"kind": "fact", "type": "personal_fact", "subject": SELF, "attribute": NOTE, "value": edit.text}
    found = perceived.cues.facts[0].model_dump() if perceived.cues.facts else note
    if edit.exact_value:
        found |= {"kind": "exact", "exact_value": edit.exact_value, "value": edit.exact_value}
        found |= {"type": "remembered_phrase"} if found["attribute"] == NOTE else {}
    return FactCandidate.model_validate(found | whole)


def reworded(old: StoredCard, said: Said, edit: CardEdit, perceived: Perceived, zone: str) -> StoredCard:
    change: dict[str, object] = {"text": edit.text, "quote": edit.text, "exact_value": edit.exact_value}
    change |= {"emotion": said.emotion, "topic": said.topic, "sensitivity": said.sensitivity, "origins": [old.id]}
    if old.attribute is None:
        return old.model_copy(update=change | {"subject": None})
    fact = stated(edit, perceived)
    new = drafts.fact(said, fact, zone)
    change |= {"value": new.value, "exact_value": new.exact_value, "event_date": new.event_date or old.event_date}
    if fact.attribute != NOTE:
        return old.model_copy(
            update=change | new.model_dump(include={"kind", "type", "subject", "attribute", "single_valued"})
        )
    kind = "exact" if new.exact_value else "fact" if old.kind == "exact" else old.kind
    # A subject can hold a name, which is old wording too.
    subject = old.subject if all(word in edit.text.lower() for word in (old.subject or "").lower().split()) else SELF
    slot = {} if subject == old.subject else {"subject": SELF, "attribute": NOTE, "single_valued": False}
    return old.model_copy(update=change | slot | {"kind": kind})
