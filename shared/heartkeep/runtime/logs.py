"""Logging that cannot leak what a user wrote."""

import json
import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from heartkeep.runtime.settings import Settings
from heartkeep.text.terminal import printable

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

LOOKS = "heartkeep.looks"
"""The logger of the operator's looks at a user's data, which no log level turns off."""

_SERVICES = ("gateway", "perception", "memory", "planner", "responder")
# At their chattier levels these print URLs, SQL parameters or request bodies.
_TALKATIVE = ("alembic", "asyncio", "httpcore", "httpcore2", "httpx", "httpx2", "sqlalchemy", "uvicorn")


class JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            "message": _message(record),
            "request_id": request_id.get(),
            "error": _trace(record),
            **getattr(record, "fields", {}),
        }
        return json.dumps({key: value for key, value in entry.items() if value is not None})


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = " ".join(f"{key}={value}" for key, value in getattr(record, "fields", {}).items())
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname.lower():7} {_message(record)} {fields}"
        trace = _trace(record)
        return printable("\n".join(filter(None, [line.rstrip(), trace])))


def configure_logging(service: str, settings: Settings) -> None:
    as_text = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(TextFormatter() if as_text else JsonFormatter(service))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("heartkeep", "heartkeep_cli", *(f"heartkeep_{part}" for part in _SERVICES)):
        logging.getLogger(name).setLevel(settings.log_level.upper())
    logging.getLogger(LOOKS).setLevel(logging.INFO)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.captureWarnings(True)


def _message(record: logging.LogRecord) -> str:
    message = record.getMessage()
    # asyncio follows its first line with the repr of a task and its exception, and pydantic a warning with the value.
    return message.partition("\n")[0] if record.name in ("asyncio", "py.warnings") else message


def _trace(record: logging.LogRecord) -> str | None:
    """Where it happened and its type. An exception's message can quote its input, so it is left out."""
    if not record.exc_info:
        return None
    _, error, trace = record.exc_info
    return "".join(traceback.format_tb(trace)) + type(error).__qualname__
