"""What an app needs to write a turn's reply. No model is called."""

from collections.abc import Sequence

from heartkeep.contracts.briefing import Known
from heartkeep.contracts.own_reply import APP, Handover, Terms
from heartkeep.contracts.requests import HandedOver, Reply, ReplyRequest
from heartkeep_responder.composer import answers
from heartkeep_responder.composer.safety_plan import with_plan
from heartkeep_responder.llm import guidance
from heartkeep_responder.llm.bounds import terms_of
from heartkeep_responder.llm.prompt import Cue, as_one_block, build
from heartkeep_responder.own_reply.obligations import owed, steady_voice
from heartkeep_responder.policy import memory_use
from heartkeep_responder.policy.memory_use import Mention
from heartkeep_responder.policy.policy_file import Policy


def hand_over(request: ReplyRequest, protocol: Reply | None, policy: Policy, budget: int) -> HandedOver:
    """`protocol` is the crisis reply, where that leads."""
    terms = _terms(request)
    task, mentions = _task(request, terms, policy)
    values = [mention for mention in mentions if mention.exact_value]
    terms.value_ids = [mention.card.id for mention in values]
    fixed = (protocol or answers.answer(request, policy, steady_voice(terms))) if terms.is_fixed else None
    if fixed and protocol and terms.shows_plan:
        fixed = fixed.model_copy(update={"text": with_plan(fixed.text, request.safety_plan, steady_voice(terms))})
    sentences = owed(terms, protocol.text if protocol else "", request.safety_plan)
    known = request.known or Known(at=request.at, timezone=request.settings.timezone, session=request.working)
    # The message of a request to forget names what has just gone.
    message = "" if request.perceived.cues.asks_to_forget else request.message
    cue = Cue(request.at, task, mentions, message, request.boundaries.wishes)
    prompt = build(known, cue, policy, budget, request.persona)
    handover = Handover(
        context=as_one_block(known, cue, policy, budget),
        messages=prompt.messages,
        required_reply=fixed.text if fixed else None,
        must_include=[*sentences, *(str(mention.exact_value) for mention in values)],
    )
    reply = Reply(
        text=fixed.text if fixed else "",
        generator=fixed.generator if fixed else APP,
        memories_used=[mention.card for mention in mentions],
        resources=protocol.resources if protocol else [],
        degraded=["persona"] * prompt.persona_was_cut,
    )
    return HandedOver(handover=handover, terms=terms, reply=reply)


def _terms(request: ReplyRequest) -> Terms:
    terms, cues = terms_of(request), request.perceived.cues
    terms.is_fixed = bool((terms.risk and terms.risk.is_emergency) or request.forgetting or cues.asks_to_forget)
    terms.shows_plan = cues.request is not None and cues.request.action == "show_plan"
    terms.says_it_is_an_ai = "asks_if_real" in request.perceived.acts
    return terms


def _task(request: ReplyRequest, terms: Terms, policy: Policy) -> tuple[str, Sequence[Mention]]:
    action = request.perceived.cues.request.action if request.perceived.cues.request else None
    if terms.risk:
        return guidance.for_listening(request), []
    if terms.is_fixed or terms.shows_plan or terms.says_it_is_an_ai:
        return guidance.for_request(request, "is_an_ai" if terms.says_it_is_an_ai else "code_follows"), []
    if action in ("remember", "leave_alone", "stop"):
        return guidance.for_request(request, "kept" if request.remembers else "not_kept"), []
    evidence = memory_use.as_evidence(request, policy)
    if action == "recall" or request.recalled.answer:
        found = [mention for mention in memory_use.for_answer(request, policy) if mention.shows_words]
        if request.recalled.candidates and not found:
            return guidance.for_request(request, "withheld"), []
        return guidance.for_answer(request), _together(found, evidence)
    offered = memory_use.for_support(request, policy)
    rule = policy.for_feeling(request.perceived.reading.emotion.feeling)
    return guidance.for_support(request, rule, bool(offered)), _together(offered, evidence)


def _together(first: Sequence[Mention], more: Sequence[Mention]) -> list[Mention]:
    shown = {mention.card.id for mention in first}
    return [*first, *(mention for mention in more if mention.card.id not in shown)]
