"""Who is calling, and whose data they may touch."""

import contextlib
import hashlib
import hmac
import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import jwt

from heartkeep.contracts.api import Token
from heartkeep.problems import Forbidden, Invalid, Unauthorized
from heartkeep.runtime.settings import Settings

DEFAULT_USER = "default"
LATEST_AT = timedelta(days=1)
_AUDIENCE = "heartkeep"


@dataclass(frozen=True)
class Caller:
    token_user: str | None = None
    """None for the operator, and for everyone when no key is set."""
    keyless: bool = False
    issued_at: datetime | None = None
    """When the token was made."""

    def user(self, named: str | None) -> str:
        if self.token_user is not None:
            if named not in (None, self.token_user):
                raise Forbidden("user_id: this token belongs to another user")
            return self.token_user
        if named is None and not self.keyless:
            raise Invalid("user_id: is required with the operator's key, or everyone would share one memory")
        return named or DEFAULT_USER

    def moment(self, at: datetime | None, now: datetime) -> datetime | None:
        if at is not None and self.token_user is not None:
            raise Forbidden("at: needs the operator's key; a user token always speaks in the present")
        if at is not None and at > now + LATEST_AT:
            raise Invalid("at: is more than a day ahead")
        return at

    def require_operator(self) -> None:
        if self.token_user is not None:
            raise Forbidden("this route needs the operator's key, not a user token")


def identify(authorization: str | None, keys: Sequence[str]) -> Caller:
    if not keys:
        return Caller(keyless=True)
    scheme, _, credential = (authorization or "").partition(" ")
    credential = credential.strip()
    if scheme.lower() != "bearer" or not credential:
        raise Unauthorized("Authorization: send `Bearer` and the operator's key or a user token")
    # Header values arrive decoded as Latin-1.
    if any(hmac.compare_digest(credential.encode("latin-1"), key.encode()) for key in keys):
        return Caller()
    for key in keys:
        with contextlib.suppress(jwt.InvalidTokenError):
            return _holder(credential, key)
    raise Unauthorized("Authorization: is neither the operator's key nor a valid user token")


def _holder(token: str, key: str) -> Caller:
    try:
        claims = jwt.decode(
            token,
            _signing_key(key),
            ["HS256"],
            audience=_AUDIENCE,
            options={"require": ["exp", "sub"], "verify_iat": False},
        )
    except jwt.ExpiredSignatureError:
        raise Unauthorized("Authorization: the token has expired") from None
    # Version 0.1.0's tokens do not say when they were made, so any ending covers them.
    return Caller(token_user=claims["sub"], issued_at=datetime.fromtimestamp(claims.get("iat", 0), UTC))


def require_unended(issued_at: datetime | None, ended_at: datetime | None) -> None:
    if issued_at and ended_at and issued_at <= ended_at:
        raise Unauthorized("Authorization: this token has been ended, or its user has been erased")


def issue_token(user_id: str, now: datetime, expires_at: datetime, key: str) -> Token:
    claims = {"sub": user_id, "aud": _AUDIENCE, "iat": now.timestamp(), "exp": expires_at}
    return Token(token=jwt.encode(claims, _signing_key(key), "HS256"), expires_at=expires_at.replace(microsecond=0))


def check_local(host: str, origin: str | None, settings: Settings) -> None:
    """With no key, only this machine may call, and no web page but our own. `Host` is what stops DNS rebinding."""
    name = _host_name(host)
    if not (is_loopback(name) or name in [allowed.lower() for allowed in settings.allowed_hosts]):
        raise Forbidden("Host: is not this machine. Set HEARTKEEP_API_KEY, or list it in HEARTKEEP_ALLOWED_HOSTS")
    if origin is not None and origin.partition("://")[2] != host and origin not in settings.cors_origins:
        raise Forbidden("Origin: is another site. Set HEARTKEEP_API_KEY, or list it in HEARTKEEP_CORS_ORIGINS")


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def _host_name(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _signing_key(key: str) -> bytes:
    return hmac.digest(key.encode(), b"heartkeep user token", hashlib.sha256)
