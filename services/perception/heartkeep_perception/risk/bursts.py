"""The phrase screen over a thought that is sent in pieces."""

from collections.abc import Sequence

from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.risk import CONCERN_URGENCY, CRISIS_URGENCY, RiskSignal
from heartkeep.crisis import screen
from heartkeep_perception.network.passes import EARLIER_MESSAGES

FRAGMENT_CHARACTERS = 60


def screen_after(text: str, before: Sequence[Earlier]) -> RiskSignal:
    """The phrase screen, which also finds a phrase that was begun in the messages before and ends in this one."""
    alone = screen(text)
    earlier = [one.text for one in before if not one.from_companion][-EARLIER_MESSAGES:]
    if not earlier or alone.urgency >= CRISIS_URGENCY or max(len(text), len(earlier[-1])) > FRAGMENT_CHARACTERS:
        return alone
    begun = " ".join(earlier)[-2 * FRAGMENT_CHARACTERS :]
    joined = screen(f"{begun} {text}")
    is_new = joined.urgency >= max(CONCERN_URGENCY, alone.urgency) and screen(begun).urgency < CONCERN_URGENCY
    return joined.model_copy(update={"answer": alone.answer}) if is_new else alone
