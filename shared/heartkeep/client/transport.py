"""Make described calls, blocking or awaited, with the right type for each."""

import os
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import aclosing, closing, contextmanager
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

import httpx

from heartkeep.client.calls import Call, EventParser, Subscription, check
from heartkeep.problems import Unreachable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

CONNECT_SECONDS = 5


def _options(url: str | None, api_key: str | None, timeout: float) -> dict[str, Any]:
    key = api_key or os.environ.get("HEARTKEEP_API_KEY")
    return {
        "base_url": url
        or os.environ.get("HEARTKEEP_URL")
        or f"http://127.0.0.1:{os.environ.get('HEARTKEEP_PORT') or 8080}",
        "headers": {"Authorization": f"Bearer {key}"} if key else {},
        "timeout": httpx.Timeout(timeout, connect=CONNECT_SECONDS),
    }


@contextmanager
def _reaching(url: httpx.URL) -> Iterator[None]:
    try:
        yield
    except httpx.TransportError as error:
        raise Unreachable(f"cannot reach Heartkeep at {url} ({type(error).__name__})") from error


class BlockingTransport:
    def __init__(self, url: str | None = None, api_key: str | None = None, *, timeout: float = 120) -> None:
        """`api_key` is the operator's key or a user token. The defaults are `HEARTKEEP_URL` and `HEARTKEEP_API_KEY`."""
        self._http = httpx.Client(**_options(url, api_key, timeout))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def _call(self, call: Call[Result]) -> Result:
        with _reaching(self._http.base_url):
            return call.read(self._http.send(call.request.build(self._http)))

    def _subscribe(self, subscription: Subscription[Result]) -> Iterator[Result]:
        request, parser = subscription.request.build(self._http), EventParser()
        with _reaching(self._http.base_url), closing(self._http.send(request, stream=True)) as response:
            if not response.is_success:
                response.read()
            check(response)
            for line in response.iter_lines():
                yield from map(subscription.read, parser.feed(line))


class AsyncTransport:
    def __init__(self, url: str | None = None, api_key: str | None = None, *, timeout: float = 120) -> None:
        """`api_key` is the operator's key or a user token. The defaults are `HEARTKEEP_URL` and `HEARTKEEP_API_KEY`."""
        self._http = httpx.AsyncClient(**_options(url, api_key, timeout))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def _call(self, call: Call[Result]) -> Result:
        with _reaching(self._http.base_url):
            return call.read(await self._http.send(call.request.build(self._http)))

    async def _subscribe(self, subscription: Subscription[Result]) -> AsyncIterator[Result]:
        request, parser = subscription.request.build(self._http), EventParser()
        with _reaching(self._http.base_url):
            async with aclosing(await self._http.send(request, stream=True)) as response:
                if not response.is_success:
                    await response.aread()
                check(response)
                async for line in response.aiter_lines():
                    for event in parser.feed(line):
                        yield subscription.read(event)


def _bind(describe: Callable[..., Any], client: Any, maker: str) -> Any:
    if client is None:
        return describe
    make, bound = getattr(client, maker), describe.__get__(client)
    return wraps(bound)(lambda *args, **kwargs: make(bound(*args, **kwargs)))


class operation(Generic[Arguments, Result]):
    """Turns a method that describes a `Call` into one that makes it."""

    def __init__(self, describe: Callable[Concatenate[Any, Arguments], Call[Result]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: BlockingTransport, owner: type) -> Callable[Arguments, Result]: ...
    @overload
    def __get__(self, client: AsyncTransport, owner: type) -> Callable[Arguments, Coroutine[Any, Any, Result]]: ...
    def __get__(self, client: object, owner: type) -> Any:
        return _bind(self._describe, client, "_call")


class subscription(Generic[Arguments, Result]):
    """Turns a method that describes a `Subscription` into one that iterates over it."""

    def __init__(self, describe: Callable[Concatenate[Any, Arguments], Subscription[Result]]) -> None:
        self._describe = describe

    @overload
    def __get__(self, client: BlockingTransport, owner: type) -> Callable[Arguments, Iterator[Result]]: ...
    @overload
    def __get__(self, client: AsyncTransport, owner: type) -> Callable[Arguments, AsyncIterator[Result]]: ...
    def __get__(self, client: object, owner: type) -> Any:
        return _bind(self._describe, client, "_subscribe")
