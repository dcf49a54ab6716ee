"""Direct questions that no stored fact answers: which message, if any, holds the answer."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.vocabulary import CATEGORIES, Category
from heartkeep.runtime.encoder import Encoder
from heartkeep.text.subjects import DETAIL
from heartkeep.text.words import MONTHS, WEEKDAYS, is_cjk, listed
from heartkeep_memory.cards.facts import mentions, signs
from heartkeep_memory.retrieval.corpus import NONE, Corpus, Rows, wording
from heartkeep_memory.retrieval.query import Query
from heartkeep_memory.retrieval.ranking import in_period
from heartkeep_memory.retrieval.terms import SKIPPED_WORDS, asking_share, proper_names, terms, words
from heartkeep_memory.retrieval.vague_words import FILLER_TERMS, RECALL_TERMS, TIME_TERMS

# The cosine with the question that makes up for a word which the card lacks.
FOR_ANOTHER_WORD = 0.36
# For a thing, half of that word's own cosine with the card counts too, and that must show a hint of it.
FOR_A_THING = 0.48
HINTED_AT = 0.3
HINT = 0.17
WITH_NO_HINT = 0.65
# What a shared word adds to the cosine of two texts that are about different things.
SHARED_WORD = 0.08
UNRELATED = 0.2
# What a question that may be mere conversation needs on top of each of these.
DOUBT = 0.04
# "Is my dad ill?" is more often a worry than a test of memory.
DOUBT_OF_A_WORRY = 0.2
EVERY_WORD = 0.2
SURE = 0.55
# Of answers that hold every word, the latest wins unless another is this much closer.
LATEST_LEAD = 0.12
MOST_WORDS_WEIGHED = 6
# Some of the character pairs in a CJK question straddle two words, and are in no card.
CJK_SHARE = 0.3

_PARTS_OF_LIFE: dict[Category, str] = {
    "work": "work job career",
    "study": "school studies university uni college",
    "money": "money finances",
    "family": "family",
    "romance": "relationship dating",
    "friendship": "friends friendship",
    "health": "health",
}
_FRAMING = frozenset(terms("problem issue trouble type kind far currently whether reason situation whole end"))
_OPENS_A_THING = listed("my our the that a an any about of")
_AUXILIARIES = listed("do does did am is are was were has have i im we")
_HOW_MUCH = re.compile(r"how (?:much|many|long|often|old|far|tall)\b", re.IGNORECASE)
_WORRY = re.compile(r"(?:why )?(?:is|are|does|am)(?:n'?t)? ", re.IGNORECASE)
_WHY = re.compile(r"why\b|how come\b", re.IGNORECASE)
_WHEN_IS = re.compile(r"\b(?:when|what (?:day|date|time))(?:['’]?s| is| are| am)\b", re.IGNORECASE)
_HAS_ANY = re.compile(r"\bdo i have\b", re.IGNORECASE)
_HABIT = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)}|weekend)s\b", re.IGNORECASE)
_THIS_SESSION = re.compile(r"\b(?:just|earlier|a (?:minute|moment) ago)\b|刚", re.IGNORECASE)


@dataclass(frozen=True)
class Wanted:
    """What an honest answer has to hold."""

    required: list[str]
    """People, for whom nobody else will do."""
    things: list[str]
    """What the question names: "the choir". An answer has each, or something like it."""
    others: list[str]
    """Its other words, which an answer often puts differently."""
    is_specific: bool = True
    """It asks for one attribute, and not for whatever was said on a subject."""
    of_self: bool = False
    """It asks about the user, so what they said of someone else is no answer."""
    particular: str | None = None
    """Someone's home, job or the like, of which no fact is known."""
    is_amount: bool = False
    is_reason: bool = False
    is_time: bool = False
    doubt: float = 0
    """What an answer needs on top, since the question may not be meant for memory at all."""

    def __bool__(self) -> bool:
        return bool(self.required or self.things or self.others or self.particular)


