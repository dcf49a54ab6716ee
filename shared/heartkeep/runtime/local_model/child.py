"""The process in which llama.cpp serves. It takes its orders on standard input, and ends when that closes."""

import json
import os
import sys
import threading
from typing import NoReturn

LISTENING = "heartkeep: listening at "


def _end_with_parent() -> NoReturn:
    sys.stdin.read()  # The system closes the pipe however the parent dies.
    os._exit(0)


def main() -> None:
    orders = json.loads(sys.stdin.readline())
    watcher = threading.Thread(target=_end_with_parent, daemon=True)
    watcher.start()
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = orders["path"]
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [orders["key"]]
    params.ui = params.endpoint_slots = False
    params.n_parallel, params.n_ctx = orders["slots"], orders["slots"] * orders["context"]
    # Each slot keeps its own last prompt, and no other is held.
    params.cache_ram_mib, params.cache_idle_slots = 0, False
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = orders["threads"]
    # A request can be cancelled only between batches, so one must take seconds at most.
    params.n_batch = params.n_ubatch = max(32, 16 * orders["threads"])
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.enable_reasoning = 0
    params.verbosity = 1
    server = xllamacpp.Server(params)

    print(f"\n{LISTENING}{server.listening_address}", flush=True)
    # From here on llama.cpp's errors can quote a prompt.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    watcher.join()


if __name__ == "__main__":
    main()
