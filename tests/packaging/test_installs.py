"""Heartkeep as it is installed away from the checkout: in an image, from a wheel and from a git URL."""

import os
import re
import shutil
import sys
import zipfile
from functools import partial
from urllib.parse import urljoin

import pytest
from uv import find_uv_bin

from deploy.stack.compose import CHECKOUT, SERVICES
from deploy.stack.servers import Process, free_port
from deploy.stack.supervisor import is_ready
from tests.packaging.tools import CONSTRAINTS, PYPROJECT, copy_build_context, installs, run
from tests.stack.driving import client_of, say

pytestmark = [installs, pytest.mark.timeout(600)]

# Alembic runs its scripts itself, and `__main__` would start serving.
IMPORT_EVERYTHING = """
import importlib, pkgutil, sys
package = importlib.import_module(sys.argv[1])
for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
    if not module.name.endswith(("__main__", "migrations.env")):
        print(importlib.import_module(module.name).__name__)
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    context = copy_build_context(tmp_path_factory.mktemp("context"))
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", context / "dist", context)
    return next(context.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The `bin` of a new virtual environment, with the pip that Python ships and no Heartkeep."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    yield folder / "bin"
    shutil.rmtree(folder)


def test_the_wheel_holds_every_tracked_file_of_every_package(wheel):
    packed = set(zipfile.ZipFile(wheel).namelist())
    for package in PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        folder = CHECKOUT / package
        tracked = set(run("git", "ls-files", folder.name, cwd=folder.parent).splitlines())
        assert tracked and tracked - packed == set()


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_needs_only_its_own_dependency_group(service, wheel, tmp_path):
    uv, python = find_uv_bin(), tmp_path / "venv/bin/python"
    run(uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(uv, "pip", "install", "--python", python, "--constraint", CONSTRAINTS, "--group", service, cwd=CHECKOUT)
    run(uv, "pip", "install", "--python", python, "--no-deps", wheel)

    imported = run(python, "-c", IMPORT_EVERYTHING, f"heartkeep_{service}", cwd=tmp_path).split()
    assert len(imported) > 1
    # Its entry point gets as far as reading the settings.
    environment = os.environ | {"HEARTKEEP_PORT": "0"}
    entry = Process([python, "-m", f"heartkeep_{service}"], tmp_path / "log", bool, cwd=tmp_path, env=environment)
    with pytest.raises(RuntimeError, match="heartkeep: HEARTKEEP_PORT"):
        entry.start()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_with_plain_pip_it_takes_a_turn_and_serves_the_page(source, wheel, scripts, tmp_path):
    target = wheel if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    run(scripts / "pip", "uninstall", "--yes", "heartkeep", cwd=tmp_path)
    run(scripts / "pip", "install", "--no-compile", "--constraint", CONSTRAINTS, target, cwd=tmp_path)
    port = free_port()
    command = [scripts / "heartkeep", "serve", "--port", str(port)]
    server = Process(command, tmp_path / "serve.log", partial(is_ready, port), cwd=tmp_path)
    try:
        server.start()
        with client_of(f"http://127.0.0.1:{port}") as client:
            turn = say(client, "someone", "I start a new job on Monday and I'm nervous.")
            page = client.get("/").raise_for_status()
            assets = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', page.text)
            missing = [asset for asset in assets if client.get(urljoin("/", asset)).status_code != 200]
    finally:
        code = server.stop()

    assert (turn["stored"], turn["degraded"]) == (True, [])
    assert page.headers["content-type"].startswith("text/html")
    assert assets and not missing
    assert code == 0
