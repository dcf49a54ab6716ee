from typing import Annotated

from fastapi import APIRouter, Query

from heartkeep.contracts.api import Forgotten, WrittenCard
from heartkeep.contracts.base import Identifier, JsonObject, Message, Moment, utc_now
from heartkeep.contracts.briefing import Briefing
from heartkeep.contracts.cards import Card, CardEdit, Hits, Page, Sought
from heartkeep.contracts.vocabulary import CardKind, CardStatus, Goal
from heartkeep_gateway.routes.parameters import Cursor, Limit, PathSpace, PathUser, TheBackend, TheCaller
from heartkeep_gateway.turn import card_edits

URL_TOO_LONG = {"description": "The HTTP server refuses a URL over 64 KB", "content": {"text/plain": {}}}

router = APIRouter(prefix="/api/users/{user_id}", tags=["Memories"])


@router.get("/memories", responses={400: URL_TOO_LONG})
async def memories(
    user_id: PathUser,
    backend: TheBackend,
    kind: CardKind | None = None,
    status: CardStatus | None = None,
    limit: Limit = 100,
    cursor: Cursor = None,
    q: Annotated[Message | None, Query(description="Only cards that hold these words, or are about them")] = None,
    card_ids: Annotated[list[Identifier] | None, Query(alias="id", max_length=100, description="Only these")] = None,
) -> Page[Card]:
    """The user's cards, newest first, of every status unless one is named. Those that one character keeps follow."""
    sought = Sought(words=q, perceived=await backend.perception.glance(q)) if q else None
    return await backend.memory.cards.page(user_id, kind, status, limit, cursor, sought, card_ids)


@router.get("/memories/search", responses={400: URL_TOO_LONG})
async def search(
    space: PathSpace,
    backend: TheBackend,
    caller: TheCaller,
    q: Annotated[Message, Query(examples=["the interview"])],
    limit: Limit = 10,
    goal: Goal | None = None,
    at: Moment | None = None,
) -> Hits:
    """Rank cards as a turn would, with each score's parts and the relevance gate's verdict. Nothing changes."""
    at = caller.moment(at, utc_now()) or utc_now()
    return await backend.memory.retrieval.search(space, q, await backend.perception.glance(q), limit, goal, at)


@router.get("/briefing")
async def briefing(space: PathSpace, backend: TheBackend, caller: TheCaller, at: Moment | None = None) -> Briefing:
    """What a chat model is told of this person before any message. Each line names the cards behind it."""
    caller.moment(at, at or utc_now())
    return await backend.responder.brief(await backend.memory.briefing.as_of(space, at))


@router.post("/memories")
async def add_memory(space: PathSpace, body: CardEdit, backend: TheBackend) -> WrittenCard:
    """Add a card. An `exact_value` is later recalled letter for letter. Its words are screened as a message is."""
    return await card_edits.add(backend, space, body)


@router.patch("/memories/{memory_id}")
async def correct_memory(user_id: PathUser, memory_id: Identifier, body: CardEdit, backend: TheBackend) -> WrittenCard:
    """Correct a card. Its old wording is forgotten, and its new words are screened as a message is."""
    return await card_edits.correct(backend, user_id, memory_id, body)


@router.delete("/memories/{memory_id}")
async def forget_memory(user_id: PathUser, memory_id: Identifier, backend: TheBackend) -> Forgotten:
    """Forget a card, with the words that it rests on. The rest of their message stays."""
    return await card_edits.forget(backend, user_id, memory_id)


@router.get("/export")
async def export(user_id: PathUser, backend: TheBackend) -> JsonObject:
    """All that is stored or inferred about the user. Importing it restores them."""
    async with backend.coordination.lock(user_id):
        return await backend.memory.transfer.export(user_id)