def wanted_by(
    request: MemoryRequest, message: str, must_mention: list[str], query: Query, *, doubtful: bool = False
) -> Wanted:
    required = [word for word in must_mention if not set(terms(word)) <= RECALL_TERMS | TIME_TERMS]
    if request.attribute in signs.PARTICULARS:
        particular = None if required and _HAS_ANY.search(message) else request.attribute
        return Wanted(required, [], [], of_self=not required, particular=particular)
    about = request.about or ""
    if about.lower() in MONTHS and not query.period:
        return Wanted([about], [], [], is_specific=False)
    covered = set(terms(" ".join(required))) | _FRAMING
    left = [term for term in query.content if term not in covered] + terms(" ".join(_HABIT.findall(about)))
    if any(map(is_cjk, left)):
        asked = set(terms(about)) - FILLER_TERMS
        return Wanted(required, [], [term for term in left if term in asked or not asked], bool(request.attribute))
    # A bare subject, as in "do you remember bowling?", is a thing.
    things, others = _split(words(about), set(left), in_thing=request.attribute != DETAIL)
    doubt = doubtful * (DOUBT_OF_A_WORRY if _WORRY.match(about) else DOUBT)
    if doubt > DOUBT and len(required + things + others) < 2:
        return Wanted([], [], [])
    wanted = Wanted(required, things, others, is_specific=request.attribute is not None, doubt=doubt)
    of_self = request.subject == SELF and not required
    if request.attribute == "date":
        return replace(wanted, of_self=of_self, is_time=_WHEN_IS.search(message) is not None)
    if request.attribute != DETAIL:
        # What helped them is often something that another person did.
        return replace(wanted, of_self=request.subject == SELF and request.attribute not in (None, "coping"))
    return replace(
        wanted,
        of_self=of_self,
        is_amount=_HOW_MUCH.match(about) is not None,
        is_time=_WHEN_IS.search(about) is not None,
        is_reason=_WHY.match(about) is not None,
    )


def _split(said: list[str], content: set[str], *, in_thing: bool) -> tuple[list[str], list[str]]:
    """Into the words that name things and the rest. In "did the boiler cost", the last word is the verb."""
    things: list[str] = []
    others: list[str] = []
    verb_is_due, run = False, 0
    for place, (word, following) in enumerate(pairwise([*said, "and"])):
        if word in SKIPPED_WORDS or word in _OPENS_A_THING:
            asks_which = word in ("what", "which") and not _AUXILIARIES.isdisjoint(said[place + 2 : place + 4])
            in_thing, run = word in _OPENS_A_THING or asks_which, 0
            verb_is_due = word in _AUXILIARIES or (verb_is_due and in_thing)
            continue
        run += 1
        is_verb = run > 1 and ((verb_is_due and following in SKIPPED_WORDS) or word.endswith("ed"))
        if content.intersection(terms(word)):
            (things if in_thing and not is_verb else others).append(word)
    return things, others


@dataclass(frozen=True)
class Fit:
    score: float
    is_whole: bool
    """The card has every word of the question, or a sign of it."""


def fit(wanted: Wanted, text: str, similarity: float, nearness: Callable[[str], float]) -> Fit | None:
    """How well a card answers, if it does. `nearness` is the cosine between one word and the card."""
    if wanted.is_specific:
        text = signs.asserted(text, of_self=wanted.of_self)
    if wanted.particular and wanted.required:
        text = signs.said_of(wanted.required, text)
    if not text or asking_share(text) == 1 or not _has_the_makings(wanted, text):
        return None
    held = set(terms(text))
    if any(map(is_cjk, wanted.others)):
        share = sum(term in held or term in text for term in wanted.others) / len(wanted.others)
        return Fit(similarity + share, is_whole=True) if share >= CJK_SHARE else None

    def lacking(asked: list[str]) -> list[str]:
        return [word for word in asked if held.isdisjoint(terms(word)) and not signs.shows(word, text)]

    things, others = lacking(wanted.things), lacking(wanted.others)
    doubt = wanted.doubt
    if not things and not others:
        return Fit(similarity + EVERY_WORD, is_whole=True) if not doubt or similarity >= UNRELATED else None
    if similarity < (HINTED_AT if things else FOR_ANOTHER_WORD) + doubt:
        return None
    shared = [word for word in wanted.required + wanted.things if word not in things]
    if held <= FILLER_TERMS | proper_names(text) | set(terms(" ".join(shared))):
        return None  # It only names them.
    if things and similarity < WITH_NO_HINT:
        weakest = min(map(nearness, things[:MOST_WORDS_WEIGHED]))
        if weakest < HINT or similarity + weakest / 2 < FOR_A_THING + doubt + SHARED_WORD * bool(shared):
            return None
    return Fit(similarity, is_whole=False)


