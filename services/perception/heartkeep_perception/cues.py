"""What a message asks of memory and tells it."""

from collections.abc import Sequence

from heartkeep.contracts.cues import Cues, Earlier, FactCandidate, MemoryRequest
from heartkeep.network.reading import Network
from heartkeep_perception.facts.clauses import facts_of, whole_fact
from heartkeep_perception.facts.exact_words import without_stray_secrets
from heartkeep_perception.network.passes import SURE, Heard, likeliest
from heartkeep_perception.network.spans import Clause, Word, clauses_of, marks_of, words_of
from heartkeep_perception.requests.asking import SURE_TO_FORGET, request_of
from heartkeep_perception.requests.boundaries import boundary_of, other_stops

MAY_RECALL = 0.1
SURE_SITUATION = 0.6
MAY_BE_GRAVE = 0.12
SURE_UNREAL = 0.35
ANSWER_CHARACTERS = 32
GRAVE = ("grief", "illness", "breakup", "betrayal", "job_loss", "mistreatment", "bullying")


def cues_of(network: Network, heard: Heard, before: Sequence[Earlier]) -> Cues:
    words = words_of(heard)
    request = request_of(network, heard, words, before)
    unreal = heard.overall("unreal")["present"] >= SURE_UNREAL and not (request and request.action == "remember")
    asked = heard.plainest("request")
    refuses_advice = asked["no_advice"] >= SURE or (request is not None and request.technique == "advice")
    situation = heard.plainest("situation")
    # "Why did he leave?" is a cry, which their own words would answer cruelly.
    may_recall = not request and asked["recall"] >= MAY_RECALL and heard.overall("polarity")["negative"] < SURE
    facts = _facts(heard, words, before, request, unreal)
    facts += other_stops(network, heard.text, words, facts[-1]) if request and request.action == "stop" else []
    return Cues.model_validate(
        {
            "request": request,
            "possible_request": {"action": "recall"} if may_recall else None,
            "facts": without_stray_secrets(network, heard.text, facts),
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
        return [*facts, boundary_of(heard.text, request, [clause for clause in clauses if clause.kind == "limit"])]
    return facts or ([whole_fact(heard, words)] if action == "remember" else [])


def _is_quoted(text: str, clause: Clause) -> bool:
    """In a line that starts with ">", as mail and Markdown quote someone else."""
    return text[text.rfind("\n", 0, clause.end) + 1 :].lstrip(" ").startswith("> ")
