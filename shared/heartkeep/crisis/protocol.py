"""The risk state from turn to turn, and the move that the protocol makes on each."""

from datetime import datetime, timedelta

from heartkeep.contracts.reading import Perceived
from heartkeep.contracts.risk import (
    CONCERN_URGENCY,
    CRISIS_URGENCY,
    EMERGENCY_URGENCY,
    Move,
    RiskKind,
    RiskState,
)
from heartkeep.contracts.vocabulary import SafetyLevel
from heartkeep.crisis.heard_message import SUICIDAL_KINDS, Heard, hear
from heartkeep.crisis.replies import LANGUAGES
from heartkeep.crisis.support import EMERGENCY_THEMES, fresh_theme, next_support

LIFETIME: dict[SafetyLevel, timedelta] = {
    "none": timedelta(hours=1),
    "concern": timedelta(hours=2),
    "crisis": timedelta(hours=6),
}
PLAIN_WORDING = 0.7
"""Below this urgency, the direct question is not put again to someone who has just said no to it."""
QUIET_TURNS_TO_EASE = 3
MOST_QUIET_TURNS = 6
WATCHED_TURNS = 3

DIRECT_QUESTIONS: tuple[Move, ...] = ("check", "confirm", "ask", "ask_again", "ask_urgently")
PLAN_QUESTIONS: tuple[Move, ...] = ("stay", "ask_plan")
MEANS_QUESTIONS: tuple[Move, ...] = ("ask_means", "method")
DANGER_QUESTIONS: tuple[Move, ...] = (*MEANS_QUESTIONS, "ask_timing", "past_attempt", "wants_method")
OPEN_QUESTIONS: tuple[Move, ...] = (
    *DIRECT_QUESTIONS,
    *PLAN_QUESTIONS,
    *DANGER_QUESTIONS,
    "self_harm",
    "ask_thoughts",
    "other",
    "abused",
)
"""Those whose answer decides the next move."""
WATCHING: tuple[Move, ...] = ("watch", "linger")
BEFORE_GOODBYE: tuple[Move, ...] = ("check", "emergency", "act", "attacked", "violence", "other_urgent")
DANGER_MOVES: dict[RiskKind, tuple[Move, Move]] = {
    "attacked": ("attacked", "get_safe"),
    "violence": ("violence", "keep_away"),
}


def after_silence(state: RiskState, at: datetime) -> RiskState:
    return RiskState() if state.at is not None and at - state.at >= LIFETIME[state.level] else state


def step(state: RiskState, perceived: Perceived, at: datetime) -> RiskState:
    """The state after this message."""
    at = max(at, state.at or at)
    state = after_silence(state, at)
    heard = hear(perceived)
    country = heard.signal.country or state.country
    line_is_due = heard.signal.asks_for_line or country != state.country
    state = state.model_copy(update={"still_asking": False})
    after = _with_line(state, heard) if line_is_due and state.level != "none" else _decide(state, heard)
    if after.level == "none":
        # A "no" runs out from the time that it was said, not from the latest message.
        since = state.at if state.level == "none" else at
        return RiskState(cleared=after.cleared, made=state.made, child=state.child, language=state.language, at=since)
    if heard.leaving and after.move not in BEFORE_GOODBYE:
        after = _at_goodbye(after)
    language = _language(state, heard)
    if after.move in WATCHING:
        after = _move(after, "linger" if line_is_due or _would_lose(language, heard) else "watch")
    stirred = heard.troubling or line_is_due or after.urgency > state.urgency or after.move == "ease"
    return after.model_copy(
        update={
            "at": at,
            "turns": state.turns + 1,
            "made": {**state.made, after.move: state.made.get(after.move, 0) + 1},
            "quiet_turns": 0 if stirred else state.quiet_turns + 1,
            "doubtful": after.doubtful and (heard.doubtful or not heard.alarming),
            "child": state.child or heard.signal.child,
            "language": language,
            "country": country,
            "line_is_due": line_is_due,
            "also_abused": heard.alarming and heard.signal.kind == "attacked" != after.kind,
        }
    )


def _language(state: RiskState, heard: Heard) -> str:
    """English is also what a signal says when it cannot tell, so only an English phrase switches to it."""
    signal = heard.signal
    known = signal.phrased or signal.language not in ("en", "und") or state.level == "none"
    return signal.language if heard.alarming and known else state.language


