import asyncio
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Header, Response

from heartkeep.contracts.affective import Profile
from heartkeep.contracts.api import CompanionEvent, Token, TokenRequest, TokensEnded
from heartkeep.contracts.base import JsonObject, utc_now
from heartkeep.contracts.characters import space_for
from heartkeep.contracts.risk import Safety
from heartkeep.contracts.users import Receipt, SafetyPlan, UserSettings
from heartkeep.problems import Conflict, Forbidden, NotFound, Outdated
from heartkeep_gateway.access.callers import issue_token
from heartkeep_gateway.erasure import erase_user
from heartkeep_gateway.routes.parameters import OPERATOR_ONLY, PathSpace, PathUser, TheBackend, TheCaller
from heartkeep_gateway.turn.screening import standing_safety

router = APIRouter(prefix="/api/users/{user_id}", tags=["Users"])


@router.get("")
async def settings(user_id: PathUser, backend: TheBackend) -> UserSettings:
    """The user's settings."""
    if found := await backend.memory.users.settings(user_id):
        return found
    raise NotFound("user_id: there is no such user; a chat, an import or a PATCH creates one")


@router.patch("")
async def change_settings(
    user_id: PathUser, body: UserSettings, backend: TheBackend, caller: TheCaller
) -> UserSettings:
    """Change the settings that are sent, and leave the others. Only the operator can clear `minor`."""
    async with backend.coordination.lock(user_id):
        current = await backend.memory.users.settings(user_id) or UserSettings()
        changed = current.model_copy(update={name: getattr(body, name) for name in body.model_fields_set})
        if current.minor and not changed.minor and caller.token_user is not None:
            raise Forbidden("minor: only the operator can clear it")
        await backend.memory.users.save_settings(user_id, changed)
    return changed


@router.delete("")
async def erase(user_id: PathUser, backend: TheBackend) -> Receipt:
    """Erase everything stored or inferred about the user. It cannot be undone."""
    return await asyncio.shield(backend.detach(erase_user(backend, user_id)))


@router.get("/profile")
async def profile(space: PathSpace, backend: TheBackend) -> Profile:
    """The affective tier: baseline, triggers, recovery curve, what helps, and mood by day."""
    return await backend.memory.affective.profile(space)


@router.get("/safety")
async def safety(user_id: PathUser, backend: TheBackend) -> Safety:
    """The user's level of risk now, private turns included, and their crisis lines whatever it is."""
    return await standing_safety(backend, user_id)


@router.get("/safety-plan")
async def safety_plan(user_id: PathUser, backend: TheBackend, response: Response) -> SafetyPlan:
    """The plan that is offered to the user in a crisis, with an `ETag`."""
    plan = (await backend.memory.turns.load(user_id, utc_now())).safety_plan
    response.headers["ETag"] = plan.etag
    return plan


@router.put("/safety-plan")
async def save_safety_plan(
    user_id: PathUser,
    body: SafetyPlan,
    backend: TheBackend,
    response: Response,
    if_match: Annotated[str, Header(description="The `ETag` of the plan that was edited")] = "*",
) -> SafetyPlan:
    """Replace the safety plan. With `If-Match`, one that has changed since stays, and the answer is 412."""
    async with backend.coordination.lock(user_id):
        if if_match != "*":
            current = (await backend.memory.turns.load(user_id, utc_now())).safety_plan
            # By inclusion, since a proxy that compresses marks the tag as weak. A retry finds its own plan there.
            if current.etag not in if_match and current != body:
                raise Outdated("If-Match: the safety plan has changed since it was read; read it again")
        await backend.memory.users.save_safety_plan(user_id, body)
    response.headers["ETag"] = body.etag
    return body


@router.post("/companion/events")
async def companion_event(user_id: PathUser, body: CompanionEvent, backend: TheBackend) -> JsonObject:
    """Apply an event from the character file to the companion's own affect, and give its new presence."""
    async with backend.coordination.lock(user_id):
        now, character = utc_now(), await backend.character(body.character)
        context = await backend.memory.turns.load(user_id, now, character=body.character)
        appraised = await backend.planner.appraise(context.learning.planner_state, body.event, now, character)
        await backend.memory.users.save_appraisal(space_for(user_id, character), appraised)
    return appraised.presence


@router.post("/token", dependencies=OPERATOR_ONLY)
async def token(user_id: PathUser, backend: TheBackend, body: TokenRequest | None = None) -> Token:
    """A signed token that reaches this user's data and nothing else. Erasing the user, or changing the key, ends it."""
    if backend.settings.api_key is None:
        raise Conflict("tokens are signed with the operator's key: set HEARTKEEP_API_KEY")
    now = utc_now()
    expires_at = now + timedelta(seconds=(body or TokenRequest()).ttl_seconds)
    return issue_token(user_id, now, expires_at, backend.settings.api_key.get_secret_value())


@router.delete("/token", dependencies=OPERATOR_ONLY)
async def end_tokens(user_id: PathUser, backend: TheBackend) -> TokensEnded:
    """End every token made for this user so far. Their data stays, and a new token works."""
    now = utc_now()
    await backend.memory.users.end_tokens(user_id, now)
    return TokensEnded(ended_at=now)
