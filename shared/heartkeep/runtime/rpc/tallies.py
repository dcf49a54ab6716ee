"""Bringing what a call counted back to its caller: in a header, or in a last line after a stream's results."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from heartkeep.runtime.metering import Meter, metering

TALLY_HEADER = "X-Heartkeep-Tally"
TALLY_MARK = b"#"
"""No result starts with it, since each is JSON."""


class Tallied:
    """It stands outside `Observed`, since a call that fails may have used tokens too."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        meter, streams = Meter(), False

        async def send_with_tally(message: Message) -> None:
            nonlocal streams
            if message["type"] == "http.response.start" and (tally := meter.take()):
                MutableHeaders(scope=message)[TALLY_HEADER] = tally.model_dump_json()
            elif message.get("more_body"):
                streams = True
            elif streams and (tally := meter.take()):
                message["body"] += TALLY_MARK + tally.model_dump_json().encode() + b"\n"
            await send(message)

        with metering(meter):
            await self._app(scope, receive, send_with_tally)
