"""The user's own safety plan, shown when they ask for it."""

from heartkeep.contracts.requests import Reply, ReplyRequest
from heartkeep.contracts.users import SafetyPlan
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.phrases.phrasebook import Voice, asks, joined


def plan_words(plan: SafetyPlan, voice: Voice) -> str:
    sections = [
        voice.word(f"plan.{name}", entries=voice.word("marks.comma").join(_quoted(entry, voice) for entry in entries))
        for name, entries in plan.model_dump().items()
        if entries
    ]
    return joined(voice.word("plan.opening"), *sections) if sections else voice.word("plan.none")


def with_plan(protocol: Reply, request: ReplyRequest, voice: Voice) -> Reply:
    """The protocol's urgent words stay first, and its question last, since the next message answers it."""
    asked = request.perceived.cues.request
    if asked is None or asked.action != "show_plan":
        return protocol
    pieces = split_sentences(protocol.text)
    question = pieces.pop() if asks(pieces[-1]) else ""
    text = joined("".join(pieces).rstrip(), plan_words(request.safety_plan, voice), question)
    return protocol.model_copy(update={"text": text})


def _quoted(entry: str, voice: Voice) -> str:
    return voice.word("marks.quote", words=" ".join(entry.split()))
