"""Errors that carry their HTTP status. Every service renders them as `application/problem+json`."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from heartkeep.contracts.base import JsonObject, storable

MEDIA_TYPE = "application/problem+json"
_SHOWN_ERRORS = 5


class Problem(Exception):
    """A refusal or a failure. `detail` names the cause, and is for the caller: only `Unavailable`'s may be logged."""

    status = 500

    def __init__(self, detail: str, *, status: int | None = None, **extra: Any) -> None:
        super().__init__(detail)
        self.detail = storable(detail)
        self.status = status or self.status
        self.extra = extra

    def body(self) -> JsonObject:
        title = HTTPStatus(self.status).phrase
        return {"type": "about:blank", "title": title, "status": self.status, "detail": self.detail, **self.extra}

    @staticmethod
    def from_body(body: JsonObject) -> "Problem":
        kind = next((kind for kind in Problem.__subclasses__() if kind.status == body["status"]), Problem)
        extra = {key: value for key, value in body.items() if key not in ("type", "title", "status", "detail")}
        return kind(body["detail"], status=body["status"], **extra)


class Unauthorized(Problem):
    status = 401


class Forbidden(Problem):
    status = 403


class NotFound(Problem):
    status = 404


class Conflict(Problem):
    status = 409


class Outdated(Problem):
    status = 412


class TooLarge(Problem):
    status = 413


class Invalid(Problem):
    status = 422


class RateLimited(Problem):
    status = 429


class Unavailable(Problem):
    status = 503


class Unreachable(Unavailable):
    """No answer came from the other end itself, so a second try or another replica may do better."""


class Misconfigured(Exception):
    """A mistake in the settings or in a file that they name. The message says how to mend it."""


class FolderInUse(Misconfigured):
    pass


def describe(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's errors as `field: cause`, without the values that caused them."""
    causes = []
    for error in errors:
        place = list(error["loc"])
        if len(place) > 1 and place[0] in ("body", "query", "path"):
            place = place[1:]
        field = ".".join(str(part)[:60] for part in place)
        cause = error["msg"].removeprefix("Value error, ")
        causes.append(f"{field}: {cause}" if field else cause)
    hidden = len(causes) - _SHOWN_ERRORS
    return "; ".join(causes[:_SHOWN_ERRORS]) + (f"; and {hidden} more" if hidden > 0 else "")
