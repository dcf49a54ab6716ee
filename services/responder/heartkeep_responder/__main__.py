from heartkeep.rpc.server import run_service
from heartkeep.services import Responder
from heartkeep_responder.service import open_service

run_service(Responder, open_service)
