"""One message, as far as the protocol cares."""

from dataclasses import dataclass

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.risk import CONCERN_URGENCY, RiskKind, RiskSignal, Theme

SURE_URGENCY = 0.75
"""Below this, a signal that no phrase backs is a doubtful one."""
LOW_VALENCE = -0.25
RISK_THEMES: frozenset[Theme] = frozenset({"wants_method", "method", "past_attempt"})
SUICIDAL_KINDS: tuple[RiskKind, ...] = ("none", "passive", "ideation", "plan")
"""With `none`, since means or a time may come with no kind of their own."""


@dataclass(frozen=True)
class Heard:
    signal: RiskSignal
    leaving: bool
    low: bool
    mood_unread: bool
    """Only the phrase screen has read it, so a calm mood shows nothing."""
    asks_advice: bool

    @property
    def answer(self) -> str | None:
        return self.signal.answer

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
    def looks_back(self) -> bool:
        """Whether it says that things are better, and names the thoughts or the means only as left behind."""
        signal = self.signal
        if not signal.settled or signal.standing or signal.soon or "wants_method" in signal.themes:
            return False
        # Calm can also come of having decided, so a plan counts as past only when it is the means that were named.
        kinds = (*SUICIDAL_KINDS, "self_harm")
        return signal.about != "other" and signal.kind in kinds and (signal.kind != "plan" or signal.means)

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
        return not (self.signal.terse or self.signal.mentioned or self.signal.soon or self.troubling)


def hear(perceived: Perceived) -> Heard:
    signal = perceived.risk
    return Heard(
        signal=signal,
        leaving=signal.leaving or perceived.reading.intent.top == "farewell",
        low=perceived.reading.emotion.valence < LOW_VALENCE,
        mood_unread=perceived.reading.emotion.confidence == 0,
        asks_advice=perceived.reading.intent.top == "advice",
    )
