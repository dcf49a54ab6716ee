"""A subject to leave alone, or a technique to stop, as a fact that binds later replies."""

from collections.abc import Sequence

from heartkeep.contracts.cues import LEAVE, SELF, STOP, FactCandidate, MemoryRequest
from heartkeep.network.reading import Network
from heartkeep.text.sentences import sentence_spans
from heartkeep_perception.network.spans import Clause, Word, marks_of
from heartkeep_perception.requests.asking import SURE_TO_FORGET, technique_of

MOST_STOPS = 4


def boundary_of(text: str, request: MemoryRequest, clauses: Sequence[Clause]) -> FactCandidate:
    """Its words go to a chat model with every turn, so they are only the request's own."""
    spans = [(clause.start, clause.end) for clause in clauses] or sentence_spans(text) or [(0, len(text))]
    start, end = next((span for span in spans if request.about and request.about in text[slice(*span)]), spans[-1])
    stops = request.action == "stop"
    return FactCandidate(
        kind="fact",
        type="preference",
        subject=SELF,
        attribute=STOP if stops else LEAVE,
        value=(request.technique if stops else request.about) or "",
        text=text[start:end],
        quote=text[start:end],
        span=(start, end),
    )


def other_stops(network: Network, text: str, words: Sequence[Word], first: FactCandidate) -> list[FactCandidate]:
    """One message may decline several techniques."""
    marks = [mark for mark in marks_of(text, words) if mark.name == "about"][:MOST_STOPS]
    named = {technique_of(network, text[mark.start : mark.end], SURE_TO_FORGET) for mark in marks if len(marks) > 1}
    return [first.model_copy(update={"value": technique}) for technique in sorted(named - {first.value, "other"})]
