"""Answers a direct question from the known facts, or says what an episode must mention to answer it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.text.subjects import DETAIL, ENDED, RELATIONS, covers, relation_of, subject_parts
from heartkeep.text.words import fold, is_cjk, listed
from heartkeep_memory.cards.facts.known import KnownFact
from heartkeep_memory.cards.facts.matching import key_words, keys, mentions, proper_names
from heartkeep_memory.cards.facts.signs import PARTICULARS

MOST_CARDS = 5
_NEXT_BEST = {
    "likes": "plays",
    "job": "employer",
    "employer": "job",
    "studies": "school",
    "school": "studies",
    "learning": "studies",
    "nickname": "name",
    "dose": "medication",
}
_ANY_EXACT = listed("phrase note words line sentence quote")
# Common words, which would match a fact or an episode about something else.
_ONLY_FROM_FACTS = listed("name age home origin job employer likes dislikes note")
_NEVER_IN_PASSING = listed("name dislikes note")
_SAID_AS = {"coping": "help", "studies": "study", "likes": "hobby"}
_MUST_SHOW = listed("help study hobby favourite allergy medication birthday diagnosis car")
_ASKS_FOR_ALL = re.compile(r"\b(?:names|(?:who|what) are|do i have)\b")
_ASKS_FOR_HISTORY = re.compile(r"\b(?:(?:live|work|was|take|do)\b.* before|used? to|previous(?:ly)?|my old)\b")
_PORTRAIT = ("name", "home", "job", "studies", "age")


@dataclass(frozen=True)
class Answer:
    outcome: Literal["found", "ambiguous", "never_told", "search"]
    card_ids: list[str] = field(default_factory=list)
    """Best first. With `found`, several cards are together the answer: two allergies, say."""
    must_mention: list[str] = field(default_factory=list)
    """With `search`: an episode is an honest answer only if `mentions(word, its text)` holds for each of these."""


def answer(request: MemoryRequest, message: str, known: Sequence[KnownFact], at: datetime | None = None) -> Answer:
    current = sorted((fact for fact in known if fact.status != "superseded"), key=lambda f: f.said_at, reverse=True)
    about = request.about or ""
    if request.attribute == "identity":
        return _found(_named(about, current)) or _search(key_words(about))
    if request.attribute == "event":
        events = [fact for fact in current if fact.kind == "follow_up" and not _was_over(fact, at or fact.said_at)]
        return _found(events) or Answer("never_told")
    if request.attribute == DETAIL:
        return _kept(about, current) or _search(_people_in(about))
    if request.attribute == "date":
        return _date(about, request.subject, current)
    if request.attribute and _ASKS_FOR_HISTORY.search(fold(message)):
        ended = _facts_about(request.subject or SELF, [fact for fact in known if fact.status == "superseded"])
        if earlier := sorted(_with_attribute(request.attribute, ended), key=lambda fact: fact.said_at)[-1:]:
            return Answer("found", [earlier[0].id])
    if request.attribute:
        return _attribute(request.subject or SELF, request.attribute, about, message, current)
    if request.subject == SELF:
        return _found(sorted(current, key=_place_in_portrait)) or Answer("never_told")
    return _recollection(about, current)


def _found(facts: Sequence[KnownFact]) -> Answer | None:
    return Answer("found", [fact.id for fact in facts[:MOST_CARDS]]) if facts else None


def _search(must_mention: list[str]) -> Answer:
    return Answer("search", must_mention=must_mention)


def _was_over(event: KnownFact, at: datetime) -> bool:
    return event.event_date is not None and event.event_date < at.date() - timedelta(days=1)


def _place_in_portrait(fact: KnownFact) -> int:
    if fact.subject == SELF and fact.attribute in _PORTRAIT:
        return _PORTRAIT.index(fact.attribute)
    return len(_PORTRAIT) + (fact.attribute != "name") + (fact.kind != "fact")


def _named(name: str, current: Sequence[KnownFact]) -> list[KnownFact]:
    return [fact for fact in current if fact.attribute == "name" and mentions(name, fact.value)]


def _date(about: str, subject: str | None, current: Sequence[KnownFact]) -> Answer:
    """Someone else's surgery is no answer to "when is my surgery?"."""
    events = [fact for fact in current if fact.attribute == "event" or keys(fact.attribute) & keys(about)]
    fitting = [fact for fact in events if mentions(about, f"{fact.attribute} {fact.text}")]
    names_someone = proper_names(about) or any(word in RELATIONS for word in key_words(about))
    own = [fact for fact in fitting if fact.subject == SELF or subject != SELF or names_someone]
    return _found(own[:1]) or (Answer("never_told") if fitting else _search(_people_in(about)))


