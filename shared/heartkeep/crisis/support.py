"""Which support to give when no question about safety is open."""

from heartkeep.contracts.risk import Move, RiskState, Theme
from heartkeep.crisis.heard_message import Heard

MOST_ANSWERS = 2
"""How often one theme gets its own answer. Past that it would be a stock reply too."""
SPACING: dict[Move, int] = {"reach_out": 3, "safety_plan": 3, "listen": 1}
SPACING_WITH_HELP: dict[Move, int] = {"keep_company": 1, "safety_plan": 3}
EMERGENCY_THEMES: tuple[Theme, ...] = ("wants_method", "no_call", "drinking", "alone", "unheard")


def fresh_theme(state: RiskState, heard: Heard, among: tuple[Theme, ...] | None = None) -> Theme | None:
    """The most pressing thing in this message that has not been answered already."""
    for theme in heard.signal.themes:
        fresh = theme != state.move and state.made.get(theme, 0) < MOST_ANSWERS
        if (fresh or theme == "wants_method") and (among is None or theme in among):
            return theme
    return None


def next_support(state: RiskState, heard: Heard) -> Move:
    """An answer to what was just said, or else the step that has been offered least."""
    spacing = SPACING_WITH_HELP if state.helped and not heard.alarming else SPACING
    # Nobody is asked whom they could ring straight after saying that they have nobody.
    steps = [move for move in spacing if not (move == "reach_out" and state.move in ("alone", "no_call"))]
    return fresh_theme(state, heard) or min(steps, key=lambda move: state.made.get(move, 0) * spacing[move])
