"""Direct questions that no stored fact answers. Saying "you haven't told me" beats offering the nearest thing."""

import re
from dataclasses import dataclass

import numpy as np

from heartkeep.contracts.cues import SELF, MemoryRequest
from heartkeep.contracts.requests import RecallRequest
from heartkeep.contracts.vocabulary import CATEGORIES, Category
from heartkeep.wording.subjects import DETAIL
from heartkeep_memory.facts import mentions, signs
from heartkeep_memory.retrieval.corpus import NONE, Corpus, Rows
from heartkeep_memory.retrieval.query import Query
from heartkeep_memory.retrieval.ranking import in_period
from heartkeep_memory.retrieval.vocabulary import FILLER_TERMS, RECALL_TERMS, TIME_TERMS
from heartkeep_memory.retrieval.words import asking_share, is_cjk, terms

# The similarity that a card needs when it has half of the words asked about, and when it has fewer.
WITH_HALF_THE_WORDS = 0.5
AS_A_PARAPHRASE = 0.55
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
_FRAMING = frozenset(terms("problem issue trouble type kind far wat currently"))
_HOW_MUCH = re.compile(r"how (?:much|many|long|often|old|far|tall)\b", re.IGNORECASE)
_THIS_SESSION = re.compile(r"\b(?:just|earlier|a (?:minute|moment) ago)\b|刚", re.IGNORECASE)


@dataclass(frozen=True)
class Wanted:
    """What an honest answer has to hold."""

    about: str
    required: list[str]
    others: list[str]
    """The terms asked about beyond those."""
    is_specific: bool
    """It asks for one attribute, and not for whatever was said on a subject."""
    of_self: bool = False
    """It asks about the user, so what they said of someone else is no answer."""
    particular: str | None = None
    """Someone's home, job or the like, of which no fact is known."""
    is_amount: bool = False

    def __bool__(self) -> bool:
        return bool(self.required or self.others or self.particular)


def wanted_by(request: MemoryRequest, must_mention: list[str], query: Query) -> Wanted:
    required = [word for word in must_mention if not set(terms(word)) <= RECALL_TERMS | TIME_TERMS]
    if request.attribute in signs.PARTICULARS:
        return Wanted("", required, [], is_specific=True, of_self=not required, particular=request.attribute)
    if request.attribute == DETAIL:
        covered = set(terms(" ".join(required))) | _FRAMING
        details = [term for term in query.content if term not in covered]
        of_self = request.subject == SELF and not required
        is_amount = _HOW_MUCH.match(request.about or "") is not None
        return Wanted("", required, details, is_specific=True, of_self=of_self, is_amount=is_amount)
    if request.attribute:
        return Wanted("", required, [] if required else query.content, is_specific=True)
    about = set(terms(request.about or "")) - FILLER_TERMS
    covered = set(terms(" ".join(required)))
    others = [term for term in query.content if term not in covered | _FRAMING and (term in about or not about)]
    return Wanted(request.about or "", required, others, is_specific=False)


def answers(wanted: Wanted, text: str, similarity: float) -> bool:
    if wanted.is_specific:
        text = signs.asserted(text, of_self=wanted.of_self)
        if not text or asking_share(text) == 1:
            return False
    if wanted.particular and not signs.gives_particular(wanted.particular, text):
        return False
    if wanted.is_amount and not signs.gives_amount(text):
        return False
    if not all(mentions(word, text) or signs.shows(word, text) for word in wanted.required):
        return False
    return not wanted.others or mentions(wanted.about, text) or _covers_the_rest(wanted, text, similarity)


def _covers_the_rest(wanted: Wanted, text: str, similarity: float) -> bool:
    held = set(terms(text))
    missing = [
        term
        for term in wanted.others
        if not (term in held or (term in text if is_cjk(term) else signs.shows(term, text)))
    ]
    share = 1 - len(missing) / len(wanted.others)
    if any(map(is_cjk, wanted.others)):
        return bool(share >= CJK_SHARE)
    if wanted.is_specific and any(map(signs.is_known, missing)):
        return False  # However much is said of the car, its colour is not.
    # A required word, such as "sister", makes any card that has it look close.
    paraphrase = AS_A_PARAPHRASE + 0.1 * bool(wanted.required)
    return bool(share > 0.6 or (share >= 0.5 and similarity >= WITH_HALF_THE_WORDS) or similarity >= paraphrase)


def on_topic(corpus: Corpus, query: Query) -> Rows:
    """For a question about a whole part of life, whose cards need not name it. Latest first."""
    for topic, names in _PARTS_OF_LIFE.items():
        if query.content and set(query.content) <= set(terms(names)):
            return np.flatnonzero((corpus["topic"] == CATEGORIES.index(topic)) & ~corpus["superseded"])[::-1]
    return np.zeros(0, np.intp)


def recap(corpus: Corpus, query: Query, request: RecallRequest) -> Rows:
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
