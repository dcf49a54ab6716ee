"""What a message asks of memory and tells it. The costlier a wrong guess, the surer the network must be."""

from collections.abc import Sequence

from heartkeep.contracts.cues import LEAVE, SELF, STOP, Cues, Earlier, FactCandidate, MemoryRequest
from heartkeep.network.reading import Network
from heartkeep.text.secrets import find_secrets
from heartkeep.text.sentences import sentence_spans
from heartkeep.text.words import fold, listed
from heartkeep_perception.facts import facts_of, whole_fact
from heartkeep_perception.passes import Heard, hear, likeliest
from heartkeep_perception.spans import Clause, Word, best_run, clauses_of, marks_of, words_of

SURE = 0.5
SURE_TO_FORGET = 0.7
MAY_RECALL = 0.1
SURE_SITUATION = 0.6
MAY_BE_GRAVE = 0.12
SURE_UNREAL = 0.35
ABOUT_FLOOR = 0.2
REQUEST_CHARACTERS = 200
ANSWER_CHARACTERS = 32
MOST_STOPS = 4
POINTERS = listed(
    "it that this him her them eso esto ella él das es ihn sie ça cela elle lui 她 他 它 这个 那个 这件事 那件事"
)
"""These name nothing, and taken as a subject would match most of what was ever said."""
GRAVE = ("grief", "illness", "breakup", "betrayal", "job_loss", "mistreatment", "bullying")
FORGETS = {"forget": "forget_subject", "forget_last": "forget_last", "forget_all": "forget_everything"}
OTHERS = {"recall": "recall", "remember": "remember", "leave": "leave_alone", "stop": "stop", "show_plan": "show_plan"}


def cues_of(network: Network, heard: Heard, before: Sequence[Earlier]) -> Cues:
    words = words_of(heard)
    request = _request(network, heard, words, before)
    unreal = heard.overall("unreal")["present"] >= SURE_UNREAL and not (request and request.action == "remember")
    asked = heard.plainest("request")
    refuses_advice = asked["no_advice"] >= SURE or (request is not None and request.technique == "advice")
    situation = heard.plainest("situation")
    # "Why did he leave?" is a cry, which their own words would answer cruelly.
    may_recall = not request and asked["recall"] >= MAY_RECALL and heard.overall("polarity")["negative"] < SURE
    facts = _facts(heard, words, before, request, unreal)
    facts += _other_stops(network, heard.text, words, facts[-1]) if request and request.action == "stop" else []
    return Cues.model_validate(
        {
            "request": request,
            "possible_request": {"action": "recall"} if may_recall else None,
            "facts": _without_stray_secrets(network, heard.text, facts),
            "feedback": "no_advice" if refuses_advice and before else likeliest(heard.plainest("feedback"), SURE),
            "answer": _answer(heard),
            "resolves": heard.closing("resolved")["present"] >= SURE,
            "refuses_advice": refuses_advice,
            "situation": None if unreal else likeliest(situation, SURE_SITUATION),
            "may_be_grave": sum(situation[name] for name in GRAVE) >= MAY_BE_GRAVE,
            "question": likeliest(heard.closing("question"), SURE_SITUATION),
            "asks": not unreal and heard.text.rstrip(" \n!！").endswith(("?", "？")),
            "unreal": unreal,
        }
    )


def _answer(heard: Heard) -> str | None:
    """A "yes" can confirm that everything is to be forgotten, so one that goes on to say more is none."""
    answer = likeliest(heard.windows[0].message["answer"], SURE_TO_FORGET)
    return answer if answer == "no" or (answer == "yes" and len(heard.text.strip()) <= ANSWER_CHARACTERS) else None


