"""The built-in reply."""

from heartkeep.contracts.requests import Reply, ReplyRequest
from heartkeep_responder.approval import Mention
from heartkeep_responder.phrasebook import Voice, joined
from heartkeep_responder.policy import Policy
from heartkeep_responder.recollection import recollect


def compose(request: ReplyRequest, mentions: list[Mention], policy: Policy, voice: Voice) -> Reply:
    if request.plan.strategy == "farewell":
        return Reply(text=voice.say("social.farewell"))
    if "asks_if_real" in request.perceived.acts:
        return Reply(text=voice.say("social.asks_if_real"))
    found = [recollect(one, request.message, request.at, request.settings.timezone).said(voice) for one in mentions]
    text = joined(voice.say("social.heard"), *found, voice.say("social.invite"))
    return Reply(text=text, memories_used=[mention.card for mention in mentions])
