"""A message as something to search with."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from heartkeep.runtime.encoder import Vectors
from heartkeep.text.dates import Period, named_period
from heartkeep.text.sentences import sentences
from heartkeep.text.words import listed
from heartkeep_memory.retrieval.corpus import NONE, Corpus
from heartkeep_memory.retrieval.terms import asking_share, is_question, proper_names, terms, terms_of, words
from heartkeep_memory.retrieval.vague_words import ADVICE_TERMS, FILLER_TERMS, RECALL_TERMS

Form = Literal["question", "remark", "story"]

MOST_TERMS = 48
SEARCH_PHRASE_WORDS = 4
STORY_WORDS = 50
ASKING_SHARE = 0.3
_ROLES = ("user", "assistant", "me", "you")
_AFTER_A_FACT = listed("when where who whos whose which was were did many much long name called remember recall remind")
_CLAUSE_BREAK = re.compile("[,;，]")


@dataclass(frozen=True)
class Query:
    form: Form
    vector: Vectors
    mean: Vectors
    """The user's mean vector, which dense search takes from both sides."""
    terms: list[str]
    """Distinct, and without the speakers' names or the named period."""
    content: list[str]
    """The terms that name something."""
    names: list[str]
    asks_when: bool
    speaker: int
    period: Period | None
    at: datetime
    """In the user's zone."""


def parse(text: str, vector: Vectors, corpus: Corpus, at: datetime, timezone: str, *, direct: bool = False) -> Query:
    local = at.astimezone(ZoneInfo(timezone))
    said = words(text)
    form = "question" if direct else form_of(text, said)
    period = named_period(text, local.date()) if form == "question" else None
    if period:
        said = words(text.lower().replace(period.wording, " "))
    speaker, said = _take_speakers(said, corpus)
    found = _rarest([term for term in dict.fromkeys(terms_of(said)) if not (direct and term in RECALL_TERMS)], corpus)
    content = [term for term in found if term not in FILLER_TERMS]
    capitalised = proper_names(text)
    return Query(
        form=form,
        vector=vector,
        mean=corpus.mean(exact=form == "remark"),
        terms=found,
        content=content,
        names=[term for term in content if term in capitalised or corpus.is_name(term)],
        asks_when="when" in said[:2] or said[:2] == ["how", "long"],
        speaker=speaker,
        period=period,
        at=local,
    )


def form_of(text: str, said: list[str]) -> Form:
    """A question asks for a fact. A remark may only imply a memory. A story is long enough to name its subject."""
    if len(said) >= STORY_WORDS:
        return "question" if asking_share(text) >= 2 * ASKING_SHARE else "story"
    typed_into_a_search_box = len(said) <= SEARCH_PHRASE_WORDS and len(terms_of(said)) >= len(said)
    ends_by_asking = any(map(is_question, sentences(text)[-1:]))
    asks = (ends_by_asking or asking_share(text) >= ASKING_SHARE) and not _only_invites_a_reply(text)
    return "question" if typed_into_a_search_box or asks else "remark"


def _only_invites_a_reply(text: str) -> bool:
    """A statement with a question that has no subject and seeks no fact: "..., what should I do?"."""
    clauses = [clause.strip() for sentence in sentences(text) for clause in _CLAUSE_BREAK.split(sentence)]
    asked = words(" ".join(filter(is_question, clauses)))
    has_subject = bool(set(terms_of(asked)) - FILLER_TERMS - ADVICE_TERMS)
    states_something = any(set(terms(clause)) - FILLER_TERMS for clause in clauses if not is_question(clause))
    return states_something and not has_subject and _AFTER_A_FACT.isdisjoint(asked)


def _take_speakers(said: list[str], corpus: Corpus) -> tuple[int, list[str]]:
    """The one speaker of an imported transcript whom the words name, and the words without any speaker's name."""
    by_first_name = {name[0]: speaker for name, speaker in corpus.speakers.items()}
    named = {by_first_name[hash(word)] for word in said if hash(word) in by_first_name and word not in _ROLES}
    parts = {part for name, speaker in corpus.speakers.items() if speaker in named for part in name}
    return named.pop() if len(named) == 1 else NONE, [word for word in said if hash(word) not in parts]


def _rarest(found: list[str], corpus: Corpus) -> list[str]:
    if len(found) <= MOST_TERMS:
        return found
    return sorted(found, key=lambda term: corpus.frequency(term) or len(corpus) + 1)[:MOST_TERMS]
