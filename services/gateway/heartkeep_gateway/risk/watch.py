"""What the gateway itself keeps about a user between turns, whatever memory does: their risk, and their notices."""

from datetime import datetime

from heartkeep import crisis
from heartkeep.contracts.base import Contract
from heartkeep.contracts.context import Context
from heartkeep.contracts.risk import RiskState
from heartkeep_gateway.coordination import Coordination

KEPT_SECONDS = 24 * 3600


class Watch(Contract):
    risk: RiskState = RiskState()
    session_id: str | None = None
    noticed_at: datetime | None = None
    country: str | None = None
    """So that the local crisis line still comes while memory is down."""
    minor: bool = False
    last_was_unstored: bool = False
    """Then "forget that" has nothing to forget, and must not take the turn before."""


def watch_key(user_id: str) -> str:
    return f"watch:{user_id}"


async def load_watch(coordination: Coordination, user_id: str) -> Watch:
    kept = await coordination.get(watch_key(user_id))
    return Watch.model_validate_json(kept) if kept else Watch()


async def save_watch(coordination: Coordination, user_id: str, watch: Watch) -> None:
    await coordination.set(watch_key(user_id), watch.model_dump_json(), KEPT_SECONDS)


def advance(watch: Watch, context: Context, risk: RiskState, at: datetime, stores: bool) -> tuple[Watch, str | None]:
    """The watch after this turn, and the notice that is due on it."""
    last = watch.noticed_at if watch.session_id == context.session_id else None
    notice = crisis.notice(last, at, minor=context.settings.minor)
    after = Watch(
        risk=risk,
        session_id=context.session_id,
        noticed_at=at if notice else last,
        country=context.settings.country,
        minor=context.settings.minor,
        last_was_unstored=not stores,
    )
    return after, notice
