"""An approved memory in words, showing no more than its detail level allows."""

import re
from dataclasses import dataclass
from datetime import datetime

from heartkeep.contracts.cards import Card
from heartkeep.text.words import content_words
from heartkeep_responder.phrases.phrasebook import Voice, phrasebook
from heartkeep_responder.phrases.prose import day_of, excerpt
from heartkeep_responder.policy.memory_use import Mention

_NOTES = ("key_moment", "session_summary")
_FRAGMENT_WORDS = 8
_THIRD_PERSON = re.compile(r"(?:the )?(?:user|client)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Recollection:
    """`form` names the phrases that fit; the other fields fill them, and are empty where the policy withholds them."""

    form: str
    when: str
    topic: str = ""
    label: str = ""
    words: str = ""
    speaker: str = ""

    def said(self, voice: Voice, *uses: str) -> str:
        keys = [f"memory.{use}.{self.form}" for use in uses]
        key = next((key for key in keys if key in phrasebook()), f"memory.mention.{self.form}")
        stop = "" if self.words.endswith((*".!?…。！？", '."', ".”")) else "."
        return voice.say(
            key,
            when=self.when,
            topic=self.topic,
            label=self.label,
            speaker=self.speaker,
            quoted=f"“{self.words}”{stop}",
        )


def recollect(mention: Mention, about: str, now: datetime, zone: str, limit: int = 220) -> Recollection:
    card = mention.card
    when = day_of(card.said_at, now, zone)
    if mention.detail == "vague":
        return Recollection("vague", when="")
    if not mention.shows_words:
        return Recollection("topic", when, topic=topic_words(card.topic))
    if card.speaker and not card.exact_value:
        return Recollection("other", when, words=excerpt(card.quote or card.text, about, limit), speaker=card.speaker)
    if card.exact_value:
        label = phrasebook().get(f"memory.labels.{card.type}", phrasebook()["memory.labels.other"])[0]
        return Recollection(
            "exact" if mention.exact_value else "label", when, label=label, words=mention.exact_value or ""
        )
    if _leans_on_another_message(card):
        return Recollection("note", when, words=excerpt(card.text, about, limit))
    words = card.quote or card.text
    noted = card.kind in _NOTES or _THIRD_PERSON.match(words) or (card.kind != "episode" and not card.quote)
    return Recollection("note" if noted else "quote", when, words=excerpt(words, about, limit))


def _leans_on_another_message(card: Card) -> bool:
    """A quote such as "*York" or "she's 9" means nothing alone, where the card's text does."""
    quote = card.quote or ""
    unsaid = set(content_words(card.text)) - set(content_words(quote)) - {"called"}
    return card.kind != "episode" and bool(quote) and len(quote.split()) <= _FRAGMENT_WORDS and bool(unsaid)


def topic_words(category: str) -> str:
    return phrasebook()[f"memory.topics.{category}"][0]
