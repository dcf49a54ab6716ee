"""Replies about memory and about the companion. Code writes them even with a model, since they must be true."""

import re

from heartkeep.contracts.cards import Card, Forgetting
from heartkeep.contracts.requests import Reply, ReplyRequest
from heartkeep.text.sentences import split_sentences
from heartkeep_responder.composer.recollection import Recollection, recollect
from heartkeep_responder.phrases.phrasebook import Voice, joined, phrasebook
from heartkeep_responder.phrases.prose import calendar_day
from heartkeep_responder.phrases.questions import question_in
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.policy_file import Policy

_ANSWER_CHARACTERS = 400
_DISTRESS = -0.4
_RELATIVE_DAY = re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|tomorrow|tonight", re.IGNORECASE)


def answer(request: ReplyRequest, policy: Policy, voice: Voice) -> Reply | None:
    """None unless the message asks to recall, remember or forget, or asks what the companion is."""
    asked = request.perceived.cues.request
    action = asked.action if asked else ""
    if request.forgetting:
        return Reply(text=forgetting_words(request.forgetting, voice, request.perceived.reading.language))
    if action.startswith("forget"):
        return Reply(text=_say(request, voice, "cannot_forget"))
    if "asks_if_real" in request.perceived.acts and not _only_asks_if_present(request.message):
        return Reply(text=joined(voice.say("social.asks_if_real.first"), voice.say("social.asks_if_real.then")))
    if action == "remember":
        return Reply(text=joined(_say(request, voice, _remembering(request)), _care(request, voice)))
    if action == "recall" or request.recalled.answer:
        return _recall(request, policy, voice)
    return None


def _only_asks_if_present(message: str) -> bool:
    return (
        question_in(message) == "questions.present"
        and len(split_sentences(message.strip()[:200])) == 1
        and "," not in message
    )


def forgetting_words(forgetting: Forgetting, voice: Voice, language: str = "en") -> str:
    outcome: str = forgetting.outcome
    if outcome == "forgotten" and forgetting.everything:
        outcome = "forgotten_everything"
    elif outcome == "forgotten" and not forgetting.count:
        outcome = "forgotten_message"
    amount = "1 memory" if forgetting.count == 1 else f"{forgetting.count} memories"
    done = voice.say(_in_language(outcome, language), amount=amount, count=forgetting.count)
    # In the language of the sentence before it.
    spoken = language if _in_language(outcome, language).startswith("languages.") else "en"
    return joined(done, voice.say(_in_language("for_good", spoken)) if forgetting.for_good else "")


def _recall(request: ReplyRequest, policy: Policy, voice: Voice) -> Reply:
    verdict = request.recalled.answer
    if not request.settings.memory_enabled:
        return Reply(text=_say(request, voice, "memory_off"))
    if verdict is None:
        return Reply(text=_say(request, voice, "unavailable"))
    if verdict == "never_told" or not request.recalled.candidates:
        return Reply(text=joined(_say(request, voice, "never_told"), _care(request, voice)))
    mentions = memory_use.for_answer(request, policy)
    if not mentions:
        return Reply(text=_say(request, voice, "withheld"))
    language, parts = request.perceived.reading.language, []
    told: list[Recollection] = []
    for mention in sorted(mentions, key=lambda one: one.card.status == "superseded"):
        found = recollect(mention, request.message, request.at, request.settings.timezone, _ANSWER_CHARACTERS)
        outdated = mention.card.status == "superseded"
        if found in told:
            continue
        uses = [*["history"] * outdated, *["guess"] * request.recalled.is_guess, *["more"] * _goes_on(found, told)]
        parts.append(found.said(voice, f"answer_{language}", *uses, "answer"))
        told.append(found)
        if mention.shows_words and language == "en" and (day := _day_meant(mention.card)):
            parts.append(voice.say("memory.falls_on", day=day))
        if outdated:
            parts.append(_say(request, voice, "changed_since"))
    if verdict == "ambiguous" and len(told) > 1:
        parts = [_say(request, voice, "several"), *parts, _say(request, voice, "which")]
    return Reply(text=joined(*parts), memories_used=[mention.card for mention in mentions])


def _goes_on(found: Recollection, told: list[Recollection]) -> bool:
    return bool(told) and told[-1].when == found.when


def _day_meant(card: Card) -> str | None:
    """The words "on Friday", read back a week later, need their date. "Next month" has none."""
    named = _RELATIVE_DAY.search(card.text)
    return calendar_day(card.event_date) if card.event_date and named else None


def _remembering(request: ReplyRequest) -> str:
    if not request.remembers:
        return "cannot_remember"
    exact = any(fact.exact_value for fact in request.perceived.cues.facts)
    return "remembered_exactly" if exact else "remembered"


def _care(request: ReplyRequest, voice: Voice) -> str:
    reading = request.perceived.reading
    hurting = reading.emotion.valence < _DISTRESS and reading.emotion.confidence >= 0.5 and reading.language == "en"
    return voice.say("memory.care") if hurting else ""


def _say(request: ReplyRequest, voice: Voice, name: str) -> str:
    return voice.say(_in_language(name, request.perceived.reading.language))


def _in_language(name: str, language: str) -> str:
    translated = f"languages.{language}.{name}"
    return translated if translated in phrasebook() else f"memory.{name}"