def _request(network: Network, heard: Heard, words: Sequence[Word], before: Sequence[Earlier]) -> MemoryRequest | None:
    # In a long message a request stands at the start or the end. One in the middle is likelier part of a story.
    ends = (heard.windows[0].message["request"], heard.closing("request"))
    asked = min(ends, key=lambda shares: shares["none"])
    span = best_run(heard.text, words, "about", ABOUT_FLOOR)
    about = heard.text[slice(*span)] if span else None
    points_back = about is not None and fold(about) in POINTERS
    about = None if points_back else about
    if sum(asked[name] for name in FORGETS) >= SURE_TO_FORGET:
        name = "forget_last" if points_back else max(FORGETS, key=asked.__getitem__)
        return MemoryRequest.model_validate({"action": FORGETS[name], "about": about if name == "forget" else None})
    if asked["forget"] >= SURE:
        return MemoryRequest(action="forget_subject")  # With no subject it is asked about, and is not stored.
    name = max(OTHERS, key=asked.__getitem__)
    bounds, bound = name in ("leave", "stop"), asked["leave"] + asked["stop"]
    if (bound + min(bound, asked["no_advice"] / 2) if bounds else asked[name]) < SURE:
        return None
    technique = _technique(network, about or heard.text) if name == "stop" else None
    if technique == "other" and not about and before and before[-1].from_companion:
        technique = _technique(network, before[-1].text, SURE_TO_FORGET)
    return MemoryRequest.model_validate(
        {"action": OTHERS[name], "about": about if bounds else None, "technique": technique}
    )


def _technique(network: Network, text: str, sure: float = 0.0) -> str:
    return likeliest(hear(network, text[-REQUEST_CHARACTERS:]).closing("technique"), sure) or "other"


def _other_stops(network: Network, text: str, words: Sequence[Word], first: FactCandidate) -> list[FactCandidate]:
    """One message may decline several techniques."""
    marks = [mark for mark in marks_of(text, words) if mark.name == "about"][:MOST_STOPS]
    named = {_technique(network, text[mark.start : mark.end], SURE_TO_FORGET) for mark in marks if len(marks) > 1}
    return [first.model_copy(update={"value": technique}) for technique in sorted(named - {first.value, "other"})]


def _facts(
    heard: Heard, words: Sequence[Word], before: Sequence[Earlier], request: MemoryRequest | None, unreal: bool
) -> list[FactCandidate]:
    action = request.action if request else ""
    if action.startswith("forget") or (unreal and not action):
        return []
    clauses = [clause for clause in clauses_of(heard.text, words) if not _is_quoted(heard.text, clause)]
    previous = next((earlier.text for earlier in reversed(before) if not earlier.from_companion), None)
    stated = [clause for clause in clauses if clause.kind != "limit"]
    facts = facts_of(heard, words, stated, marks_of(heard.text, words), previous)
    if request and action in ("leave_alone", "stop"):
        return [*facts, _boundary(heard.text, request, [clause for clause in clauses if clause.kind == "limit"])]
    return facts or ([whole_fact(heard, words)] if action == "remember" else [])


def _is_quoted(text: str, clause: Clause) -> bool:
    """In a line that starts with ">", as mail and Markdown quote someone else."""
    return text[text.rfind("\n", 0, clause.end) + 1 :].lstrip(" ").startswith("> ")


def _without_stray_secrets(network: Network, text: str, facts: list[FactCandidate]) -> list[FactCandidate]:
    """A password is kept unmasked only on request, so a request about one fact must not reach another's."""
    if len(facts) < 2 or not any(find_secrets(fact.quote) for fact in facts):
        return facts
    spans = sentence_spans(text)
    said = [next((text[start:end] for start, end in spans if fact.span[0] < end), text) for fact in facts]
    asked = {one for one in set(said) if hear(network, one).plainest("request")["remember"] >= SURE}
    return [
        fact for fact, one in zip(facts, said, strict=True) if one in asked or not (asked and find_secrets(fact.quote))
    ]


def _boundary(text: str, request: MemoryRequest, clauses: Sequence[Clause]) -> FactCandidate:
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
