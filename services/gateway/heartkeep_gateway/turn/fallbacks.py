"""What stands in for each service when it fails. With all of them down, a crisis still gets its reply."""

import uuid
from datetime import datetime

from heartkeep import crisis
from heartkeep.contracts.context import Context
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.reading import Emotion, Intent, Perceived, Reading, Topic
from heartkeep.contracts.requests import Reply
from heartkeep.contracts.risk import RiskState
from heartkeep.contracts.users import SafetyPlan, UserSettings
from heartkeep.contracts.vocabulary import CRISIS_URGENCY, HIGH_SENSITIVITY, IntentName, Strategy
from heartkeep.contracts.watch import Watch
from heartkeep_gateway.turn.fallback_words import words_in


def screened(message: str) -> Perceived:
    risk = crisis.screen(message)
    intent: IntentName = "crisis" if risk.urgency >= CRISIS_URGENCY else "chat"
    reading = Reading(
        emotion=Emotion.unknown(),
        intent=Intent(top=intent, probabilities={intent: 1.0}),
        topic=Topic(category="everyday"),
        urgency=risk.urgency,
        language=risk.language,
    )
    # Nothing has judged how sensitive the message is, so it is not one to bring up later.
    return Perceived(reading=reading, risk=risk, sensitivity=HIGH_SENSITIVITY)


def context_from(watch: Watch) -> Context:
    return Context(
        session_id=watch.session_id or uuid.uuid4().hex,
        session_is_new=watch.session_id is None,
        settings=UserSettings(country=watch.country, minor=watch.minor),
    )


def safe_plan(risk: RiskState, perceived: Perceived, at: datetime) -> Plan:
    stepped = crisis.step(risk, perceived, at)
    strategy: Strategy = "active_listening"
    if stepped.leads_reply:
        strategy = "crisis_protocol"
    elif perceived.cues.request:
        strategy = "direct_answer"
    elif perceived.reading.intent.top == "farewell":
        strategy = "farewell"
    return Plan(
        strategy=strategy,
        reason="The planner was unavailable, so this is the safe default.",
        goal="crisis_assessment" if stepped.leads_reply else "default",
        risk=stepped,
        urgency=max(stepped.urgency, perceived.reading.urgency),
    )


def plain_reply(
    risk: RiskState,
    lines: crisis.Lines,
    country: str | None,
    plan: SafetyPlan,
    forgot: bool = False,
    minor: bool = False,
    language: str = "en",
) -> Reply:
    if risk.leads_reply:
        resources = lines.resources(risk.where(country), risk, minor=minor)
        return Reply(text=crisis.reply(risk, lines, country, plan, minor=minor), resources=resources)
    return Reply(text=words_in(language).forgotten if forgot else words_in(language).listening)
