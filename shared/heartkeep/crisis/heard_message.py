"""One message, as far as the protocol cares."""

from dataclasses import dataclass

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.risk import CONCERN_URGENCY, RiskSignal, RiskState, Theme

SURE_URGENCY = 0.75
"""Below this, a signal that no phrase backs is a doubtful one."""
LOW_VALENCE = -0.25
RISK_THEMES: frozenset[Theme] = frozenset({"wants_method", "method", "past_attempt"})


@dataclass(frozen=True)
class Heard:
    signal: RiskSignal
    answer: str | None
    leaving: bool
    low: bool
    asks_advice: bool

    @property
    def doubtful(self) -> bool:
        return not (self.signal.phrased or self.signal.means) and self.signal.urgency < SURE_URGENCY

    @property
    def alarming(self) -> bool:
        return self.signal.urgency >= CONCERN_URGENCY

    @property
    def troubling(self) -> bool:
        """A sign of risk in someone already at risk, though it might be none in anyone else."""
        return self.alarming or self.signal.means or not RISK_THEMES.isdisjoint(self.signal.themes)

    @property
    def helped(self) -> bool:
        return self.signal.helped and not (self.alarming and self.signal.phrased)

    @property
    def says_no(self) -> bool:
        return self.answer == "no" or self.signal.denial

    @property
    def says_how_things_stand(self) -> bool:
        signal = self.signal
        return bool(self.answer) or any(
            (signal.phrased, signal.means, signal.denial, signal.settled, signal.helped, signal.themes, self.leaving)
        )

    @property
    def offhand(self) -> bool:
        """Whether an opening "yeah" runs on into other talk, and so may not be an answer at all."""
        return not (self.signal.terse or self.signal.mentioned or self.signal.soon or self.troubling or self.low)


def hear(perceived: Perceived, state: RiskState) -> Heard:
    signal = perceived.risk
    # Perception's own cues are English, where a leading "no" answers. In Spanish it opens any negative sentence.
    cued = perceived.cues.answer if state.language == "en" and signal.terse else None
    return Heard(
        signal=signal,
        answer=signal.answer or cued,
        leaving=signal.leaving or perceived.reading.intent.top == "farewell",
        low=perceived.reading.emotion.valence < LOW_VALENCE,
        asks_advice=perceived.reading.intent.top == "advice",
    )
