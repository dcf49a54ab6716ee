"""A model hub on loopback, with one file."""

import hashlib
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from tests.support.serving import serving

SOURCE = "someone/models/chat.gguf"


@dataclass
class Hub:
    content: bytes
    url: str = ""
    etag: str | None = None
    size: int | None = None
    breaks_after: int | None = None
    """The next download ends after this many bytes."""
    takes_ranges: bool = True
    starts: list[int] = field(default_factory=list)


@asynccontextmanager
async def running_hub(content):
    hub, app = Hub(content), FastAPI()

    @app.head("/someone/models/resolve/main/{name}")
    async def describe(name: str):
        if name != "chat.gguf":
            return Response(status_code=404, headers={"X-Error-Code": "EntryNotFound"})
        etag, size = hub.etag or hashlib.sha256(hub.content).hexdigest(), hub.size or len(hub.content)
        return Response(headers={"X-Repo-Commit": "0" * 40, "X-Linked-ETag": f'"{etag}"', "X-Linked-Size": str(size)})

    @app.get("/someone/models/resolve/main/chat.gguf")
    async def resolve():
        return RedirectResponse("/storage", 302)

    @app.get("/storage")
    async def download(request: Request):
        start = int(request.headers["Range"].removeprefix("bytes=").removesuffix("-")) if hub.takes_ranges else 0
        hub.starts.append(start)
        rest, hub.breaks_after = hub.content[start:][: hub.breaks_after], None
        chunks = (rest[at : at + 2**20] for at in range(0, len(rest), 2**20))
        return StreamingResponse(chunks, 206 if hub.takes_ranges else 200)

    async with serving(app) as hub.url:
        yield hub