def _has_the_makings(wanted: Wanted, text: str) -> bool:
    return (
        (not wanted.particular or signs.gives_particular(wanted.particular, text))
        and (not wanted.is_amount or signs.gives_amount(text))
        and (not wanted.is_time or signs.gives_time(text))
        and (not (wanted.is_reason and wanted.doubt) or signs.gives_reason(text, plainly=wanted.doubt > DOUBT))
        and all(mentions(word, text) or signs.shows(word, text) for word in wanted.required)
    )


def answers(
    wanted: Wanted, cards: Sequence[Any], similarity: dict[str, float], corpus: Corpus, encoder: Encoder
) -> tuple[list[Any], bool]:
    """The cards that answer, best first, and whether the best is more than a likely guess. It blocks."""
    embed = cache(lambda word: encoder.embed([word])[0])

    def nearness(card_id: str, word: str) -> float:
        return float((corpus["vector"][corpus.rows_of([card_id])] @ embed(word)).sum())

    fits: dict[str, Fit] = {}
    for card in cards:
        if wanted.is_specific and not card.origins and card.kind == "session_summary":
            continue  # It only names topics.
        if found := fit(wanted, wording(card), similarity[card.id], partial(nearness, card.id)):
            fits[card.id] = found
    honest = [card for card in cards if card.id in fits]
    # What has since changed is history: it answers only an open question, and only when nothing newer does.
    standing = [card for card in honest if card.status != "superseded"] or honest * (not wanted.is_specific)
    # The whole message says more than a fact that was drawn from it.
    ids = {card.id for card in standing}
    standing = [card for card in standing if ids.isdisjoint({*card.origins} - {card.id})]
    if not standing:
        return [], True
    latest = max((card.said_at for card in standing if fits[card.id].is_whole and wanted.is_specific), default=None)
    standing.sort(key=lambda card: fits[card.id].score + LATEST_LEAD * (card.said_at == latest), reverse=True)
    return standing, fits[standing[0].id].is_whole or fits[standing[0].id].score >= SURE


def in_general(corpus: Corpus, query: Query, request: RecallRequest, wanted: Wanted) -> Rows:
    """For a question that is about no one thing, but a part of life, a period or the last talk."""
    asked = request.perceived.cues.request
    if not asked or (asked.attribute and (wanted or asked.attribute != DETAIL or not query.period)):
        return np.zeros(0, np.intp)
    return _on_topic(corpus, query) if wanted else _recap(corpus, query, request)


def _on_topic(corpus: Corpus, query: Query) -> Rows:
    """For a question about a whole part of life, whose cards need not name it. Latest first."""
    for topic, names in _PARTS_OF_LIFE.items():
        if query.content and set(query.content) <= set(terms(names)):
            return np.flatnonzero((corpus["topic"] == CATEGORIES.index(topic)) & ~corpus["superseded"])[::-1]
    return np.zeros(0, np.intp)


def _recap(corpus: Corpus, query: Query, request: RecallRequest) -> Rows:
    """For a question that names no subject: what mattered most in the named period, or else in the last talk."""
    usable = ~corpus["superseded"] & (corpus["said_at"] <= query.at.timestamp())
    here = corpus["session"] == corpus.sessions.get(request.session_id, NONE)
    if query.period:
        among = usable & (in_period(corpus, query, told_within=0) == 1)
    elif _THIS_SESSION.search(request.message) and here.any():
        return np.flatnonzero(usable & here)[::-1]
    else:
        earlier = usable & ~here if (usable & ~here).any() else usable
        among = earlier & (corpus["session"] == corpus["session"][np.argmax(corpus["said_at"] * earlier)])
    rows = np.flatnonzero(among)
    return rows[np.argsort(-corpus["importance"][rows], kind="stable")]
