"""A call described without being made, and how its answer is read."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar, cast

import httpx
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from heartkeep.problems import MEDIA_TYPE, Problem, Unreachable

Result = TypeVar("Result")


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Mapping[str, object] = field(default_factory=dict)
    body: Mapping[str, object] | None = None
    content: bytes | None = None
    headers: Mapping[str, str] = field(default_factory=dict)

    def build(self, http: httpx.Client | httpx.AsyncClient) -> httpx.Request:
        query = to_jsonable_python({name: value for name, value in self.query.items() if value is not None})
        if self.body is None:
            return http.build_request(self.method, self.path, params=query, content=self.content, headers=self.headers)
        content = json.dumps(dict(self.body), default=to_jsonable_python)
        headers = {"Content-Type": "application/json", **self.headers}
        return http.build_request(self.method, self.path, params=query, content=content, headers=headers)


@dataclass(frozen=True)
class Call(Generic[Result]):
    answer: type[Result]
    request: Request

    def read(self, response: httpx.Response) -> Result:
        check(response)
        result: Result = _adapter(cast(Any, self.answer)).validate_json(response.content)
        return result


@dataclass(frozen=True)
class ServerEvent:
    name: str
    id: str | None
    data: Any


@dataclass(frozen=True)
class Subscription(Generic[Result]):
    read: Callable[[ServerEvent], Result]
    request: Request


class EventParser:
    """Server-sent events as the gateway writes them: one line of JSON each."""

    def __init__(self) -> None:
        self._fields: dict[str, str] = {}

    def feed(self, line: str) -> Iterator[ServerEvent]:
        if line:
            name, _, value = line.partition(": ")
            self._fields[name] = value
            return
        fields, self._fields = self._fields, {}
        if "data" in fields:
            yield ServerEvent(fields.get("event", "message"), fields.get("id"), json.loads(fields["data"]))


class StreamedCall(Call[Result]):
    """Its answer is the last event of a stream, whose keep-alives let a slow model outlast the read timeout."""

    def read(self, response: httpx.Response) -> Result:
        check(response)
        parser = EventParser()
        events = [event for line in response.iter_lines() for event in parser.feed(line) if event.name != "token"]
        if not events:
            raise Unreachable(f"the answer of {response.url.host} ended early")
        if events[-1].name == "error":
            raise Problem.from_body(events[-1].data)
        result: Result = _adapter(cast(Any, self.answer)).validate_python(events[-1].data)
        return result


def check(response: httpx.Response) -> None:
    if response.is_success:
        return
    if response.headers.get("content-type") == MEDIA_TYPE:
        raise Problem.from_body(response.json())
    raise Problem(f"{response.url.host} answered {response.status_code}; is that a Heartkeep gateway?", status=502)


@cache
def _adapter(answer: Any) -> TypeAdapter[Any]:
    return TypeAdapter(answer)
