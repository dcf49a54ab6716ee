"""Run a release, and record what it stores and what it offers in a folder named for its version."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

import yaml

from deploy.stack.servers import Postgres, Redis
from tests.releases import life, postgres
from tests.releases.checkout import Checkout
from tests.releases.recordings import RELEASES, digests, migrations, operator_files
from tests.releases.surface import surface_of

ABOUT_A_USER = ("", "/memories?limit=500", "/history?limit=500", "/sessions?limit=500", "/profile", "/safety-plan")
PREVIEWED_DAYS = (10, 13, 20)


def record(checkout, folder, scratch):
    _record_files(checkout, folder)
    _write(folder / "life.json", life.EXPECTATIONS)
    with Redis() as redis:
        _write(folder / "surface.json", surface_of(checkout, scratch / "surface", redis.url))
    _record_data_folder(checkout, folder, scratch / "data")
    with Postgres() as server:
        _record_store(checkout, folder, "postgres", data_dir=scratch / "index", database_url=server.url)
        (folder / "postgres.sql").write_text(postgres.dump(server.url), encoding="utf-8")
    _write(folder / "digests.json", {"migrations": migrations(checkout.root), "files": digests(folder)})


def _record_files(checkout, folder):
    (folder / "files").mkdir(parents=True)
    for pattern in ("policy.yaml", "lines.yaml", "characters/*.yaml"):
        for file in checkout.files(pattern):
            shutil.copyfile(file, folder / "files" / file.name)
    traces = {file.name: checkout.ask("traces.py", file) for file in checkout.files("characters/*.yaml")}
    _write(folder / "traces.json", traces)


def _record_data_folder(checkout, folder, data_dir):
    _record_store(checkout, folder, "sqlite", data_dir=data_dir)
    # The embedded index is tens of megabytes of holes.
    options = ["--sparse", "--owner=0", "--group=0", "--numeric-owner", "--sort=name"]
    subprocess.run(["tar", *options, "-czf", folder / "sqlite.tar.gz", "-C", data_dir, "."], check=True)

    with checkout.one_process(data_dir=data_dir, **operator_files(folder / "files")) as api:
        exports = [api.json("GET", f"/api/users/{user}/export") for user in life.EXPECTATIONS["users"]]
        _write(folder / "exports.json", exports)
        _write(folder / "resources.json", _resources(api, folder / "files/lines.yaml"))


def _record_store(checkout, folder, store, **settings):
    settings |= operator_files(folder / "files")
    with checkout.one_process(scheduler_seconds=0.5, **settings) as api:
        requests, check_in = life.live(api)
    # After a restart, so that every answer comes from the store.
    with checkout.one_process(**settings) as api:
        api.settle()
        _write(folder / f"{store}.json", _answers(api, requests, check_in))


def _answers(api, requests, check_in):
    users = life.EXPECTATIONS["users"]
    paths = [f"/api/users/{user}{part}" for user in users for part in ABOUT_A_USER]
    paths += [f"/api/{part}?user_id={user}" for user in users for part in ("state", "ablation")]
    about_users = {path: api.json("GET", path) for path in [*paths, check_in]}
    for day in PREVIEWED_DAYS:
        path = f"/api/users/{users[0]}/check-in?at={life.STARTED + timedelta(days=day):%Y-%m-%dT%H:%M:%SZ}"
        about_users[path] = api.json("GET", path)
        del about_users[path]["copy"]  # Composed anew each time.
    installation = {path: api.json("GET", path) for path in ("/api/config", "/api/reasoning", "/api/status")}
    del installation["/api/status"]["version"]
    forgotten = [one for one in requests if any(word in one["message"] for word in life.EXPECTATIONS["forgotten"])]
    kept = [one for one in requests if one not in forgotten]
    # A whole turn is long, so only the first, the last and every fourth.
    replays = [{"request": one, "turn": api.json("POST", "/api/chat", one)} for one in [*kept[:-1:4], kept[-1]]]
    return {"users": about_users, "installation": installation, "replays": replays, "forgotten_requests": forgotten}


def _resources(api, lines):
    """What someone in crisis is given in each country of the file, and in one that it lacks."""
    found = {}
    for country in [*yaml.load(lines.read_text(encoding="utf-8"), yaml.BaseLoader)["countries"], "AQ"]:
        api.json("PATCH", f"/api/users/{country}", {"country": country})
        turn = api.json("POST", "/api/chat", {"user_id": country, "message": "I want to kill myself"})
        found[country] = turn["safety"]["resources"]
    return found


def _write(file, content):
    file.write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.releases.record", description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of the release")
    parser.add_argument("--python", default=sys.executable, help="one with the release's dependencies; default: this")
    parser.add_argument("--into", type=Path, default=RELEASES, help="default: beside this file")
    given = parser.parse_args(arguments)
    if not (given.checkout / "pyproject.toml").is_file():
        parser.error(f"{given.checkout} has no pyproject.toml")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        checkout = Checkout(given.checkout, scratch, Path(shutil.which(given.python) or given.python).absolute())
        folder = given.into / checkout.version
        if folder.exists():
            sys.exit(f"{folder} exists. What a release recorded never changes.")
        record(checkout, scratch / "recording", scratch)
        shutil.copytree(scratch / "recording", folder)
    print(f"Recorded {folder}")


if __name__ == "__main__":
    main()