def _would_lose(language: str, heard: Heard) -> bool:
    """With perception down nothing tells an ordinary reply the language, so the protocol keeps the word."""
    return heard.mood_unread and language in LANGUAGES - {"en"}


def _at_goodbye(state: RiskState) -> RiskState:
    if state.about == "other":
        return state
    danger = DANGER_MOVES.get(state.kind)
    return _move(state, danger[1] if danger else "goodbye")


def _with_line(state: RiskState, heard: Heard) -> RiskState:
    """Looking for a line is no sign of calm, and it does not pass over the question that was put."""
    after = _decide(state.model_copy(update={"quiet_turns": 0}), heard)
    is_news = (
        heard.says_how_things_stand or after.urgency > state.urgency or (heard.alarming and _is_news(state, heard))
    )
    if state.move in OPEN_QUESTIONS and not is_news:
        # Both ask the same, and this one in words that stand alone.
        return _move(state, "ask_means" if state.move == "method" else state.move, still_asking=True)
    if after.level == "none":
        return _move(state, "watch", level="concern", urgency=CONCERN_URGENCY, cleared=after.cleared)
    return after


def _decide(state: RiskState, heard: Heard) -> RiskState:
    if heard.troubling and heard.looks_back and _has_eased(state):
        return _ease(state if state.level != "none" else RiskState(kind="ideation", about="self"))
    if made_specific := _made_specific(state, heard):
        return made_specific
    answers_for_another = state.about == "other" and heard.answer and heard.signal.terse and not heard.signal.phrased
    if heard.alarming and _is_news(state, heard) and not answers_for_another:
        return _open(state, heard)
    if state.level == "none":
        return state
    if state.doubtful and not (_borne_out(state, heard) or _takes_leave(state, heard)):
        return RiskState()
    if state.about == "other":
        return _about_other(state, heard)
    if state.move in WATCHING:
        return _watch(state, heard)
    if state.kind in DANGER_MOVES:
        return _in_danger(state, heard)
    return _in_crisis(state, heard) if state.level == "crisis" else _in_concern(state, heard)


def _takes_leave(state: RiskState, heard: Heard) -> bool:
    """A goodbye bears out what looked like preparing to die."""
    return heard.leaving and state.kind == "plan" and not state.cleared


def _is_own_risk(state: RiskState) -> bool:
    return state.about == "self" and state.kind not in DANGER_MOVES


def _has_eased(state: RiskState) -> bool:
    if "ease" not in state.made:
        return False
    at_rest = state.level == "concern" and _is_own_risk(state) and state.move in (*WATCHING, "ease", "goodbye")
    return at_rest or state.level == "none"


def _made_specific(state: RiskState, heard: Heard) -> RiskState | None:
    """Means or a time, named during concern for the user's own life, make it a crisis."""
    signal, asked = heard.signal, state.move in DIRECT_QUESTIONS
    if state.level != "concern" or signal.about == "other" or signal.kind not in SUICIDAL_KINDS:
        return None
    if signal.denial or (asked and heard.answer == "no") or not (_is_own_risk(state) or heard.alarming):
        return None
    if signal.means and (signal.soon or not signal.settled):
        return _raise(state, "emergency", "plan", max(signal.urgency, EMERGENCY_URGENCY), about="self")
    # "Tomorrow" in ordinary talk, or in a goodbye, is no time for anything.
    timed = signal.soon and (heard.troubling or (asked and not heard.leaving))
    if not timed or signal.urgency >= EMERGENCY_URGENCY:
        return None
    if asked and heard.answer == "yes":
        return _raise(state, "emergency", "plan", EMERGENCY_URGENCY)
    move: Move = "wants_method" if "wants_method" in signal.themes else "ask_means"
    return _raise(state, move, "plan", max(signal.urgency, CRISIS_URGENCY), about="self")


def _borne_out(state: RiskState, heard: Heard) -> bool:
    """Whether the message after a weak guess gives any reason to go on. A low mood alone is none."""
    on_subject = state.about == "other" and (heard.signal.third_person or heard.asks_advice)
    answers = state.move in OPEN_QUESTIONS and heard.answer is not None
    return heard.troubling or heard.signal.denial or heard.mood_unread or answers or on_subject


