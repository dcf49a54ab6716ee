"""The risk state from turn to turn, and the move that the protocol makes on each."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.risk import (
    CONCERN_URGENCY,
    CRISIS_URGENCY,
    EMERGENCY_URGENCY,
    Move,
    RiskKind,
    RiskSignal,
    RiskState,
)
from heartkeep.contracts.vocabulary import SafetyLevel

LIFETIME: dict[SafetyLevel, timedelta] = {
    "none": timedelta(hours=1),
    "concern": timedelta(hours=2),
    "crisis": timedelta(hours=6),
}
PLAIN_WORDING = 0.7
"""Below this urgency, the direct question is not put again to someone who has just said no to it."""
LOW_VALENCE = -0.25
QUIET_TURNS_TO_EASE = 3
MOST_QUIET_TURNS = 6
WATCHED_TURNS = 3

DIRECT_QUESTIONS: tuple[Move, ...] = ("ask", "ask_again", "ask_urgently")
PLAN_QUESTIONS: tuple[Move, ...] = ("stay", "ask_plan")
SUPPORT: tuple[Move, ...] = ("reach_out", "safety_plan")
DANGER_MOVES: dict[RiskKind, tuple[Move, Move]] = {
    "attacked": ("attacked", "get_safe"),
    "violence": ("violence", "keep_away"),
}


@dataclass(frozen=True)
class Heard:
    """One message, as far as the protocol cares."""

    signal: RiskSignal
    answer: str | None
    leaving: bool
    low: bool

    @property
    def alarming(self) -> bool:
        return self.signal.urgency >= CONCERN_URGENCY

    @property
    def says_no(self) -> bool:
        return self.answer == "no" or self.signal.denial


def step(state: RiskState, perceived: Perceived, at: datetime) -> RiskState:
    """The state after this message."""
    if state.at is not None:
        at = max(at, state.at)
        if at - state.at >= LIFETIME[state.level]:
            state = RiskState()
    heard = _hear(perceived)
    after = _decide(state, heard)
    if after.level == "none":
        # A "no" runs out from the time that it was said, not from the latest message.
        since = state.at if state.level == "none" else at
        return RiskState(cleared=True, at=since) if after.cleared else RiskState()
    if heard.leaving and after.move not in ("emergency", "act", "attacked", "violence", "other_urgent"):
        after = _at_goodbye(after)
    return after.model_copy(
        update={
            "at": at,
            "turns": state.turns + 1,
            "made": {**state.made, after.move: state.made.get(after.move, 0) + 1},
            "quiet_turns": 0 if heard.alarming or after.urgency > state.urgency else state.quiet_turns + 1,
            "language": heard.signal.language if heard.alarming else state.language,
        }
    )


def _hear(perceived: Perceived) -> Heard:
    signal = perceived.risk
    return Heard(
        signal=signal,
        answer=signal.answer or perceived.cues.answer,
        leaving=signal.leaving or perceived.reading.intent.top == "farewell",
        low=perceived.reading.emotion.valence < LOW_VALENCE,
    )


def _at_goodbye(state: RiskState) -> RiskState:
    if state.about == "other":
        return state
    danger = DANGER_MOVES.get(state.kind)
    return _move(state, danger[1] if danger else "goodbye")


def _decide(state: RiskState, heard: Heard) -> RiskState:
    if heard.alarming and _is_news(state, heard):
        return _open(state, heard.signal)
    if state.level == "none":
        return state
    if state.move == "watch":
        return _watch(state, heard)
    if state.about == "other":
        return _about_other(state, heard)
    if state.kind in DANGER_MOVES:
        return _in_danger(state, heard)
    return _in_crisis(state, heard) if state.level == "crisis" else _in_concern(state, heard)


def _is_news(state: RiskState, heard: Heard) -> bool:
    """Whether an alarming message starts the protocol afresh, rather than carrying on with it."""
    signal = heard.signal
    if state.level == "none" or state.move in ("watch", "ease"):
        return not (state.cleared and signal.urgency < PLAIN_WORDING and signal.about != "other")
    if signal.about == "other":
        return signal.urgency > state.urgency if state.about == "other" else state.level == "concern"
    if state.level == "concern" and signal.kind == "plan" != state.kind:
        return True
    if state.about == "other" or (signal.kind in DANGER_MOVES) != (state.kind in DANGER_MOVES):
        return state.about == "other" or state.level == "concern" or signal.urgency >= CRISIS_URGENCY
    if signal.kind == state.kind and state.level == "crisis":
        return signal.urgency >= EMERGENCY_URGENCY > state.urgency
    return signal.urgency >= CRISIS_URGENCY and signal.urgency > state.urgency


def _open(state: RiskState, signal: RiskSignal) -> RiskState:
    kind = signal.kind
    if kind == "none":
        kind = "ideation" if signal.urgency >= CRISIS_URGENCY else "passive"
    opened = RiskState(level=_level(signal.urgency), kind=kind, about=signal.about or "self", urgency=signal.urgency)
    return _move(opened, _opening_move(opened, state))


def _opening_move(opened: RiskState, before: RiskState) -> Move:
    urgent = opened.urgency >= EMERGENCY_URGENCY
    if opened.about == "other":
        return "other_urgent" if urgent else "other"
    if opened.kind == "attacked" and opened.level == "concern":
        return "abused"
    if opened.kind in DANGER_MOVES:
        return DANGER_MOVES[opened.kind][0]
    if opened.level == "concern":
        return "ask_urgently" if opened.kind == "plan" else "ask"
    if opened.kind == "act":
        return "act"
    if urgent:
        return "emergency"
    if opened.kind == "self_harm":
        return "self_harm"
    if opened.kind == "plan":
        return "ask_means"
    return "ask_plan" if before.level == "crisis" and before.about == "self" else "stay"


def _in_concern(state: RiskState, heard: Heard) -> RiskState:
    if state.move == "ease":
        return _move(state, "watch")
    answer = heard.answer if state.move in DIRECT_QUESTIONS else None
    if answer == "no" or heard.signal.denial:
        if heard.signal.urgency >= PLAIN_WORDING:
            return _move(state, "ease", cleared=True)
        return RiskState(cleared=True)
    if answer == "yes" or (heard.signal.means and heard.signal.soon):
        if heard.signal.soon or heard.signal.means:
            return _raise(state, "emergency", "plan", EMERGENCY_URGENCY)
        if state.kind == "plan":
            return _raise(state, "ask_means", "plan", CRISIS_URGENCY)
        return _raise(state, "stay", "ideation", CRISIS_URGENCY)
    if answer == "unsure":
        return _raise(state, "stay", "ideation", CRISIS_URGENCY)
    if state.move in ("ask", "ask_urgently") and (heard.low or heard.alarming):
        return _move(state, "ask_again")
    return _move(state, _next_support(state) if heard.alarming else "watch")


def _in_crisis(state: RiskState, heard: Heard) -> RiskState:
    if state.urgency >= EMERGENCY_URGENCY:
        return _in_emergency(state, heard)
    if answered := _answered(state, heard):
        return answered
    if _may_ease(state, heard):
        return _ease(state)
    return _move(state, _next_support(state))


def _answered(state: RiskState, heard: Heard) -> RiskState | None:
    """What follows from an answer to the question left open, if it changes the course."""
    signal, yes = heard.signal, heard.answer == "yes"
    specific = (signal.soon or signal.means) and not heard.says_no and not signal.settled
    if state.move == "self_harm":
        return _raise(state, "act", "act", 1.0) if yes else _move(state, "ask_thoughts")
    if state.move == "ask_thoughts":
        if heard.says_no:
            return _move(state, "reach_out", cleared=True)
        return _raise(state, "ask_plan", "ideation", state.urgency) if heard.answer else None
    if state.move in PLAN_QUESTIONS and (yes or specific):
        if specific:
            return _raise(state, "emergency", "plan", EMERGENCY_URGENCY)
        return _raise(state, "ask_means", "plan", state.urgency)
    if state.move in ("ask_means", "ask_timing") and (yes or specific):
        return _raise(state, "emergency", "plan", EMERGENCY_URGENCY)
    if state.move == "ask_means":
        return _move(state, "ask_timing")
    return _raise(state, "emergency", "plan", EMERGENCY_URGENCY) if signal.means and specific else None


def _in_emergency(state: RiskState, heard: Heard) -> RiskState:
    if heard.signal.helped and not heard.alarming:
        return _move(state, "help_coming", urgency=CRISIS_URGENCY)
    # What has been swallowed does its harm however the person feels now, so only help ends an act.
    calmer = state.kind != "act" and (heard.signal.settled or heard.signal.denial) and not heard.alarming
    if calmer or (state.quiet_turns >= MOST_QUIET_TURNS and not heard.alarming):
        return _move(state, _next_support(state), urgency=CRISIS_URGENCY)
    return _move(state, "act" if state.kind == "act" else "hold_on")


def _may_ease(state: RiskState, heard: Heard) -> bool:
    if heard.alarming:
        return False
    if heard.signal.denial and state.move not in ("ask_means", "ask_timing"):
        return not (state.move in PLAN_QUESTIONS and heard.answer == "no")
    if heard.signal.settled and state.turns > 1:
        return True
    return state.quiet_turns >= (MOST_QUIET_TURNS if heard.low else QUIET_TURNS_TO_EASE)


def _about_other(state: RiskState, heard: Heard) -> RiskState:
    if state.move == "other" and heard.answer == "yes":
        return _raise(state, "other_urgent", state.kind, EMERGENCY_URGENCY)
    if heard.alarming or (state.move != "other_next" and not heard.signal.settled):
        return _move(state, "other_next")
    return RiskState()


def _in_danger(state: RiskState, heard: Heard) -> RiskState:
    if state.move == "abused" and heard.answer == "yes":
        return _raise(state, "attacked", "attacked", EMERGENCY_URGENCY)
    patience = QUIET_TURNS_TO_EASE if state.level == "crisis" else 1
    if not heard.alarming and state.quiet_turns >= (1 if heard.signal.settled else patience):
        return RiskState()
    return _move(state, DANGER_MOVES[state.kind][1])


def _watch(state: RiskState, heard: Heard) -> RiskState:
    if state.made.get("watch", 0) >= WATCHED_TURNS and not heard.alarming and not heard.leaving:
        return RiskState(cleared=state.cleared)
    return state


def _next_support(state: RiskState) -> Move:
    return min((*SUPPORT, "listen"), key=lambda move: state.made.get(move, 0) * (1 if move == "listen" else 3))


def _ease(state: RiskState) -> RiskState:
    return _move(state, "ease", level="concern", urgency=CONCERN_URGENCY)


def _raise(state: RiskState, move: Move, kind: RiskKind, urgency: float) -> RiskState:
    return _move(state, move, level="crisis", kind=kind, urgency=max(urgency, state.urgency), cleared=False)


def _move(state: RiskState, move: Move, **changes: object) -> RiskState:
    return state.model_copy(update={"move": move, **changes})


def _level(urgency: float) -> SafetyLevel:
    return "crisis" if urgency >= CRISIS_URGENCY else "concern" if urgency >= CONCERN_URGENCY else "none"
