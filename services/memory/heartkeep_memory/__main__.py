import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from heartkeep.contracts.services import Memory
from heartkeep.runtime.rpc.server import run_service
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.streams import open_streams
from heartkeep.runtime.web import run
from heartkeep_memory.service import migrate, open_service


@asynccontextmanager
async def open_with_streams(settings: Settings) -> AsyncIterator[Memory]:
    async with open_streams(settings) as streams, open_service(settings, streams) as memory:
        yield memory


match sys.argv[1:]:
    case []:
        run_service(Memory, open_with_streams)
    case ["migrate"]:
        run("memory", migrate)
    case _:
        sys.exit("usage: python -m heartkeep_memory [migrate]")
