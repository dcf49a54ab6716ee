from heartkeep.rpc.server import run_service
from heartkeep.services import Perception
from heartkeep_perception.service import open_service

run_service(Perception, open_service)
