"""The engine for Postgres. Its URL is read as libpq reads it, and what asyncpg cannot do is refused by name."""

import os
import ssl
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import asyncpg
from sqlalchemy import URL, Dialect, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from heartkeep.problems import Misconfigured, Unavailable

CONNECTIONS = 10
CONNECT_SECONDS = 10
STATEMENT_SECONDS = 120
RECYCLE_SECONDS = 200
"""Less than the time after which load balancers drop an idle connection, without telling either end."""

_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_SYNONYMS = {"ssl": "sslmode", "timeout": "connect_timeout", "dbname": "database"}
# SQLAlchemy hands these to asyncpg as they are. asyncpg takes the others only inside a URL.
_ARGUMENTS = (
    *("host", "port", "user", "password", "database", "passfile", "service", "servicefile"),
    *("target_session_attrs", "krbsrvname", "gsslib", "direct_tls", "prepared_statement_cache_size"),
)
_IN_URL = (
    *_FILES,
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
    *("application_name", "options"),
)
# asyncpg lacks these, and meets only the values that are given here.
_MET_ANYWAY = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "sslsni": ("1",),
    "sslcompression": ("0",),
    "client_encoding": ("utf8", "utf-8"),
}
_CURES = {"channel_binding": "To be sure of the server, give sslmode=verify-full and sslrootcert=system, or a file"}


def postgres_engine(url: URL, **options: Any) -> AsyncEngine:
    given = _parameters(url)
    waits = {
        "timeout": _seconds(given, "connect_timeout", CONNECT_SECONDS),
        "command_timeout": _seconds(given, "command_timeout", STATEMENT_SECONDS),
    }
    in_url = {name: value for name, value in given.items() if name in _IN_URL} | _tls(given)
    arguments = {name: url.query.get(name, value) for name, value in given.items() if name in _ARGUMENTS}
    try:
        engine = create_async_engine(
            url.set(query=arguments),
            pool_size=CONNECTIONS,
            pool_pre_ping=True,
            pool_recycle=RECYCLE_SECONDS,
            connect_args={"dsn": f"postgresql://?{urlencode(in_url)}", **waits},
            **options,
        )
    except (exc.ArgumentError, ValueError):
        raise _mistake("each host needs a port, and port and prepared_statement_cache_size are numbers") from None
    event.listen(engine.sync_engine, "do_connect", _connect)
    return engine


def _parameters(url: URL) -> dict[str, str]:
    given: dict[str, str] = {}
    for spelled, values in url.normalized_query.items():
        name = _SYNONYMS.get(spelled, spelled)
        if name not in (*_ARGUMENTS, *_IN_URL, *_MET_ANYWAY, "connect_timeout", "command_timeout"):
            raise _mistake(f"the parameter {spelled} is not supported")
        for value in values:
            meant = "require" if (spelled, value) == ("ssl", "true") else value
            if given.setdefault(name, meant) != meant and name != "host":
                raise _mistake(f"{name} is given two values")
            if name in _MET_ANYWAY and value.lower() not in _MET_ANYWAY[name]:
                raise _mistake(f"{name}={value} is not supported. {_CURES.get(name, 'Leave it out')}")
    return given


def _seconds(given: Mapping[str, str], name: str, default: float) -> float | None:
    """None for 0, which means no limit."""
    if name in given and not given[name].replace(".", "", 1).isdecimal():
        raise _mistake(f"{name} must be a number of seconds")
    return float(given.get(name, default)) or None


def _tls(given: Mapping[str, str]) -> dict[str, str]:
    """Below `require`, asyncpg would ignore a certificate. So one that is named sets the least mode."""
    files = {name: given[name] for name in _FILES if name in given}
    mode = given.get("sslmode", os.environ.get("PGSSLMODE", "")).replace("_", "-")
    if mode and mode not in _MODES:
        raise _mistake(f"sslmode must be one of {', '.join(_MODES)}")
    if not files or mode == "disable":
        return {}
    least, reason = "require", next(iter(files))
    if files.get("sslrootcert") == "system":
        # Anyone can get a certificate from a public authority, so its name must be checked too.
        least, reason = "verify-full", "sslrootcert=system"
        files["sslrootcert"] = ssl.get_default_verify_paths().cafile or ""
    if mode and _MODES.index(mode) < _MODES.index(least):
        raise _mistake(f"{reason} would not be checked with sslmode={mode}. Give sslmode={least}")
    for name, path in files.items():
        if not os.access(path, os.R_OK):
            raise _mistake(f"the file of {name}={given[name]} cannot be read")
    return files | {"sslmode": mode or least}


def _connect(dialect: Dialect, _: object, positional: list[Any], named: dict[str, Any]) -> Any:
    """Before there is a connection no message can quote a row, so the driver's own can name the cause."""
    try:
        return dialect.connect(*positional, **named)
    except Exception as error:
        if cause := _refusal(error) or _refusal(error.__cause__):
            raise Unavailable(f"the database failed: {cause}") from None
        raise


def _refusal(error: BaseException | None) -> str | None:
    match error:
        case ssl.SSLCertVerificationError():
            return f"its certificate was refused ({error.verify_message})"
        case ssl.SSLError():
            return f"TLS could not be set up ({error.reason or 'a certificate or key cannot be used'})"
        case ConnectionError() if "SSL" in str(error):
            return "it does not offer TLS, which sslmode asks for"
        case (
            asyncpg.ClientConfigurationError()
            | asyncpg.TargetServerAttributeNotMatched()
            | asyncpg.SyntaxOrAccessError()
            | asyncpg.DataError()
        ):
            return str(error.args[0])
    return None


def _mistake(what: str) -> Misconfigured:
    return Misconfigured(f"HEARTKEEP_DATABASE_URL: {what}")
