from heartkeep.contracts.services import Memory, Perception, Planner, Responder
from heartkeep.runtime.rpc.client import remote
from heartkeep.runtime.settings import Settings
from heartkeep.runtime.web import run
from heartkeep_gateway.app import serve_gateway
from heartkeep_gateway.backend import Services


async def main(settings: Settings) -> None:
    async with (
        remote(Perception, settings.perception_url, settings) as perception,
        remote(Memory, settings.memory_url, settings) as memory,
        remote(Planner, settings.planner_url, settings) as planner,
        remote(Responder, settings.responder_url, settings) as responder,
    ):
        await serve_gateway(settings, Services(perception, memory, planner, responder))


run("gateway", main)
