"""A turn as the API gives it, before memory has stored it."""

from heartkeep.contracts.context import Context
from heartkeep.contracts.plan import Plan
from heartkeep.contracts.reading import Reading
from heartkeep.contracts.requests import Reply
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.turn import State, Turn


def draft_turn(turn_id: str, context: Context, reading: Reading, plan: Plan, reply: Reply, notice: str | None) -> Turn:
    about = plan.risk.about if plan.risk.level != "none" else None
    return Turn(
        turn_id=turn_id,
        session_id=context.session_id,
        response=reply.text,
        generator=reply.generator,
        notice=notice,
        safety=Safety(level=plan.risk.level, about=about, resources=reply.resources),
        memories_used=reply.memories_used,
        state=State(
            turn=context.learning.turns,
            emotion=reading.emotion,
            intent=reading.intent,
            topic=reading.topic,
            urgency=plan.urgency,
            recovery=plan.recovery,
            goal=plan.goal,
            strategy=plan.strategy,
            strategy_reason=plan.reason,
            relationship_depth=plan.relationship_depth,
            presence=plan.presence,
            ablation=context.ablation,
        ),
    )
