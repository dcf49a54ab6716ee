from heartkeep.rpc.server import run_service
from heartkeep.services import Planner
from heartkeep_planner.service import open_service

run_service(Planner, open_service)
