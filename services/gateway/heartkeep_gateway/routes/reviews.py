from typing import Annotated

from fastapi import APIRouter, Query, Request

from heartkeep.contracts.base import Identifier, UserId
from heartkeep.contracts.cards import Page
from heartkeep.contracts.reviews import Review, ReviewChange, ReviewStatus, ReviewTurn
from heartkeep_gateway.access.looks import log_look
from heartkeep_gateway.routes.parameters import OPERATOR_ONLY, Cursor, Limit, TheBackend, TheCaller, way_in

router = APIRouter(prefix="/api/reviews", tags=["Operator"], dependencies=OPERATOR_ONLY)


@router.get("")
async def reviews(
    backend: TheBackend,
    status: ReviewStatus | None = None,
    user_id: Annotated[UserId | None, Query(description="Only this user's")] = None,
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[Review]:
    """One for each spell of risk: crises first, and then the oldest. With `status=closed`, the newest first."""
    return await backend.memory.reviews.page(status, user_id, limit, cursor)


@router.get("/{review_id}")
async def review(review_id: Identifier, backend: TheBackend) -> Review:
    """The review that a `review.opened` event names."""
    return await backend.memory.reviews.get(review_id)


@router.patch("/{review_id}")
async def change_review(review_id: Identifier, body: ReviewChange, backend: TheBackend) -> Review:
    """Acknowledge, close or reopen a review. The user's risk state does not change."""
    keeps_outcome = "outcome" not in body.model_fields_set
    return await backend.memory.reviews.decide(review_id, body.status, body.outcome, keeps_outcome, body.detections)


@router.get("/{review_id}/turns")
async def review_turns(
    review_id: Identifier,
    request: Request,
    backend: TheBackend,
    caller: TheCaller,
    limit: Limit = 100,
    cursor: Cursor = None,
) -> Page[ReviewTurn]:
    """The spell's stored turns, and three on each side in the same session, oldest first. The look is logged."""
    found = await backend.memory.reviews.get(review_id)
    log_look(caller, found.user_id, way_in(request), review_id=found.id)
    return await backend.memory.reviews.turns(review_id, limit, cursor)
