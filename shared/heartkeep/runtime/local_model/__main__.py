from heartkeep.runtime.local_model.hosting import serve_host
from heartkeep.runtime.web import run

run("model", serve_host)
