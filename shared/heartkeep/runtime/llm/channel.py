"""What passes between a process and the child in which it runs litellm. Nobody else can reach their socket."""

import asyncio
import pickle
from typing import Any, Literal, NamedTuple

_LENGTH_BYTES = 4


class Order(NamedTuple):
    call: int
    action: Literal["look_up", "deltas", "cancel"]
    arguments: tuple[Any, ...] = ()


class Result(NamedTuple):
    call: int
    value: Any
    """One of the call's results, or its `ProviderError`."""


def packed(message: Order | Result) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(_LENGTH_BYTES) + body


def send(writer: asyncio.StreamWriter, message: bytes) -> None:
    if not writer.is_closing():
        writer.write(message)


async def receive(reader: asyncio.StreamReader) -> Any:
    """None once the other side has gone."""
    try:
        length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
        return pickle.loads(await reader.readexactly(length))
    except (asyncio.IncompleteReadError, ConnectionError):
        return None
