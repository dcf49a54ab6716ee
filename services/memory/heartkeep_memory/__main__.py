import sys

from heartkeep.contracts.services import Memory
from heartkeep.runtime.rpc.server import run_service
from heartkeep.runtime.web import run
from heartkeep_memory.service import migrate, open_service

match sys.argv[1:]:
    case []:
        run_service(Memory, open_service)
    case ["migrate"]:
        run("memory", migrate)
    case _:
        sys.exit("usage: python -m heartkeep_memory [migrate]")
