"""The log of whose data the operator has looked at. It names the user and the way in, and holds none of their words."""

import logging

from heartkeep.runtime.logs import LOOKS
from heartkeep_gateway.access.callers import Caller

log = logging.getLogger(LOOKS)


def log_look(caller: Caller, user_id: str, via: str, **ids: str) -> None:
    """Before the data is read. With no key set, nothing tells the operator from a user, so every look is logged."""
    if caller.token_user is None:
        log.info("look", extra={"fields": {"user_id": user_id, "via": via, **ids}})
