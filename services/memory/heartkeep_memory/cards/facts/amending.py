"""Works out what is meant by a remark that names no subject: "I meant Friday", or "she lives in Cork"."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from difflib import SequenceMatcher

from heartkeep.contracts.cues import SELF, FactCandidate
from heartkeep.text.subjects import (
    ANY_ATTRIBUTE,
    DETAIL,
    ENDED,
    RESPELLING,
    covers,
    is_single_valued,
    relation_of,
    subject_parts,
)
from heartkeep.text.words import MONTHS, NUMBERS, WEEKDAYS, fold, words
from heartkeep_memory.cards.facts.known import KnownFact
from heartkeep_memory.cards.facts.matching import proper_names

STILL_IN_MIND = timedelta(minutes=30)
SPELT_ALIKE = 0.6
LONGEST_REWRITTEN = 300

_MONTH = rf"(?:{'|'.join(MONTHS)})"
_DAY = rf"(?:{'|'.join(WEEKDAYS)}|tomorrow|today|tonight|yesterday)"
# The parts of a text that a correction of the same shape replaces.
_SHAPES = [
    re.compile(rf"(?<!\w)(?:{shape})(?!\w)", re.IGNORECASE)
    for shape in (
        rf"(?:the )?\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}|{_MONTH} (?:the )?\d\d?(?:st|nd|rd|th)?",
        rf"(?:next |this |last )?{_DAY}",
        _MONTH,
        r"(?:the )?\d\d?(?:st|nd|rd|th)",
        r"\d\d?(?:[:.]\d\d)? ?[ap]m",
        rf"\d+(?:[.,:]\d+)*(?!st|nd|rd|th)[a-z]*|{'|'.join(NUMBERS[1:])}",
    )
]
_DATES = _SHAPES[:4]


def amended(
    amendment: FactCandidate, said_at: datetime, known: Sequence[KnownFact], just_told: Sequence[KnownFact]
) -> tuple[KnownFact | None, FactCandidate] | None:
    """What was mistaken, if anything, and the fact that now holds. In doubt, nothing changes.

    `just_told` are the previous message and its facts.
    """
    recent = [card for card in just_told if timedelta(0) <= said_at - card.said_at <= STILL_IN_MIND]
    if not amendment.corrects:
        return _of_the_last_person(amendment, recent)
    if amendment.attribute == "event":
        return _moved(amendment, said_at, known)
    pools = [[card for card in recent if card.kind != "episode"], known if amendment.replaces else []]
    if amendment.attribute in (ANY_ATTRIBUTE, RESPELLING):
        pools.append([card for card in recent if card.kind == "episode" and len(card.text) <= LONGEST_REWRITTEN])
    if amendment.attribute != RESPELLING and amendment.value.istitle():
        pools.append([card for card in known if card.attribute == "name" and _alike(card.value, amendment.value)])
    for pool in pools:
        meant = [(card, part) for card in pool if card.status != "superseded" and (part := _mistaken(amendment, card))]
        meant = [(card, part) for card, part in meant if _alike(part, amendment.value)] or meant
        if meant:
            return (meant[0][0], _corrected(amendment, *meant[0])) if len(meant) == 1 else None
    return None


def _moved(
    amendment: FactCandidate, said_at: datetime, known: Sequence[KnownFact]
) -> tuple[KnownFact, FactCandidate] | None:
    """In "it's been moved to Monday", "it" is the one event that is still to come."""
    ahead = [
        card
        for card in known
        if card.kind == "follow_up" and card.status == "current" and (card.event_date or date.min) >= said_at.date()
    ]
    if len(ahead) != 1 or not (day := _date_in(ahead[0].text)):
        return None
    return ahead[0], _corrected(amendment, ahead[0], day).model_copy(update={"when": amendment.value})


def _date_in(text: str) -> str | None:
    return next((found[0] for shape in _DATES if (found := shape.search(text))), None)


def _of_the_last_person(fact: FactCandidate, recent: Sequence[KnownFact]) -> tuple[None, FactCandidate] | None:
    named = {card.value for card in recent if card.attribute == "name" and card.subject != SELF}
    people = {relation_of(word) for card in recent for word in words(card.text)} - {None}
    if len(people) != 1 or len(named) > 1 or not (relation := people.pop()):
        return None
    if fact.attribute == "name":
        subject, text = relation, f"My {relation} is called {fact.value}"
    else:
        subject = " ".join([relation, *named])
        text = re.sub(r"^\w+?(?:['’]?s)?\b", lambda found: f"My {subject}{' is' * (found[0][-1] == 's')}", fact.text)
    single_valued = is_single_valued(subject, fact.attribute)
    return None, fact.model_copy(update={"subject": subject, "text": text, "single_valued": single_valued})


def _mistaken(amendment: FactCandidate, card: KnownFact) -> str | None:
    """The words of the card that the amendment would replace."""
    new = amendment.value
    if amendment.attribute not in (ANY_ATTRIBUTE, RESPELLING, card.attribute) or (card.value or "").startswith(ENDED):
        return None
    if new.startswith(ENDED) and card.attribute == "name" and not _is_partner(card):
        return None
    held = card.text if card.kind in ("episode", "follow_up") or card.attribute == DETAIL else card.value
    if amendment.replaces:
        return next(iter(_whole(amendment.replaces).findall(held)), None)
    if shape := next((shape for shape in _SHAPES if shape.fullmatch(new)), None):
        return _only(shape.findall(held))
    if alike := _only([part for part in dict.fromkeys(words(held)) if _alike(part, new) and " " not in new]):
        return alike
    if held is card.text:
        return _only(proper_names(held.partition(" ")[2])) if new.istitle() and card.kind == "episode" else None
    if amendment.attribute == RESPELLING or any(shape.search(f"{held} {new}") for shape in _SHAPES):
        return None
    return None if card.attribute == "note" else held


def _corrected(amendment: FactCandidate, old: KnownFact, mistaken: str) -> FactCandidate:
    def mend(text: str) -> str:
        return _whole(mistaken).sub(lambda _: amendment.value, text, count=1)

    change: dict[str, object] = {"corrects": False, "text": mend(old.text)}
    if old.kind == "episode":
        return amendment.model_copy(update=change | {"type": "personal_fact", "subject": SELF, "attribute": DETAIL})
    change |= {name: getattr(old, name) for name in ("kind", "type", "subject", "attribute", "single_valued")}
    change |= {"value": mend(old.value), "exact_value": old.exact_value and mend(old.exact_value)}
    if amendment.value.startswith(ENDED):
        change |= {"value": amendment.value, "text": amendment.text}
    elif old.kind == "follow_up":
        redated = _date_in(mend(old.text)) != _date_in(old.text)
        change["when"] = _date_in(mend(old.text)) if redated else old.event_date and old.event_date.isoformat()
    return amendment.model_copy(update=change)


def _is_partner(card: KnownFact) -> bool:
    return covers("partner", subject_parts(card.subject)[0] or "")


def _whole(phrase: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)", re.IGNORECASE)


def _only(found: Sequence[str]) -> str | None:
    return found[0] if len(found) == 1 else None


def _alike(one: str, other: str) -> bool:
    one, other = fold(one), fold(other)
    return one != other and one[0] == other[0] and SequenceMatcher(None, one, other).ratio() >= SPELT_ALIKE
