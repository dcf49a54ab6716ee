"""What kind of moment a turn is, as far as the composer can tell."""

import re
from dataclasses import dataclass
from functools import cached_property

from heartkeep.contracts.requests import ReplyRequest
from heartkeep.contracts.users import Exchange
from heartkeep.contracts.vocabulary import Feeling
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.phrases.phrasebook import phrasebook
from heartkeep_responder.phrases.prose import plain
from heartkeep_responder.phrases.questions import question_in
from heartkeep_responder.phrases.situations import (
    ends_better,
    latest_situation,
    only_wishes,
    says_better,
    says_what_helped,
    situation_in,
)
from heartkeep_responder.phrases.subjects import subjects_in

SURE = 0.5
"""The confidence below which no feeling is named."""
_GLAD = ("hopefulness", "relief")
_LOW, _WARM = -0.3, 0.45
_BRIEF_WORDS = 7
_RECENT_TURNS = 6
_ASKS = "whats?|why|how|when|where|who|do|does|did|is|are|am|can|have|will|would|should"
_QUESTION = re.compile(
    rf"(?:^|[.!?,] )(?:and |but |so |or )?(?:{_ASKS})\b[^.!?]{{0,200}}\?+$"
    r"|^(?:what|why|how|where|who) (?:is|are|do|does|did|am|can|will)\b[^.!?]{0,100}$"
    r"|(?:^|[.!?,] )(?:do|dont) (?:you|u) (?:think|reckon|believe)\b[^.!?]{0,200}[.!]?$"
)
_PUZZLED = re.compile(
    r"(?:what|huh|sorry|pardon|how so)\?+"
    r"|(?:what do (?:you|u) mean(?: \w+){0,3}|i dont (?:understand|get it|follow))\W*"
)
_FINE = re.compile(r"(?:im|i am) (?:doing )?(?:fine|good|well|ok|okay|alright)(?:,? thanks|,? thank you)?\W*")


def named_feeling(request: ReplyRequest) -> Feeling | None:
    emotion = request.perceived.reading.emotion
    return emotion.feeling if emotion.confidence >= SURE and emotion.feeling != "neutral" else None


@dataclass
class Scene:
    request: ReplyRequest

    @cached_property
    def feeling(self) -> Feeling | None:
        """None, too, for a glad reading of a message that tells of a loss."""
        feeling = named_feeling(self.request)
        return None if feeling in _GLAD and self.situation else feeling

    @cached_property
    def situation(self) -> str | None:
        found, book = situation_in(self.request.message), phrasebook()
        if f"{found}.grave" in book and f"{found}.lifts" not in book:
            return found
        if self.request.plan.offer_advice:
            return found
        # "The exam went well" names a trouble only to say that it has lifted.
        lifted = named_feeling(self.request) in _GLAD or self.request.perceived.cues.resolves or self.has_coped
        lifted = lifted or ends_better(self.request.message)
        return None if lifted or (f"{found}.needs_distress" in book and not self._sounds_low) else found

    @cached_property
    def ongoing(self) -> str | None:
        """The situation that this conversation is about, when this message names none."""
        return self.situation or latest_situation([turn.message for turn in self._recent if turn.emotion.valence < 0.1])

    @property
    def recent_trouble(self) -> Feeling | None:
        """The latest painful feeling, since "what can I do?" seldom shows one itself."""
        emotions = [self.request.perceived.reading.emotion, *(turn.emotion for turn in reversed(self._recent))]
        return next((one.feeling for one in emotions if one.feeling not in (*_GLAD, "neutral")), None)

    @property
    def is_grave(self) -> bool:
        return f"{self.situation}.grave" in phrasebook()

    @property
    def was_grave(self) -> bool:
        return f"{self.ongoing}.grave" in phrasebook()

    @property
    def is_hurting(self) -> bool:
        return bool(self.situation) or (self._sounds_low and not self.is_better and not self.has_coped)

    @property
    def was_hurting(self) -> bool:
        stated = self.ongoing is not None and f"{self.ongoing}.needs_distress" not in phrasebook()
        return stated or any(turn.emotion.valence < _LOW for turn in self._recent)

    @property
    def is_glad(self) -> bool:
        perceived = self.request.perceived
        warm = self.feeling in _GLAD or (perceived.reading.emotion.valence >= _WARM and not perceived.acts)
        good = warm or self.is_better or perceived.reading.intent.top == "share_joy" or perceived.cues.resolves
        return (good or self.has_coped) and not (self.is_hurting or self.asks or only_wishes(self.request.message))

    @cached_property
    def is_better(self) -> bool:
        if ends_better(self.request.message):
            return True
        return says_better(self.request.message) and self.request.perceived.reading.emotion.valence > _LOW

    @cached_property
    def has_coped(self) -> bool:
        parts = split_sentences(self.request.message.strip()[:600])
        noted = any(fact.type == "coping_strategy" for fact in self.request.perceived.cues.facts)
        helped = (noted and " but " not in self.request.message) or says_what_helped(self.request.message)
        return helped and (len(parts) == 1 or says_better(self.request.message))

    @cached_property
    def words(self) -> int:
        return len(self.request.message.split())

    @property
    def is_brief(self) -> bool:
        return self.words <= _BRIEF_WORDS

    @cached_property
    def asks(self) -> bool:
        ending = plain(self.request.message[-300:])
        return bool(_QUESTION.search(ending)) or (ending.endswith("?") and not self.is_brief and not self._sounds_low)

    @cached_property
    def question(self) -> str | None:
        """The kind of question asked, if it is one with an answer of its own."""
        return question_in(self.request.message)

    @property
    def only_corrects(self) -> bool:
        return self.is_brief and any(fact.corrects for fact in self.request.perceived.cues.facts)

    @property
    def says_fine(self) -> bool:
        return self.is_brief and bool(_FINE.fullmatch(plain(self.request.message)))

    @property
    def is_puzzled(self) -> bool:
        """They did not follow the last reply."""
        return bool(self.request.working and self.is_brief and _PUZZLED.fullmatch(plain(self.request.message)))

    @property
    def _sounds_low(self) -> bool:
        reading = self.request.perceived.reading
        if (
            self.is_brief
            and not named_feeling(self.request)
            and "subjects.pastime" in dict(subjects_in(self.request.message))
        ):
            return False
        unclear = self.request.plan.strategy == "clarify" and reading.emotion.feeling == "neutral"
        venting = reading.intent.top in ("vent", "comfort") and reading.emotion.valence < -0.05 and not unclear
        return venting or reading.emotion.valence < _LOW or named_feeling(self.request) not in (None, *_GLAD)

    @property
    def _recent(self) -> list[Exchange]:
        return self.request.working[-_RECENT_TURNS:]
