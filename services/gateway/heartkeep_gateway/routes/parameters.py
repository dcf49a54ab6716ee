"""What routes ask to be handed. The functions are async only because FastAPI would give a plain one a thread."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request

from heartkeep.contracts.base import Identifier, UserId
from heartkeep.contracts.characters import CharacterId, space_for
from heartkeep.runtime.tracing import route_of
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.access.looks import log_look
from heartkeep_gateway.backend import Backend


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


async def _caller(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


TheBackend = Annotated[Backend, Depends(_backend)]
TheCaller = Annotated[Caller, Depends(_caller)]


def way_in(request: Request) -> str:
    return f"{request.method} {route_of(request.scope)}"


def _looked_at(request: Request, caller: Caller, named: str | None) -> str:
    """Logged here, so that no route of a user's can be left out. What is deleted is not shown."""
    user_id = caller.user(named)
    if request.method != "DELETE":
        log_look(caller, user_id, way_in(request))
    return user_id


async def _path_user(request: Request, caller: TheCaller, user_id: Annotated[UserId, Path(examples=["demo"])]) -> str:
    return _looked_at(request, caller, user_id)


async def _query_user(
    request: Request, caller: TheCaller, user_id: Annotated[UserId | None, Query(examples=["demo"])] = None
) -> str:
    return _looked_at(request, caller, user_id)


async def _operator(caller: TheCaller) -> None:
    caller.require_operator()


PathUser = Annotated[str, Depends(_path_user)]
QueryUser = Annotated[str, Depends(_query_user)]
InCharacter = Annotated[
    CharacterId | None, Query(description="As this character has it; by default, the shared memory")
]


async def _path_space(user_id: PathUser, backend: TheBackend, character: InCharacter = None) -> str:
    return space_for(user_id, await backend.character(character))


async def _query_space(user_id: QueryUser, backend: TheBackend, character: InCharacter = None) -> str:
    return await _path_space(user_id, backend, character)


PathSpace = Annotated[str, Depends(_path_space)]
QuerySpace = Annotated[str, Depends(_query_space)]
Limit = Annotated[int, Query(ge=1, le=500)]
Cursor = Annotated[Identifier | None, Query(description="The `next` of the page before")]
OPERATOR_ONLY = [Depends(_operator)]
