"""The user's own safety plan, shown when they ask for it."""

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


def with_plan(protocol: str, plan: SafetyPlan, voice: Voice) -> str:
    """The protocol's urgent words stay first, and its question last, since the next message answers it."""
    pieces = split_sentences(protocol)
    question = pieces.pop() if asks(pieces[-1]) else ""
    return joined("".join(pieces).rstrip(), plan_words(plan, voice), question)


def _quoted(entry: str, voice: Voice) -> str:
    return voice.word("marks.quote", words=" ".join(entry.split()))
