"""Works out which fact is changed by a remark that names no subject."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from heartkeep.contracts.cues import FactCandidate
from heartkeep.wording.subjects import ANY_ATTRIBUTE, ENDED, covers, subject_parts
from heartkeep.wording.words import MONTHS, WEEKDAYS, fold, words
from heartkeep_memory.facts.known import KnownFact

STILL_IN_MIND = timedelta(minutes=30)


def amended(
    amendment: FactCandidate, said_at: datetime, known: Sequence[KnownFact], just_told: Sequence[KnownFact]
) -> tuple[KnownFact, FactCandidate] | None:
    """The fact that is meant and what it becomes. `just_told` are the previous message's. In doubt, nothing changes."""
    if amendment.replaces:
        meant = [fact for fact in known if _whole(amendment.replaces).search(fact.value)]
    else:
        meant = [fact for fact in just_told if timedelta(0) <= said_at - fact.said_at <= STILL_IN_MIND]
    meant = [fact for fact in meant if fact.kind == "fact" and fact.status != "superseded" and _fits(amendment, fact)]
    if len(meant) != 1:
        return None
    old = meant[0]
    value, text = amendment.value, amendment.text
    if not value.startswith(ENDED):
        value = _whole(_mistaken(amendment, old)).sub(lambda _: amendment.value, old.value, count=1)
        text = old.text.replace(old.value, value)
    kept = {"type": old.type, "subject": old.subject, "attribute": old.attribute, "single_valued": old.single_valued}
    return old, amendment.model_copy(update=kept | {"value": value, "text": text, "corrects": False})


def _whole(phrase: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)", re.IGNORECASE)


def _mistaken(amendment: FactCandidate, old: KnownFact) -> str:
    """After "50mg sertraline", "I meant 100mg" changes the dose and keeps the drug."""
    figure = re.search(r"\b\d\w*", old.value) if re.fullmatch(r"\d\w*", amendment.value) else None
    return amendment.replaces or (figure[0] if figure else old.value)


def _fits(amendment: FactCandidate, fact: KnownFact) -> bool:
    if amendment.attribute not in (ANY_ATTRIBUTE, fact.attribute) or fact.value.startswith(ENDED):
        return False
    if amendment.value.startswith(ENDED):
        relation = subject_parts(fact.subject)[0] or ""
        return fact.attribute != "name" or covers("partner", relation)
    return bool(amendment.replaces) or _shape(amendment.value) == _shape(fact.value)


def _shape(value: str) -> str:
    if not {*MONTHS, *WEEKDAYS}.isdisjoint(words(fold(value))):
        return "date"
    return "figure" if re.search(r"\d", value) else "words"
