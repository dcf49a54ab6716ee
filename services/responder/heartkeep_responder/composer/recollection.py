"""An approved memory in words, showing no more than its detail level allows."""

import re
from dataclasses import dataclass
from datetime import datetime

from heartkeep.contracts.cards import Card
from heartkeep.text.sentences import STOPS
from heartkeep_responder.composer.scene import HEAVY, LOW, UNEASY
from heartkeep_responder.phrases.phrasebook import Voice, phrasebook
from heartkeep_responder.phrases.prose import day_of, excerpt
from heartkeep_responder.policy.memory_use import REMEDIES, Mention

_LABELLED = ("grounding_phrase", "communication_script", "coping_strategy")
_WOUNDS = ("sadness", "loneliness", "shame", "anger")
_PRIVATE = ("health", "money")
_NUMBER = re.compile(r"\d+")
_DAY_OR_HOUR_DIGITS = 2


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
        """In the words of the first use that has this form."""
        key = next(key for use in (*uses, "answer") if (key := f"memory.{use}.{self.form}") in phrasebook())
        quoted = quotation(self.words, voice)
        return voice.say(key, when=self.when, topic=self.topic, label=self.label, speaker=self.speaker, quoted=quoted)


def quotation(words: str, voice: Voice) -> str:
    """As the end of a sentence."""
    return voice.word("marks.quote", words=words) + ("" if words.endswith(tuple(STOPS)) else voice.word("marks.stop"))


def recollect(mention: Mention, about: str, now: datetime, zone: str, voice: Voice, limit: int = 220) -> Recollection:
    card = mention.card
    when = day_of(card.said_at, now, zone, voice)
    if mention.detail == "vague":
        return Recollection("vague", when="")
    if not mention.shows_words:
        return Recollection("topic", when, topic=voice.word(f"memory.topics.{card.topic}"))
    if card.exact_value:
        label = voice.word(f"memory.labels.{card.type if card.type in _LABELLED else 'other'}")
        form = "exact" if mention.exact_value else "label"
        return Recollection(form, when, label=label, words=mention.exact_value or "")
    words = excerpt(card.text, about, limit)
    if card.speaker:
        return Recollection("other", when, words=words, speaker=card.speaker)
    return Recollection("quote" if is_in_their_words(card) else "note", when, words=words)


def is_in_their_words(card: Card) -> bool:
    """A summary or a model's paraphrase is not passed off as such."""
    return card.kind == "episode" or (card.quote is not None and card.quote in card.text)


def is_a_wound(card: Card) -> bool:
    return card.emotion.feeling in _WOUNDS and card.emotion.valence <= HEAVY


def may_quote(card: Card) -> bool:
    """Whether it may be said back unasked: never a painful sentence, nor a number but an event's day or hour."""
    emotion = card.emotion
    if any(not card.event_date or len(digits) > _DAY_OR_HOUR_DIGITS for digits in _NUMBER.findall(card.text)):
        return False
    if card.type in REMEDIES:
        # What helps is mostly told along with what it helps against.
        return emotion.valence > HEAVY or emotion.feeling in ("anxiety", "overwhelm")
    if card.type == "unresolved_theme":
        return False  # The emotion is the whole message's, which may have been glad of something else.
    if card.topic in _PRIVATE or emotion.feeling in _WOUNDS or (emotion.dominant == "sadness" and emotion.valence < 0):
        return False
    if card.topic in ("work", "study"):
        nerves = card.kind == "follow_up" and card.event_date is not None and emotion.feeling == "anxiety"
        return nerves or emotion.valence > LOW
    return emotion.valence > UNEASY
