from heartkeep.contracts.services import Responder
from heartkeep.runtime.rpc.server import run_service
from heartkeep_responder.service import open_service

run_service(Responder, open_service)
