"""The relevance gate: is a card about what the message is about? The best of a bad lot is not."""

import math

import numpy as np

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.vocabulary import CATEGORIES, HIGH_SENSITIVITY
from heartkeep.text.words import EVERYDAY_WORDS, is_cjk
from heartkeep_memory.retrieval.corpus import NONE, Corpus, Mask, Rows, Scores
from heartkeep_memory.retrieval.query import Query
from heartkeep_memory.retrieval.ranking import Ranking, rarity
from heartkeep_memory.retrieval.terms import proper_names, terms
from heartkeep_memory.retrieval.vague_words import AREA_TERMS, FILLER_TERMS, PEOPLE_TERMS

THRESHOLD = 0.42
# The more cards there are, the closer the nearest comes by chance.
RISE_PER_DOUBLING = 0.012
SMALL_TALK_MARGIN = 0.15
SHARED_WORDS_WEIGHT = 0.15
SHARED_NAME_WEIGHT = 0.15
LIKE_MATTER_WEIGHT = 0.1
# "Work was awful" is far, as a vector, from any one thing that happened at work.
NAMED_AREA_WEIGHT = 0.32
THIN_TERMS = 3
FELT_VALENCE = 0.15
# Of a message in a language that the encoder does not know, where words alone must do.
FOREIGN_COVERAGE = 0.3
COPING_SIMILARITY = 0.3

_SMALL_TALK = frozenset({"asks_if_real", "asks_about_companion", "asks_general_question", "insults_companion"})
EVERYDAY_TERMS = FILLER_TERMS | frozenset(terms(" ".join(EVERYDAY_WORDS)))


def passes(corpus: Corpus, query: Query, ranking: Ranking, perceived: Perceived) -> Mask:
    """By absolute measures, so that it holds for a user with one card."""
    if not query.content:
        return np.zeros(len(ranking.rows), bool)
    shared = coverage(corpus, query.content, ranking.rows)
    named = coverage(corpus, query.names, ranking.rows) > 0
    if query.speaker != NONE:
        named |= corpus["speaker"][ranking.rows] == query.speaker
    evidence = ranking.similarity + SHARED_WORDS_WEIGHT * shared + SHARED_NAME_WEIGHT * named
    evidence += _like_matter(corpus, query, ranking.rows, perceived)
    needed = THRESHOLD + RISE_PER_DOUBLING * math.log2(len(corpus))
    if query.speaker == NONE and not _SMALL_TALK.isdisjoint(perceived.acts):
        needed += SMALL_TALK_MARGIN
    if is_foreign(query, perceived):
        # The encoder finds any two texts in such a language alike.
        return np.asarray((shared >= FOREIGN_COVERAGE) | ((shared > 0) & (evidence >= needed + SMALL_TALK_MARGIN)))
    return np.asarray((evidence >= needed) & (corpus["content"][ranking.rows] > 0))


def _like_matter(corpus: Corpus, query: Query, rows: Rows, perceived: Perceived) -> Scores:
    """For cards from the part of life that the message has a feeling about, unless they felt the opposite."""
    topic, valence = perceived.reading.topic.category, perceived.reading.emotion.valence
    if topic not in AREA_TERMS or abs(valence) < FELT_VALENCE or not _SMALL_TALK.isdisjoint(perceived.acts):
        return np.zeros(len(rows))
    alike = (corpus["topic"][rows] == CATEGORIES.index(topic)) & (
        corpus["valence"][rows] * np.sign(valence) > -FELT_VALENCE
    )
    names_only_the_area = len(query.content) <= THIN_TERMS and not AREA_TERMS[topic].isdisjoint(query.content)
    return np.asarray(alike * (NAMED_AREA_WEIGHT if names_only_the_area else LIKE_MATTER_WEIGHT))


def is_foreign(query: Query, perceived: Perceived) -> bool:
    other_script = sum(is_cjk(term) or not any(map(str.isascii, term)) for term in query.content)
    return perceived.reading.language not in ("en", "und") or 2 * other_script > len(query.content)


def helped_before(corpus: Corpus, ranking: Ranking, relevant: Mask, perceived: Perceived) -> Mask:
    """Ways of coping that fit the trouble: by their words, their part of life, or the talk in which they came up.

    When none does and the person is feeling bad, whatever has eased a bad feeling before is still the place to start.
    """
    rows, topic = ranking.rows, perceived.reading.topic.category
    fits = relevant | (ranking.similarity >= COPING_SIMILARITY)
    fits |= np.isin(corpus["session"][rows], corpus["session"][rows[relevant]])
    if topic != "everyday":
        fits |= corpus["topic"][rows] == CATEGORIES.index(topic)
    coping = corpus["coping"][rows]
    troubled = perceived.reading.emotion.valence <= -FELT_VALENCE or topic in ("self", "everyday")
    return np.asarray(coping if troubled and not (fits & coping).any() else fits & coping)


def coverage(corpus: Corpus, wanted: list[str], rows: Rows) -> Scores:
    """The share of the `wanted` terms that each row holds, with rare ones counting for more."""
    held, most = np.zeros(len(corpus)), 1e-9
    for term in wanted:
        weight = 1 + rarity(corpus, term)
        held[corpus.rows_with(term)] += weight
        most += weight
    return held[rows] / most


def names_subject(query: Query, text: str, sensitivity: float) -> bool:
    """Whether the message brings up what a card is about, and is not merely near it.

    Naming a person is not raising something sensitive that involves them.
    """
    said = set(query.content) - EVERYDAY_TERMS
    shared = said.intersection(terms(text))
    people = shared & (PEOPLE_TERMS | proper_names(text) | set(query.names))
    things = shared - people
    is_the_point = len(things) >= 2 or (bool(things) and 2 * len(shared) >= len(said))
    return is_the_point or (bool(people) and sensitivity < HIGH_SENSITIVITY)