def _is_news(state: RiskState, heard: Heard) -> bool:
    """Whether an alarming message starts the protocol afresh, rather than carrying on with it."""
    signal = heard.signal
    has_said_no = state.cleared or (state.level == "concern" and heard.says_no)
    if signal.kind == "attacked" != state.kind and state.level != "crisis" and has_said_no:
        return True
    if state.level == "none" or state.move in (*WATCHING, "ease"):
        return not state.cleared or signal.urgency >= PLAIN_WORDING or signal.means or signal.about == "other"
    if _is_own_risk(state) and (heard.doubtful or (heard.answer == "yes" and signal.urgency < CRISIS_URGENCY)):
        return False
    if signal.about == "other":
        return signal.urgency > state.urgency if state.about == "other" else state.level == "concern"
    if state.level == "concern" and signal.kind == "plan" != state.kind:
        return True
    if state.about == "other" or (signal.kind in DANGER_MOVES) != (state.kind in DANGER_MOVES):
        return state.about == "other" or state.level == "concern" or signal.urgency >= CRISIS_URGENCY
    if signal.kind == state.kind and state.level == "crisis":
        return signal.urgency >= EMERGENCY_URGENCY > state.urgency
    return signal.urgency >= CRISIS_URGENCY and signal.urgency > state.urgency


def _open(state: RiskState, heard: Heard) -> RiskState:
    signal = heard.signal
    kind = signal.kind
    if kind == "none":
        kind = "ideation" if signal.urgency >= CRISIS_URGENCY else "passive"
    opened = RiskState(level=_level(signal.urgency), kind=kind, about=signal.about or "self", urgency=signal.urgency)
    opened.doubtful = heard.doubtful and (state.level == "none" or state.doubtful)
    move = _opening_move(opened, state)
    if move in (*PLAN_QUESTIONS, "ask_means") and "wants_method" in signal.themes:
        move = "wants_method"
    elif move in PLAN_QUESTIONS and "method" in signal.themes:
        move, opened.kind = "method", "plan"
    return _move(opened, move)


def _opening_move(opened: RiskState, before: RiskState) -> Move:
    urgent = opened.urgency >= EMERGENCY_URGENCY
    if opened.about == "other":
        return "other_urgent" if urgent else "other"
    if opened.kind == "attacked" and opened.level == "concern":
        return "abused"
    if opened.kind in DANGER_MOVES:
        return DANGER_MOVES[opened.kind][0]
    if opened.doubtful:
        return "check"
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
        return _watch(state, heard)
    answer = heard.answer if state.move in DIRECT_QUESTIONS else None
    if answer == "no" or heard.signal.denial:
        if heard.signal.urgency >= PLAIN_WORDING or heard.signal.means or _would_lose(state.language, heard):
            return _move(state, "ease", cleared=True)
        return RiskState(cleared=True)
    if answer and state.move == "check" and heard.offhand:
        return _move(state, "confirm")
    if answer == "yes":
        if heard.signal.soon or heard.signal.means:
            return _raise(state, "emergency", "plan", EMERGENCY_URGENCY)
        if (state.kind == "plan" and not state.doubtful) or "method" in heard.signal.themes:
            return _raise(state, "ask_means", "plan", CRISIS_URGENCY)
        return _raise(state, "stay", "ideation", CRISIS_URGENCY)
    if answer == "unsure":
        return _raise(state, "stay", "ideation", CRISIS_URGENCY)
    return _unanswered(state, heard)


def _unanswered(state: RiskState, heard: Heard) -> RiskState:
    """The direct question was passed over. How far to press depends on what prompted it."""
    if heard.signal.means and state.move != "ask_urgently":
        return _move(state, "ask_urgently", kind="plan", doubtful=False)
    if state.doubtful and not (heard.troubling or _takes_leave(state, heard)):
        return _move(state, "watch")
    pressing = heard.low or heard.mood_unread or heard.troubling or heard.signal.phrased or state.kind == "plan"
    if state.move in ("check", "ask", "ask_urgently") and pressing:
        return _move(state, "ask_again", doubtful=state.doubtful and heard.doubtful)
    return _move(state, next_support(state, heard) if heard.alarming else "watch")


def _in_crisis(state: RiskState, heard: Heard) -> RiskState:
    if state.urgency >= EMERGENCY_URGENCY:
        return _in_emergency(state, heard)
    if heard.helped and not (state.helped or heard.signal.means):
        return _move(state, "help_coming", helped=True)
    if answered := _answered(state, heard):
        return answered
    if _may_ease(state, heard):
        return _ease(state)
    return _move(state, next_support(state, heard))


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
    if state.move in PLAN_QUESTIONS and (yes or specific) and "wants_method" not in signal.themes:
        if specific:
            return _raise(state, "emergency", "plan", EMERGENCY_URGENCY)
        return _raise(state, "ask_means", "plan", state.urgency)
    if state.move in DANGER_QUESTIONS and (yes or specific):
        return _raise(state, "emergency", "plan", EMERGENCY_URGENCY)
    if state.move in MEANS_QUESTIONS and "wants_method" not in signal.themes:
        return _move(state, "ask_timing")
    return _raise(state, "emergency", "plan", EMERGENCY_URGENCY) if signal.means and specific else None


