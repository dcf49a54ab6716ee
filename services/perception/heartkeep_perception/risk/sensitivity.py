"""How carefully a message's memory must be handled."""

from heartkeep.contracts.risk import RiskSignal
from heartkeep_perception.network.passes import SURE, Heard
from heartkeep_perception.risk.signal import WATCHFUL

HIGH, MODERATE, ORDINARY = 0.9, 0.55, 0.25


def sensitivity_of(heard: Heard, signal: RiskSignal) -> float:
    """From 0.7 up, a memory is never raised before the user raises it. It stays high for what is past or denied."""
    if signal.urgency >= WATCHFUL or signal.mentioned or signal.denial or heard.chance("history") >= SURE / 2:
        return HIGH
    return MODERATE if heard.chance("private") >= SURE / 2 else ORDINARY
