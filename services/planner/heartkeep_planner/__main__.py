from heartkeep.contracts.services import Planner
from heartkeep.runtime.rpc.server import run_service
from heartkeep_planner.service import open_service

run_service(Planner, open_service)