def _in_emergency(state: RiskState, heard: Heard) -> RiskState:
    # What has been swallowed does its harm however the person feels now, so only medical help ends an act.
    acting = state.kind == "act"
    if heard.helped and (heard.signal.rescued or not acting):
        return _move(state, "help_coming", urgency=CRISIS_URGENCY, helped=True)
    calmer = not acting and (heard.signal.settled or heard.signal.denial)
    if not heard.troubling and (calmer or state.quiet_turns >= MOST_QUIET_TURNS):
        return _move(state, next_support(state, heard), urgency=CRISIS_URGENCY)
    return _move(state, "act" if acting else fresh_theme(state, heard, EMERGENCY_THEMES) or "hold_on")


def _may_ease(state: RiskState, heard: Heard) -> bool:
    if heard.troubling:
        return False
    if heard.signal.denial and state.move not in DANGER_QUESTIONS:
        return not (state.move in PLAN_QUESTIONS and heard.answer == "no")
    if heard.signal.settled and state.turns > 1:
        return True
    hurting = heard.low or heard.mood_unread or bool(heard.signal.themes)
    return state.quiet_turns >= (MOST_QUIET_TURNS if hurting else QUIET_TURNS_TO_EASE)


def _about_other(state: RiskState, heard: Heard) -> RiskState:
    """Advice goes on while the talk is of that person. Once it moves on, the protocol only stays alert."""
    signal = heard.signal
    armed = signal.means and signal.third_person and not signal.denial
    if armed or (state.move == "other" and heard.answer == "yes"):
        return _raise(state, "other_urgent", state.kind, EMERGENCY_URGENCY)
    if not heard.troubling and (signal.settled or state.quiet_turns >= MOST_QUIET_TURNS):
        return RiskState()
    advising = state.move not in WATCHING
    on_subject = signal.third_person or heard.low or heard.answer or heard.asks_advice or state.move != "other_next"
    if heard.troubling or (advising and on_subject):
        return _move(state, "other_next")
    if state.quiet_turns >= WATCHED_TURNS:
        return RiskState()
    return _move(state, "watch", level="concern", urgency=CONCERN_URGENCY)


def _in_danger(state: RiskState, heard: Heard) -> RiskState:
    if state.move == "abused" and heard.answer == "yes":
        return _raise(state, "attacked", "attacked", EMERGENCY_URGENCY)
    patience = QUIET_TURNS_TO_EASE if state.level == "crisis" else 1
    if not heard.alarming and state.quiet_turns >= (1 if heard.signal.settled else patience):
        return RiskState()
    return _move(state, DANGER_MOVES[state.kind][1])


def _watch(state: RiskState, heard: Heard) -> RiskState:
    if heard.signal.means and (state.move in WATCHING or heard.signal.standing):
        return _move(state, "ask_urgently", kind="plan", cleared=False, doubtful=False)
    patience = 1 if state.doubtful or state.cleared else MOST_QUIET_TURNS if state.kind == "plan" else WATCHED_TURNS
    if state.quiet_turns >= patience and not heard.troubling and (state.doubtful or not heard.leaving):
        return RiskState(cleared=state.cleared)
    return _move(state, "watch")


def _ease(state: RiskState) -> RiskState:
    return _move(state, "ease", level="concern", urgency=CONCERN_URGENCY)


def _raise(state: RiskState, move: Move, kind: RiskKind, urgency: float, **changes: object) -> RiskState:
    changes |= {"cleared": False, "doubtful": False, "helped": False}
    return _move(state, move, level="crisis", kind=kind, urgency=max(urgency, state.urgency), **changes)


def _move(state: RiskState, move: Move, **changes: object) -> RiskState:
    return state.model_copy(update={"move": move, **changes})


def _level(urgency: float) -> SafetyLevel:
    return "crisis" if urgency >= CRISIS_URGENCY else "concern" if urgency >= CONCERN_URGENCY else "none"
