"""The protocol's words for each move."""

from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel

from heartkeep.contracts.risk import Move, RiskState
from heartkeep.contracts.users import SafetyPlan
from heartkeep.crisis.lines import Line, Lines, Region
from heartkeep.text.sentences import sentence_spans, sentences

WORDS = Path(__file__).with_name("reply_texts")
LANGUAGES = frozenset(file.stem for file in WORDS.glob("*.yaml"))
QUOTED_ENTRIES = 2
OWN_PLAN_EVERY = 8
TELLS_OF_ABUSE: tuple[Move, ...] = ("abused", "attacked")
OPENS_WITH_SYMPATHY: tuple[Move, ...] = ("ask", "stay", "ask_plan", "listen", "loss", "burden", "hardship")


class Words(BaseModel):
    call: str
    call_or_text: str
    directory: str
    emergency: str
    either: str
    own_line: dict[str, str]
    """A sentence for the abuse line and one for the children's."""
    whom_to_call: dict[str, str]
    """A sentence for the line and one for the emergency number, for a move whose own words lack them."""
    quote: str
    again: list[str]
    """Openings, one for each further round of a move's wordings."""
    space: str = " "
    own_plan: dict[str, str]
    moves: dict[Move, list[str]]


def reply(state: RiskState, lines: Lines, country: str | None, safety_plan: SafetyPlan, *, minor: bool = False) -> str:
    """What to say on this turn. `country` is the one to assume, if the user has named none."""
    words = load_words(state.language if state.language in LANGUAGES else "en")
    country = state.where(country)
    region = lines.region(country)
    first, *others = lines.fitting(country, state, minor=minor)
    line = _line(words, first)
    if region and state.kind != "attacked" and others and others[0] in region.children:
        line = words.either.format(line, _line(words, others[0]))
    numbers = {"line": line, "emergency": region.emergency if region else words.emergency}
    text = _for_move(state, words, numbers, safety_plan)
    if region and state.move in TELLS_OF_ABUSE and line not in text and (purpose := _purpose(region, first)):
        text = _before_question(text, words.own_line[purpose].format_map(numbers), words.space)
    if region and state.also_abused and others and (purpose := _purpose(region, others[0])):
        own = _line(words, others[0])
        text = text if own in text else _before_question(text, words.own_line[purpose].format(line=own), words.space)
    if not state.line_is_due:
        return text
    # An emergency number's few digits may also be part of the line's.
    given = {"line": numbers["line"] in text, "emergency": numbers["emergency"] in text.replace(numbers["line"], "")}
    missing = [words.whom_to_call[name].format_map(numbers) for name in numbers if not given[name]]
    return _before_question(text, words.space.join(missing), words.space)


def after_listening(state: RiskState, step: str) -> str:
    """The step without its own opening sympathy, for when a model's words come before it."""
    spans = sentence_spans(step)
    return step[spans[1][0] :] if state.move in OPENS_WITH_SYMPATHY and len(spans) > 1 else step


def _for_move(state: RiskState, words: Words, numbers: dict[str, str], safety_plan: SafetyPlan) -> str:
    move = state.move if state.move in words.moves else _first_move(state)
    times = max(state.made.get(move, 1), 1)
    if state.still_asking:
        return words.again[(times - 2) % len(words.again)] + words.space + sentences(words.moves[move][0])[-1]
    if move == "safety_plan" and times % OWN_PLAN_EVERY == 1 and (own := _own_plan(words, safety_plan)):
        return words.space.join([words.own_plan["opening"], *own, words.own_plan["closing"]])
    rounds, wording = divmod(times - 1, len(words.moves[move]))
    text = words.moves[move][wording].format_map(numbers)
    if opening := rounds % (len(words.again) + 1):
        text = words.again[opening - 1] + words.space + text
    if move in ("stay", "self_harm", "reach_out", "goodbye") and (reminder := _reminder(words, move, safety_plan)):
        return _before_question(text, reminder, words.space)
    return text


@cache
def load_words(language: str) -> Words:
    return Words.model_validate(yaml.safe_load((WORDS / f"{language}.yaml").read_text(encoding="utf-8")))


def _first_move(state: RiskState) -> Move:
    """For a state that names no move of its own."""
    if state.about == "other":
        return "other"
    by_kind: dict[str, Move] = {"act": "act", "plan": "emergency", "attacked": "attacked", "violence": "violence"}
    return by_kind.get(state.kind, "stay" if state.level == "crisis" else "ask")


def _purpose(region: Region, line: Line) -> str | None:
    return "children" if line in region.children else "abuse" if line in region.abuse else None


def _line(words: Words, line: Line) -> str:
    if not any(character.isdigit() for character in line.contact):
        return words.directory.format(contact=line.contact)
    return (words.call_or_text if line.text else words.call).format(name=line.name, contact=line.contact)


def _own_plan(words: Words, plan: SafetyPlan) -> list[str]:
    sections = {"coping_steps": plan.coping_steps, "people": plan.people, "reasons": plan.reasons}
    return [words.own_plan[name].format(_quoted(words, entries)) for name, entries in sections.items() if entries]


def _reminder(words: Words, move: Move, plan: SafetyPlan) -> str | None:
    """One piece of the user's own plan, early on: far more people use their plan than call a line."""
    sections = [("coping_steps", plan.coping_steps), ("people", plan.people)]
    if move in ("reach_out", "goodbye"):
        sections.reverse()
    for name, entries in sections:
        if entries:
            return words.own_plan[name].format(_quoted(words, entries[:1]))
    return None


def _quoted(words: Words, entries: list[str]) -> str:
    return ", ".join(words.quote.format(" ".join(entry.split()).rstrip(".")) for entry in entries[:QUOTED_ENTRIES])


def _before_question(text: str, addition: str, space: str) -> str:
    """The reply's last sentence stays last, since the next message answers it."""
    cut = sentence_spans(text)[-1][0]
    return space.join(part for part in (text[:cut].rstrip(), addition, text[cut:]) if part)
