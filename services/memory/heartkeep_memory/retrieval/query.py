"""A message as something to search with."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from heartkeep.encoder import Vectors
from heartkeep_memory.retrieval.corpus import NONE, Corpus
from heartkeep_memory.retrieval.periods import Period, named_period
from heartkeep_memory.retrieval.vocabulary import FILLER_TERMS
from heartkeep_memory.retrieval.words import asking_share, sentences, terms, terms_of, words

MOST_TERMS = 48
# A message with at least this share of questions asks for something; any other only tells.
ASKING_SHARE = 0.6
SEARCH_PHRASE_WORDS = 4
_ROLES = ("user", "assistant", "me", "you")


@dataclass(frozen=True)
class Query:
    vector: Vectors
    terms: list[str]
    """Distinct, and without the speakers' names."""
    content: list[str]
    """The terms that name something."""
    names: frozenset[str]
    """The terms that are written as proper names."""
    asks: bool
    asks_when: bool
    speaker: int
    period: Period | None
    at: datetime


def parse(text: str, vector: Vectors, corpus: Corpus, at: datetime, timezone: str, *, direct: bool = False) -> Query:
    local = at.astimezone(ZoneInfo(timezone))
    said = words(text)
    asks = direct or asking_share(text) >= ASKING_SHARE or _is_search_phrase(said)
    period = named_period(text, local.date()) if asks else None
    if period:
        said = words(text.lower().replace(period.wording, " "))
    speaker, said = _take_speakers(said, corpus)
    found = _rarest(list(dict.fromkeys(terms_of(said))), corpus)
    return Query(
        vector=vector,
        terms=found,
        content=[term for term in found if term not in FILLER_TERMS],
        names=_proper_names(text),
        asks=asks,
        asks_when="when" in said[:2] or said[:2] == ["how", "long"],
        speaker=speaker,
        period=period,
        at=local,
    )


def _is_search_phrase(said: list[str]) -> bool:
    """A few bare words, as typed into a search box."""
    return len(said) <= SEARCH_PHRASE_WORDS and len(terms_of(said)) >= len(said)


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


def _proper_names(text: str) -> frozenset[str]:
    inner = [word for sentence in sentences(text) for word in sentence.split()[1:]]
    return frozenset(terms(" ".join(word for word in inner if word[0].isupper() and not word.isupper()))) - FILLER_TERMS
