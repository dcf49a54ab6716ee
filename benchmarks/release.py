"""A turn here beside a turn in an earlier release, each on a server of its own with 1,000 memories.

python -m benchmarks.release TEXTS.jsonl... --checkout DIR [--calls N]
"""

import os
import tomllib
from contextlib import ExitStack
from pathlib import Path

from benchmarks.served import started
from benchmarks.workload import Caller, arguments, read_texts, report, side_by_side

MESSAGES = 850
"""About 1,000 memories, with their facts."""


def import_path(checkout: Path) -> str:
    project = tomllib.loads((checkout / "pyproject.toml").read_text())
    folders = project["tool"]["hatch"]["build"]["targets"]["wheel"]["dev-mode-dirs"]
    return os.pathsep.join(str(checkout.resolve() / folder) for folder in folders)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--checkout", type=Path, required=True, help="of the release, as from `git worktree add`")
    parser.add_argument("--calls", type=int, default=600, help="turns on each side")
    given = parser.parse_args()
    texts = read_texts(given.texts, MESSAGES + given.calls)
    with ExitStack() as stack:
        servers = {
            "here": stack.enter_context(started()),
            "the release": stack.enter_context(started(import_path(given.checkout))),
        }
        callers = {name: Caller(server) for name, server in servers.items()}
        for caller in callers.values():
            caller.import_messages(texts[:MESSAGES])
        before = {name: server.cpu_seconds() for name, server in servers.items()}
        ms = side_by_side({name: caller.turn for name, caller in callers.items()}, texts[-given.calls :])
        cpu = {name: server.cpu_seconds() - before[name] for name, server in servers.items()}
    report("A turn's time over the release's", ms["here"] / ms["the release"], most=1.1)
    report("Its CPU, with what follows in the background", cpu["here"] / cpu["the release"], most=1.1)


if __name__ == "__main__":
    main()
