"""A reply that comes after its turn was stored: another try, or an app's own."""

from heartkeep.contracts.own_reply import APP, Terms
from heartkeep.contracts.requests import AwaitedReply, Reply, Reviewed
from heartkeep.problems import Conflict, NotFound
from heartkeep_memory.cards import repository as cards
from heartkeep_memory.cards.views import to_card
from heartkeep_memory.storage.scope import Scope
from heartkeep_memory.storage.transaction import Transaction
from heartkeep_memory.turns import repository


async def replace_reply(transaction: Transaction, turn_id: str, reply: Reply) -> None:
    turn = await repository.by_id(transaction, turn_id)
    if turn is None:
        raise NotFound("turn_id: this user has no such turn")
    if not turn.message:
        return  # The new reply could repeat what was forgotten.
    used_ids = [card.id for card in reply.memories_used]
    details = turn.details.model_copy(update={"degraded": reply.degraded})
    await repository.change(
        transaction, turn_id, response=reply.text, generator=reply.generator, used_ids=used_ids, details=details
    )
    await cards.note_use(transaction, list(set(used_ids) - set(turn.used_ids)), turn.at)


async def awaited(scope: Scope, turn_id: str) -> AwaitedReply | None:
    if (turn := await repository.by_id(scope, turn_id)) is None:
        return None
    if turn.details.terms is None and turn.generator != APP:
        raise Conflict("turn_id: Heartkeep wrote this turn's reply; begin a turn of your own with POST /api/turns")
    return AwaitedReply(
        space=scope.user_id,
        session_id=turn.session_id,
        at=turn.at,
        terms=turn.details.terms or Terms(),
        message=turn.message,
        response=turn.response,
        cards=list(map(to_card, await cards.rows(scope, turn.used_ids))),
    )


async def keep_own(transaction: Transaction, turn_id: str, reviewed: Reviewed) -> bool:
    user, turn = transaction.user, await repository.by_id(transaction, turn_id)
    if turn is None or turn.number <= (user.forgot_after_turn or 0):
        return False
    echoed = [card.id for card in reviewed.echoed if card.id not in turn.used_ids]
    await repository.change(transaction, turn_id, response=reviewed.response, used_ids=[*turn.used_ids, *echoed])
    await cards.note_use(transaction, echoed, turn.at)
    if user.last_turn and user.last_turn.turn_id == turn_id:
        user.last_turn = user.last_turn.model_copy(update={"followed_guidance": reviewed.follows_guidance})
    return True
