"""Another product's statement about the user, such as "Is vegetarian". It is a fact whatever perception makes of it."""

from heartkeep.contracts.cues import ABOUT_OTHERS, SELF, FactCandidate
from heartkeep.contracts.reading import Perceived
from heartkeep_memory.cards import drafts
from heartkeep_memory.cards.drafts import Said
from heartkeep_memory.cards.edits import NOTE
from heartkeep_memory.cards.writer import CardWriter

_LASTING = ("me", "home", "work", "health", "money", "like", "helps")


def as_fact(text: str, perceived: Perceived) -> FactCandidate:
    """The whole text, of the kind that perception finds in it, or else as a note."""
    named = filter(_is_believed, drafts.stated(perceived))
    note = {"kind": "fact", "type": "personal_fact", "subject": SELF, "attribute": NOTE}
    whole = {"text": text, "quote": text, "value": text, "span": (0, len(text)), "lead": None}
    return FactCandidate.model_validate(dict(next(named, note)) | whole)


async def add(writer: CardWriter, said: Said, perceived: Perceived, zone: str) -> None:
    """It can end a fact or be ended, but never merges: only its own id keeps it out of the next import."""
    fact = as_fact(said.text, perceived)
    card = drafts.fact(said, fact, zone).model_copy(update={"id": said.id, "quote": None, "spans": []})
    writer.add(card, perceived.embedding)
    await writer.add_fact(card, fact)


def _is_believed(fact: FactCandidate) -> bool:
    """The network learned from the first person. A wrong kind that passes with time would hide a lasting fact."""
    if fact.attribute in ABOUT_OTHERS:
        return not fact.exact_value and (fact.subject != SELF or fact.attribute == "loss")
    is_dated_plan = fact.kind == "follow_up" and fact.when is not None
    return not fact.exact_value and (fact.attribute in _LASTING or is_dated_plan)
