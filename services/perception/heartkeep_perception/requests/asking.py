"""Which request a message makes. The costlier a wrong guess, the surer the network must be."""

from collections.abc import Sequence

from heartkeep.contracts.cues import Earlier, MemoryRequest
from heartkeep.network.reading import Network
from heartkeep.text.words import fold, listed
from heartkeep.text.words import words as words_in
from heartkeep_perception.network.passes import SURE, Heard, hear, likeliest
from heartkeep_perception.network.spans import Word, best_run

SURE_TO_FORGET = 0.7
MAY_FORGET, PLAINLY_FORGETS = 0.002, 0.9
"""The first only spares other messages a second pass."""
ABOUT_FLOOR = 0.2
REQUEST_CHARACTERS = 200
POINTERS = listed(
    "it that this him her them eso esto ella él das es ihn sie ça cela elle lui 她 他 它 这个 那个 这件事 那件事"
)
"""These name nothing, and taken as a subject would match most of what was ever said."""
FORGETS = {"forget": "forget_subject", "forget_last": "forget_last", "forget_all": "forget_everything"}
OTHERS = {"recall": "recall", "remember": "remember", "leave": "leave_alone", "stop": "stop", "show_plan": "show_plan"}


def request_of(
    network: Network, heard: Heard, words: Sequence[Word], before: Sequence[Earlier]
) -> MemoryRequest | None:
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
    if before and sum(asked[name] for name in FORGETS) >= MAY_FORGET and _alone_takes_back(network, heard):
        return MemoryRequest(action="forget_last")
    if asked["forget"] >= SURE:
        return MemoryRequest(action="forget_subject")  # With no subject it is asked about, and is not stored.
    name = max(OTHERS, key=asked.__getitem__)
    bounds, bound = name in ("leave", "stop"), asked["leave"] + asked["stop"]
    if (bound + min(bound, asked["no_advice"] / 2) if bounds else asked[name]) < SURE:
        return None
    technique = technique_of(network, about or heard.text) if name == "stop" else None
    if technique == "questions" and not POINTERS.isdisjoint(words_in(fold(heard.text))[-1:]):
        return MemoryRequest(action="leave_alone")  # To stop asking about "that" is to leave it, not to ask nothing.
    if technique == "other" and not about and before and before[-1].from_companion:
        technique = technique_of(network, before[-1].text, SURE_TO_FORGET)
    return MemoryRequest.model_validate(
        {"action": OTHERS[name], "about": about if bounds else None, "technique": technique}
    )


def _alone_takes_back(network: Network, heard: Heard) -> bool:
    """After a grave message the network hears "forget that" as a way of dropping the subject, and so as no request."""
    return len(heard.windows) == 1 and hear(network, heard.text).closing("request")["forget_last"] >= PLAINLY_FORGETS


def technique_of(network: Network, text: str, sure: float = 0.0) -> str:
    return likeliest(hear(network, text[-REQUEST_CHARACTERS:]).closing("technique"), sure) or "other"
