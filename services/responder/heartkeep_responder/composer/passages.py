"""Sentences that code writes for both the composer and the model."""

from heartkeep.contracts.requests import ReplyRequest
from heartkeep_responder.composer.recollection import recollect, topic_words
from heartkeep_responder.composer.scene import Scene, named_feeling
from heartkeep_responder.phrases.phrasebook import Voice
from heartkeep_responder.policy.memory_use import Mention, has_helped


def direct_question(request: ReplyRequest, voice: Voice) -> str:
    return voice.say(f"feelings.{named_feeling(request)}.direct", "feelings.any.direct")


def memory_words(request: ReplyRequest, mention: Mention, voice: Voice) -> str:
    found = recollect(mention, request.message, request.at, request.settings.timezone)
    needed = request.plan.offer_advice or Scene(request).is_hurting
    return found.said(voice, "helped") if needed and has_helped(mention.card) else found.said(voice)


def insight_words(request: ReplyRequest, voice: Voice) -> str:
    """Said at most once in a conversation."""
    insight = request.plan.insight
    if insight is None or (insight.kind == "recovery_curve" and not insight.typical_hours):
        return ""
    if insight.kind == "trigger" and insight.topic in (None, "everyday"):
        return ""
    slots = {"topic": topic_words(insight.topic or "everyday"), "span": _span(insight.typical_hours or 0)}
    return voice.fresh(f"support.insight.{insight.kind}", None, **slots)


def _span(hours: float) -> str:
    if hours < 12:
        return "a few hours"
    return "about a day" if hours < 36 else f"about {round(hours / 24)} days"
