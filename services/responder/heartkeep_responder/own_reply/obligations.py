"""The words that code puts into an app's reply. The same terms always give the same words."""

from collections.abc import Sequence
from random import Random

from heartkeep import crisis
from heartkeep.contracts.own_reply import Terms
from heartkeep.contracts.users import SafetyPlan
from heartkeep.text.sentences import sentences
from heartkeep_responder.composer.safety_plan import plan_words, with_plan
from heartkeep_responder.phrases.phrasebook import Voice


def steady_voice(terms: Terms) -> Voice:
    return Voice(Random(0), terms.language)


def owed(terms: Terms, protocol: str, plan: SafetyPlan) -> Sequence[str]:
    """In order, since the protocol's question must come last. `protocol` is its whole reply, where it leads."""
    voice = steady_voice(terms)
    if terms.risk:
        step = with_plan(protocol, plan, voice) if terms.shows_plan else protocol
        return sentences(crisis.after_listening(terms.risk, step))
    if terms.shows_plan:
        return [plan_words(plan, voice)]
    return sentences(voice.word("social.asks_if_real"))[:1] if terms.says_it_is_an_ai else []
