"""The process in which litellm runs. Its standard input is a socket, which closes however the parent dies."""

import asyncio
import gc
import os
import socket
from functools import partial
from typing import NoReturn

import uvloop

from heartkeep.runtime.llm import provider
from heartkeep.runtime.llm.channel import Order, Result, packed, receive, send
from heartkeep.runtime.llm.failures import ProviderError

_YOUNG_OBJECTS = 10_000


async def _carry_out(order: Order, writer: asyncio.StreamWriter) -> None:
    def answer(value: object) -> None:
        send(writer, packed(Result(order.call, value)))

    try:
        if order.action == "look_up":
            answer(await provider.look_up(*order.arguments))
        else:
            async for delta in provider.deltas(*order.arguments):
                answer(delta)
    except ProviderError as error:
        answer(error)


async def _serve() -> NoReturn:
    reader, writer = await asyncio.open_connection(sock=socket.socket(fileno=os.dup(0)))
    calls: dict[int, asyncio.Task[None]] = {}
    while order := await receive(reader):
        if order.action != "cancel":
            calls[order.call] = asyncio.create_task(_carry_out(order, writer))
            calls[order.call].add_done_callback(partial(calls.pop, order.call))
        elif order.call in calls:
            calls[order.call].cancel()
    os._exit(0)


if __name__ == "__main__":
    gc.set_threshold(_YOUNG_OBJECTS)
    uvloop.run(_serve())
