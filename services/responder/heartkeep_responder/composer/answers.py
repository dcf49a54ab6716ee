"""Replies to requests, and about what the companion is. They must be true, so a model writes only some answers."""

from collections.abc import Sequence

from heartkeep.contracts.cards import Candidate, Forgetting, Recalled
from heartkeep.contracts.cues import LEAVE, STOP
from heartkeep.contracts.requests import Reply, ReplyRequest
from heartkeep_responder.composer.recollection import Recollection, is_a_wound, recollect
from heartkeep_responder.composer.safety_plan import plan_words
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.phrases.phrasebook import Voice, joined
from heartkeep_responder.phrases.prose import date_words
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import Policy

_ANSWER_CHARACTERS = 300


def answer(request: ReplyRequest, policy: Policy, voice: Voice) -> Reply | None:
    """None unless the message makes a request, or asks what the companion is."""
    asked = request.perceived.cues.request
    action = asked.action if asked else ""
    if request.forgetting:
        return Reply(text=_forgetting(request.forgetting, voice))
    if action.startswith("forget"):
        return Reply(text=voice.say("memory.cannot_forget"))
    if action == "show_plan":
        return Reply(text=plan_words(request.safety_plan, voice))
    if action in ("leave_alone", "stop"):
        kept = "kept" if request.remembers else "not_kept"
        return Reply(
            text=joined(_sympathy(request, voice), voice.say(f"boundary.{action}"), voice.say(f"boundary.{kept}"))
        )
    if "asks_if_real" in request.perceived.acts:
        return Reply(text=voice.say("social.asks_if_real"))
    if action == "remember":
        return Reply(text=joined(_sympathy(request, voice), voice.say(f"memory.{_remembering(request)}")))
    if action == "recall" or request.recalled.answer:
        return _recall(request, policy, voice)
    return None


def is_for_the_model(request: ReplyRequest, policy: Policy) -> bool:
    """A question about the past, unless its answer is an exact value, or memory or the policy stands in the way."""
    asked, rules = request.perceived.cues.request, policy.direct_memory_questions
    is_question = asked is None or asked.action == "recall"
    if request.forgetting or not (is_question and request.recalled.answer) or "asks_if_real" in request.perceived.acts:
        return False
    mentions = memory_use.for_answer(request, policy)
    by_code = any(not one.shows_words or memory_use.may_hold_exact_value(one.card) for one in mentions[:1])
    is_withheld = request.recalled.candidates and not (mentions and memory_use.as_evidence(request, policy))
    return rules.enabled and not (by_code or is_withheld)


def _sympathy(request: ReplyRequest, voice: Voice) -> str:
    """For a blow that is told along with a request."""
    scene = Scene(request)
    if not scene.is_grave or all(fact.attribute in (LEAVE, STOP) for fact in scene.cues.facts):
        return ""
    return voice.say("heard.heavy" if scene.is_hurting else "heard.tender")


def _forgetting(forgetting: Forgetting, voice: Voice) -> str:
    outcome: str = forgetting.outcome
    if outcome == "forgotten" and forgetting.everything:
        outcome = "forgotten_everything"
    amount = voice.word("memory.removed", forgetting.count > 1, count=forgetting.count) if forgetting.count else ""
    return joined(
        voice.word(f"memory.{outcome}"),
        amount if forgetting.outcome == "forgotten" else "",
        voice.word("memory.for_good") if forgetting.for_good else "",
    )


def _remembering(request: ReplyRequest) -> str:
    if not request.remembers:
        return "cannot_remember"
    exact = any(fact.exact_value for fact in request.perceived.cues.facts)
    return "remembered_exactly" if exact else "remembered"


def looked_up(
    request: ReplyRequest, cards: Sequence[Candidate], policy: Policy, voice: Voice, *, doubts: bool
) -> Reply:
    """From the cards that a model's lookup left, in place of the search's."""
    request = request.model_copy(update={"recalled": Recalled(candidates=list(cards), answer="found")})
    if doubts and not any(one.shows_words for one in memory_use.for_answer(request, policy)):
        return Reply(text=voice.say("memory.never_told"))
    return _recall(request, policy, voice, doubts)


def _recall(request: ReplyRequest, policy: Policy, voice: Voice, doubts: bool = False) -> Reply:
    verdict = request.recalled.answer
    if not request.settings.memory_enabled:
        return Reply(text=voice.say("memory.memory_off"))
    if verdict is None:
        return Reply(text=voice.say("memory.unavailable"))
    if verdict == "never_told" or not request.recalled.candidates:
        return Reply(text=voice.say("memory.never_told"))
    mentions = memory_use.for_answer(request, policy)
    if not mentions:
        return Reply(text=voice.say("memory.withheld"))
    parts: list[str] = []
    told: list[Recollection] = []
    is_recap = request.perceived.cues.question in ("about_me", "last_talk")
    for approved in mentions:
        card = approved.card
        # They asked what was talked about, not to hear the worst of it again.
        spared = is_recap and approved.shows_words and is_a_wound(card)
        mention = Mention(card, "topic_only") if spared else approved
        found = recollect(mention, request.message, request.at, request.settings.timezone, voice, _ANSWER_CHARACTERS)
        if found in told:
            continue
        same_day, is_guess = bool(told) and told[-1].when == found.when, request.recalled.is_guess and not told
        uses = {"opener": spared, "more": same_day, "guess": is_guess, "doubt": doubts and not told}
        parts.append(found.said(voice, *(use for use, applies in uses.items() if applies)))
        told.append(found)
        # "On Friday", read back a week later, needs its date.
        if mention.shows_words and card.kind == "follow_up" and card.event_date:
            parts.append(voice.word("memory.falls_on", day=date_words(card.event_date, "in_full", voice)))
    if mentions[0].card.status == "superseded":
        parts.append(voice.say("memory.changed_since"))
    return Reply(text=joined(*parts), memories_used=[mention.card for mention in mentions])
