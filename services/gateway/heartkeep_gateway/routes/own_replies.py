import asyncio

from fastapi import APIRouter, Request

from heartkeep.contracts.base import Identifier
from heartkeep.contracts.own_reply import CheckedReply, OwnReply, PreparedTurn
from heartkeep.contracts.turn import TurnRequest
from heartkeep_gateway.routes.chat import admitted
from heartkeep_gateway.routes.parameters import TheBackend, TheCaller
from heartkeep_gateway.turn.handover import prepare_turn
from heartkeep_gateway.turn.own_reply import accept_reply

router = APIRouter(prefix="/api/turns", tags=["Bring your own reply"])


@router.post("")
async def begin_turn(body: TurnRequest, request: Request, backend: TheBackend, caller: TheCaller) -> PreparedTurn:
    """Do all that a chat does but write the reply. No model is called, and the turn is valid without a reply."""
    said = await admitted(body, request, backend, caller)
    return await asyncio.shield(backend.detach(prepare_turn(backend, said)))


@router.put("/{turn_id}/reply")
async def finish_turn(turn_id: Identifier, body: OwnReply, backend: TheBackend, caller: TheCaller) -> CheckedReply:
    """Check the app's reply, add what it must include, and store it. Show `response`. A second reply replaces it."""
    return await accept_reply(backend, caller.user(body.user_id), turn_id, body)
