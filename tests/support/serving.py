"""Serve an ASGI app on a loopback port, in the caller's event loop."""

import asyncio
import contextlib

import uvicorn


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self):
        yield


@contextlib.asynccontextmanager
async def serving(app):
    config = uvicorn.Config(app, port=0, log_config=None, access_log=False, timeout_graceful_shutdown=0.2, ws="none")
    server = _Server(config)
    task = asyncio.create_task(server.serve())
    while not server.started:
        await asyncio.wait([task], timeout=0.005)
        if task.done():
            raise RuntimeError("the app did not start") from task.exception()
    try:
        yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    finally:
        server.should_exit = True
        await task


async def eventually(check, seconds=30):
    """Wait until the coroutine function `check` gives something true, and return it."""
    async with asyncio.timeout(seconds):
        while not (found := await check()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found
