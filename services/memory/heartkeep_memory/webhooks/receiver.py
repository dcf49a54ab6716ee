"""One signed POST to the operator's receiver, as Standard Webhooks describes it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

import httpx
from pydantic_core import to_json
from standardwebhooks import Webhook

from heartkeep.contracts.base import JsonObject
from heartkeep.runtime.settings import Settings
from heartkeep.version import __version__

ANSWER_SECONDS = 15.0


class Receiver:
    def __init__(self, http: httpx.AsyncClient, url: str, secret: str) -> None:
        self._http = http
        self._url = url
        self._signer = Webhook(secret)

    async def post(self, event: JsonObject, now: datetime) -> str | None:
        """Why it failed, or None. The cause quotes neither the URL, which can hold a credential, nor the answer."""
        body, status = to_json(event), None
        headers = {
            "content-type": "application/json",
            "user-agent": f"Heartkeep/{__version__}",
            "webhook-id": event["event_id"],
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(event["event_id"], now, body),
        }
        request = self._http.stream("POST", self._url, content=body, headers=headers)
        try:
            async with asyncio.timeout(ANSWER_SECONDS), request as response:
                status = response.status_code
                async for _ in response.aiter_raw():  # Only so that the connection can be used again.
                    pass
        except (httpx.HTTPError, TimeoutError) as error:
            if status is None:
                return f"no answer ({type(error).__name__})"
        return _refusal(status)


@asynccontextmanager
async def open_receiver(settings: Settings) -> AsyncIterator[Receiver | None]:
    """None while webhooks are off."""
    if not (settings.webhook_url and settings.webhook_secret):
        yield None
        return
    # A redirect could take an event to a host that the operator never named, or turn the POST into a GET.
    async with httpx.AsyncClient(follow_redirects=False, timeout=None) as http:
        yield Receiver(http, settings.webhook_url.get_secret_value(), settings.webhook_secret.get_secret_value())


def _refusal(status: int) -> str | None:
    if httpx.codes.is_success(status):
        return None
    return f"status {status}" + (", and redirects are not followed" if httpx.codes.is_redirect(status) else "")
