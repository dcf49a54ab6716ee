"""Server-sent events."""

from collections.abc import AsyncIterator

from fastapi.responses import StreamingResponse

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE = ": still here\n\n"
KEEP_ALIVE_SECONDS = 15


def event(data: str, name: str | None = None, entry_id: str | None = None) -> str:
    fields = {"id": entry_id, "event": name, "data": data}
    return "".join(f"{field}: {value}\n" for field, value in fields.items() if value is not None) + "\n"


def response(events: AsyncIterator[str]) -> StreamingResponse:
    return StreamingResponse(
        events, media_type=MEDIA_TYPE, headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    )
