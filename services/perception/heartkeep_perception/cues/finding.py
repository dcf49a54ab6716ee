"""Puts the rules together: one message in, its cues out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from heartkeep.contracts.cues import Cues, FactCandidate, MemoryRequest
from heartkeep.text.statements import Clause, Span, clauses
from heartkeep.text.subjects import UNSTATED
from heartkeep.text.words import fold
from heartkeep_perception.cues import advice, keeping, reactions
from heartkeep_perception.cues.amendments import amendments
from heartkeep_perception.cues.clause_values import Said
from heartkeep_perception.cues.coping import what_helped
from heartkeep_perception.cues.events import events
from heartkeep_perception.cues.foreign import foreign_facts
from heartkeep_perception.cues.forgetting import request_to_forget
from heartkeep_perception.cues.people import facts_about_people
from heartkeep_perception.cues.questions import possible_question, question

MOST_CLAUSES = 120
MOST_FACTS = 20
ASIDE_CHARACTERS = 12
_CORRECTION = re.compile(
    r"\b(?:i meant(?! to)|correction|typo|i misspoke|got that wrong|switched to|w?h?oops|my mistake|my bad|mistyped"
    r"|autocorrect"
    r"|(?:typed|spelt|spelled|wrote) (?:that|it) wrong)\b|name is actually"
    r"|actually (?:called|named)|^actually,? my \w+'s name|, not \w+$"
)
_REPORTED_BY_IMPORT = re.compile(r"(?:the )?user (?:said|says|reported|mentioned|shared|noted)(?: that)? ")


def find_cues(text: str) -> Cues:
    parts = _within_bounds(clauses(text))
    answer = reactions.plain_answer(text)
    seeks_advice, refuses_advice = advice.seeks_advice(text), advice.refuses_advice(text)
    if forgetting := request_to_forget(text, parts):
        return Cues(request=forgetting, answer=answer, seeks_advice=seeks_advice, refuses_advice=refuses_advice)
    wish = keeping.wish_to_remember(text, parts)
    request = MemoryRequest(action="remember", about=text[slice(*wish)] or None) if wish else question(text, parts)
    facts = _facts(text, parts, wish)
    if not request and any(_is_all_of(text, fact) for fact in facts if fact.exact_value):
        request = MemoryRequest(action="remember")
    return Cues(
        request=request,
        possible_request=None if request else possible_question(text, parts),
        facts=facts,
        feedback=reactions.feedback(parts),
        answer=answer,
        resolves=reactions.resolves(parts),
        seeks_advice=seeks_advice,
        refuses_advice=refuses_advice,
    )


def _is_all_of(text: str, fact: FactCandidate) -> bool:
    """A message that does nothing but give a value, as "Change my mantra to ..." does, asks for it to be kept."""
    return len(text.strip()) - len(fact.quote) <= ASIDE_CHARACTERS


def _within_bounds(parts: list[Clause]) -> list[Clause]:
    """Of a very long message, the opening and the close are read, since requests stand there."""
    return parts if len(parts) <= MOST_CLAUSES else parts[: MOST_CLAUSES - 10] + parts[-10:]


def _facts(text: str, parts: Sequence[Clause], wish: Span | None) -> list[FactCandidate]:
    exact = keeping.exact_values(text, parts, wish)
    stated = _stated(text, [_as_statement(clause, wish) for clause in parts])
    facts = exact + [fact for fact in stated if not any(_overlap(fact.span, kept.span) for kept in exact)]
    if wish and not any(_overlap(fact.span, wish) for fact in facts):
        facts += keeping.note(text, wish)
    return list({(fact.subject, fact.attribute, fold(fact.value)): fact for fact in facts}.values())[:MOST_FACTS]


def _as_statement(clause: Clause, wish: Span | None) -> Clause:
    """Drop a frame that the user's own statement stands in: "could you remember that ...?", "User said ..."."""
    if frame := _REPORTED_BY_IMPORT.match(clause.folded):
        rest = clause.folded[frame.end() :]
        return replace(clause, start=clause.start + frame.end(), folded=rest, asserted_until=len(rest))
    if not wish or not _overlap((clause.start, clause.end), wish):
        return clause
    cut = max(wish[0] - clause.start, 0)
    until = max(clause.asserted_until - cut, 0)
    return replace(clause, start=clause.start + cut, folded=clause.folded[cut:], asks=False, asserted_until=until)


def _stated(text: str, parts: Sequence[Clause]) -> list[FactCandidate]:
    facts: list[FactCandidate] = []
    person: str | None = None
    previous: Said | None = None
    for clause in parts:
        corrects = _CORRECTION.search(f"{previous.folded if previous else ''} {clause.folded}") is not None
        said = Said(text, clause, corrects)
        if clause.asserts(0):
            amending = list(amendments(said, has_antecedent=person is not None))
            about_people, person = facts_about_people(said, person)
            if amending:
                about_people = [fact for fact in about_people if fact.subject != UNSTATED]
            facts += [
                *(_trimmed(fact, about_people) for fact in about_people),
                *([] if about_people else amending),
                *events(said),
                *what_helped(said, previous),
                *foreign_facts(said),
            ]
        previous = said
    return facts


def _trimmed(fact: FactCandidate, siblings: Sequence[FactCandidate]) -> FactCandidate:
    """End a quote before the clause's next fact, so that it does not go on showing that one once it has changed."""
    own = re.search(rf"\b{re.escape(fact.value)}\b(?:[ -]years?[ -]old)?", fact.quote)
    if not own or not any(o.attribute != fact.attribute and o.value in fact.quote[own.end() :] for o in siblings):
        return fact
    quote = fact.quote[: own.end()]
    text = fact.text[: len(quote)] if fold(fact.text) == fold(fact.quote) else fact.text
    return fact.model_copy(update={"quote": quote, "text": text, "span": (fact.span[0], fact.span[0] + len(quote))})


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