def _attribute(subject: str, attribute: str, about: str, message: str, current: Sequence[KnownFact]) -> Answer:
    theirs = _facts_about(subject, current)
    fitting = _narrowed(_with_attribute(attribute, theirs), message if attribute == "coping" else about)
    fitting = [fact for fact in fitting if not fact.value.startswith(ENDED)] or fitting
    if fitting:
        wants_all = _ASKS_FOR_ALL.search(fold(message))
        slots = {(fact.subject, fact.attribute) for fact in fitting}
        rivals = attribute == "name" or fitting[0].kind == "exact" or len(slots) > 1
        if len(fitting) > 1 and rivals and not wants_all and attribute != "note":
            return Answer("ambiguous", [fact.id for fact in fitting[:MOST_CARDS]])
        return Answer("found", [fact.id for fact in fitting[:MOST_CARDS]])
    if subject == SELF and attribute in _NEVER_IN_PASSING:
        return Answer("never_told")
    whose = [] if subject == SELF else key_words(subject)
    if attribute in PARTICULARS:
        return _search(whose)
    return _search(
        whose
        + [
            word
            for word in key_words(_SAID_AS.get(attribute, attribute))
            if word in _MUST_SHOW or not mentions(word, about)
        ]
    )


def _facts_about(subject: str, current: Sequence[KnownFact]) -> list[KnownFact]:
    relation, name = subject_parts(subject)
    if name and not relation:
        relation = next((subject_parts(fact.subject)[0] for fact in _named(name, current)), None)
    exact: list[KnownFact] = []
    wider: list[KnownFact] = []
    for fact in current:
        their_relation, their_name = subject_parts(fact.subject)
        if name and their_name:
            exact += [fact] * (fold(name) == fold(their_name))
        elif relation and their_relation and covers(relation, their_relation):
            (exact if relation == their_relation else wider).append(fact)
        elif relation and their_name and not their_relation:
            exact += [fact] * any(subject_parts(one.subject)[0] == relation for one in _named(their_name, current))
    return exact or wider


def _with_attribute(attribute: str, facts: Sequence[KnownFact]) -> list[KnownFact]:
    wanted = keys(attribute)
    exacts = [fact for fact in facts if fact.kind == "exact"]
    if attribute == "note":
        return exacts
    return (
        [fact for fact in facts if fact.attribute == attribute]
        or [fact for fact in facts if fact.attribute == _NEXT_BEST.get(attribute)]
        or [fact for fact in facts if wanted and wanted <= keys(fact.attribute) and attribute not in _ONLY_FROM_FACTS]
        or [fact for fact in exacts if attribute not in _ONLY_FROM_FACTS and mentions(attribute, fact.text)]
        or [fact for fact in exacts if attribute in _ANY_EXACT]
        or [fact for fact in exacts if fact.attribute == "phrase" and _ANY_EXACT & set(attribute.split())]
    )


def _narrowed(facts: list[KnownFact], about: str) -> list[KnownFact]:
    """Those that share most with the rest of the question: the script "for my boss", the "older" sister."""
    wanted = keys(about)
    shared = [len(wanted & keys(f"{fact.subject} {fact.attribute} {fact.text}")) for fact in facts]
    return [fact for fact, count in zip(facts, shared, strict=True) if count == max(shared)]


def _recollection(about: str, current: Sequence[KnownFact]) -> Answer:
    """An open question is best answered by what was said, unless it names a kept value."""
    wanted = key_words(about)
    if kept := _kept(about, current):
        return kept
    if len(wanted) == 1 and is_cjk(wanted[0]) and len(wanted[0]) <= 3:
        return _search(wanted)
    return _search(_people_in(about))


def _kept(about: str, current: Sequence[KnownFact]) -> Answer | None:
    return _found([fact for fact in current if fact.kind == "exact" and mentions(about, fact.text)][:1])


def _people_in(about: str) -> list[str]:
    return proper_names(about) or [word for word in key_words(about) if relation_of(word)]
