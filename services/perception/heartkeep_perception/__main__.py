from heartkeep.contracts.services import Perception
from heartkeep.runtime.rpc.server import run_service
from heartkeep_perception.service import open_service

run_service(Perception, open_service)
