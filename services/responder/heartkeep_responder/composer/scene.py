"""What kind of moment a turn is. It knows only the reading and the plan, never the message, and doubts both."""

from dataclasses import dataclass

from heartkeep.contracts.cues import Cues, Situation, Technique
from heartkeep.contracts.reading import Emotion
from heartkeep.contracts.requests import ReplyRequest
from heartkeep.contracts.vocabulary import Feeling
from heartkeep_responder.policy.memory_use import declines_advice

SURE = 0.5
"""The confidence below which no feeling is named."""
HEAVY, LOW, UNEASY, WARM = -0.6, -0.3, -0.1, 0.35
"""Valences: in real pain, clearly negative, leaning that way, and clearly positive."""
INTENSE = 0.55
"""Valence mostly tells how sure the sign is, so a passing annoyance is told from real pain by its intensity."""
CLEAR_JOY = 0.6

_GOOD = ("good_news", "better")
_GRAVE = ("grief", "illness", "mistreatment")
_PLEASANT = ("hopefulness", "relief")
_RECENT_TURNS = 3


@dataclass(frozen=True)
class Scene:
    request: ReplyRequest

    @property
    def cues(self) -> Cues:
        return self.request.perceived.cues

    @property
    def emotion(self) -> Emotion:
        return self.request.perceived.reading.emotion

    @property
    def feeling(self) -> Feeling | None:
        """One that may be named: it is sure, and the rest of the reading agrees with it."""
        feeling = self.emotion.feeling
        agrees = self.is_glad if feeling in _PLEASANT else self.is_hurting
        return feeling if agrees and feeling != "neutral" and self.emotion.confidence >= SURE else None

    @property
    def trouble(self) -> Situation | None:
        return None if self.cues.situation in _GOOD or self.cues.unreal else self.cues.situation

    @property
    def is_grave(self) -> bool:
        """Nobody wants this cheered, reframed or solved."""
        return self.trouble in _GRAVE or any(fact.attribute == "loss" for fact in self.cues.facts)

    @property
    def is_delicate(self) -> bool:
        return self.is_grave or self.cues.may_be_grave or self.request.plan.risk.level != "none"

    @property
    def is_hurting(self) -> bool:
        """A trouble that the network is sure of backs a fainter valence, as when a death is told flatly."""
        if self.cues.situation in _GOOD or (self.cues.unreal and self.emotion.intensity < INTENSE):
            return False
        return self.emotion.valence <= (UNEASY if self.trouble else LOW)

    @property
    def is_heavy(self) -> bool:
        return self.is_hurting and self.emotion.valence <= HEAVY and self.emotion.intensity >= INTENSE

    @property
    def is_glad(self) -> bool:
        if self.is_delicate or self.cues.unreal or (self.trouble and not self.cues.resolves):
            return False
        if self.cues.situation in _GOOD:
            # Straight after pain, a pleasant word is as likely to be about what was lost.
            return self.emotion.valence >= WARM if self.recent_pain else self.emotion.valence > 0
        intent = self.request.perceived.reading.intent
        clear = intent.top == "share_joy" and intent.probabilities.get("share_joy", 0) >= CLEAR_JOY
        return clear and self.emotion.valence >= WARM

    @property
    def was_hurting(self) -> bool:
        """At any time in this session."""
        return any(turn.emotion.valence <= LOW for turn in self.request.working)

    @property
    def recent_pain(self) -> Feeling | None:
        """The feeling of the latest low turn, if that was a moment ago."""
        recent = reversed(self.request.working[-_RECENT_TURNS:])
        return next((turn.emotion.feeling for turn in recent if turn.emotion.valence <= LOW), None)

    @property
    def declined(self) -> set[Technique]:
        techniques = set(self.request.boundaries.techniques) - {"advice"}
        if self.request.recalled.is_left_alone:
            techniques.add("questions")  # They may speak of it, and are still not asked about it.
        return techniques | {"advice"} if declines_advice(self.request) else techniques
