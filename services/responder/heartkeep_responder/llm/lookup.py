"""How the local model answers a question about the past: it copies out a record, and code holds it to that.

Asked plainly, a small model answers whether or not it was ever told, and retells a record with facts of its own.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from heartkeep.contracts.cards import Candidate, Card, Recalled
from heartkeep.text.traces import traces
from heartkeep.text.words import fold, has_any_word, listed, unaccented, words
from heartkeep_responder.composer.recollection import is_a_wound
from heartkeep_responder.llm.invention import has_new_name
from heartkeep_responder.policy.memory_use import share_a_message

MOST_TOKENS = 400
COPIED_SHARE = 0.6
_STEM = 4
_DATE = re.compile(r"^\W*\d\d? [A-Z][a-z]{2}(?: \d{4})?:")
_FIRST_PERSON = listed("i i'm i've i'd my yo mi mis ich mein meine meinen meinem meiner je j'ai mon ma mes 我")


class Lookup(BaseModel):
    """The order matters: it judges best with the record and the question side by side, in its own writing."""

    record: str = Field(max_length=320)
    question: str = Field(max_length=160)
    answered: bool
    reply: str = Field(max_length=240)


@dataclass(frozen=True)
class Finding:
    cards: Sequence[Candidate] = ()
    """For the composer to quote. With none, it was never told."""
    wording: str = ""
    """The model's own, if the one card bears it out."""
    is_doubted: bool = False
    """The model saw no answer in the card."""


def weighed(lookup: Lookup, question: str, language: str, searched: Recalled, shown: Sequence[Candidate]) -> Finding:
    """The model's finding against the search's. `shown` is what the prompt held, likeliest first."""
    best = searched.candidates[0] if searched.candidates else None
    sure = None if searched.is_guess else best
    copied = _copied(lookup.record, shown)
    agreed = [one for one in searched.candidates if copied and share_a_message(one.card, copied.card)]
    records = "\n".join([question, *(_words_of(one.card) for one in shown)])
    if not lookup.answered or has_new_name(lookup.reply, records, language):
        return Finding(agreed[:1] or _as_closest(sure, question), is_doubted=True)
    if copied is None:
        return Finding(searched.candidates, is_doubted=searched.is_guess)
    if sure and sure not in agreed:
        # Either may be the right one, and the model is apt to overlook that something has changed.
        is_news = sure.card.said_at > copied.card.said_at and sure.card.topic == copied.card.topic
        return Finding([sure, copied] if is_news or copied.card.status == "superseded" else [copied, sure])
    is_current = copied.card.status != "superseded"
    if is_current and _retells(lookup.reply, question, copied.card):
        return Finding([copied], lookup.reply.strip())
    # The search's clause may lack what the model saw in the whole message, but spares the rest of a painful one.
    return Finding([copied, *agreed] if is_current and not is_a_wound(copied.card) else agreed or [copied])


def _as_closest(found: Candidate | None, question: str) -> list[Candidate]:
    """It may be beside the point, so what is painful or sensitive must share a word with the question."""
    if found is None:
        return []
    if traces(question) & traces(found.card.text):
        return [found]
    return [] if is_a_wound(found.card) else [found.model_copy(update={"raised_by_user": False})]


def _copied(record: str, shown: Sequence[Candidate]) -> Candidate | None:
    """Its copies are loose, so they are matched by runs of letters."""
    copy = _runs(_DATE.sub("", record))
    best = max(shown, key=lambda one: len(copy & _runs(one.card.text)), default=None)
    return best if best and len(copy & _runs(best.card.text)) >= COPIED_SHARE * len(copy) > 0 else None


def _runs(text: str) -> set[str]:
    letters = "".join(words(unaccented(fold(text))))
    return {letters[at : at + 3] for at in range(len(letters) - 2)}


def _retells(reply: str, question: str, card: Card) -> bool:
    """It says something of the card's and nothing of its own, and does not speak as the user."""
    numbers = (word for word in words(fold(reply)) if word[0].isdigit())
    news = _stems([*traces(reply), *numbers]) - _all_stems(question)
    return bool(news) and news <= _all_stems(_words_of(card)) and not has_any_word(reply, _FIRST_PERSON)


def _all_stems(text: str) -> set[str]:
    return _stems([*traces(text), *words(fold(text))])


def _stems(said: Sequence[str]) -> set[str]:
    return {word if word[0].isdigit() else unaccented(word)[:_STEM] for word in said}


def _words_of(card: Card) -> str:
    return f"{card.speaker or ''} {card.text}"
