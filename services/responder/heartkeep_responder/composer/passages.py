"""Sentences that code writes for both the composer and the model."""

from heartkeep.contracts.requests import ReplyRequest
from heartkeep_responder.composer.recollection import recollect
from heartkeep_responder.composer.scene import Scene
from heartkeep_responder.phrases.phrasebook import Voice
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import EmotionRule

_SPANS = ((12, "hours"), (36, "day"), (float("inf"), "days"))


def required_question(scene: Scene, rule: EmotionRule, voice: Voice) -> str:
    """The one that the policy or the strategy calls for, unless questions were declined."""
    if rule.ask_direct_question and scene.is_hurting:
        return voice.say("ask.direct", "ask.hurting")
    if rule.ask_direct_question or scene.request.plan.strategy == "clarify":
        return voice.say("ask.clarify", "ask.plain")
    return ""


def memory_words(request: ReplyRequest, mention: Mention, voice: Voice) -> str:
    return recollect(mention, request.message, request.at, request.settings.timezone, voice).said(voice, "mention")


def insight_words(scene: Scene, voice: Voice) -> str:
    """Said at most once in a conversation, and never of a blow, which is no pattern."""
    insight = scene.request.plan.insight
    if insight is None or scene.is_delicate or not scene.is_hurting or scene.request.recalled.is_left_alone:
        return ""
    if insight.kind == "recovery_curve" and not insight.typical_hours:
        return ""
    if insight.kind == "trigger" and insight.topic in (None, "everyday"):
        return ""
    span = next(name for hours, name in _SPANS if (insight.typical_hours or 0) < hours)
    topic = voice.word(f"memory.topics.{insight.topic or 'everyday'}")
    return voice.fresh(f"insight.{insight.kind}", topic=topic, span=voice.word(f"insight.spans.{span}"))
