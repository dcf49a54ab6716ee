"""The packed package in an app's folder of its own, with a gateway, a model and a site on loopback."""

import json
import os
import re
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest

from deploy.stack.compose import CHECKOUT
from deploy.stack.servers import Process, free_port
from deploy.stack.supervisor import is_ready
from heartkeep import __version__
from tests.packaging.tools import run
from typescript.tests.kernel_cases import kernel_cases
from typescript.tests.neighbours import Model, Site, running

PACKAGE = CHECKOUT / "typescript"
KEY = "an-operators-key-that-is-long-enough"
DEFAULT_URL = "http://127.0.0.1:8080"
COMPILER = {"rootDir": ".", "outDir": "built", "types": ["node"], "checkJs": True, "declaration": False}


@pytest.fixture(scope="session")
def model():
    with running(Model) as server:
        yield server


@pytest.fixture(scope="session")
def site():
    with running(Site) as server:
        yield server


@pytest.fixture(scope="session")
def environment(model):
    """Without the developer's own settings, least of all a real model or database."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("HEARTKEEP_", "OPENAI_"))}
    gateway = {"HEARTKEEP_URL": f"http://127.0.0.1:{free_port()}", "HEARTKEEP_API_KEY": KEY}
    return inherited | gateway | {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "unused"}


@pytest.fixture(scope="session")
def gateway(environment, site, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("gateway"), environment["HEARTKEEP_URL"]
    port = url.rpartition(":")[2]
    settings = {"HEARTKEEP_CORS_ORIGINS": site.url, "HEARTKEEP_RATE_LIMIT": "20"}
    command = [Path(sys.executable).with_name("heartkeep"), "serve", "--port", port]
    server = Process(
        command, folder / "serve.log", partial(is_ready, int(port)), cwd=folder, env=environment | settings
    )
    try:
        server.start()
        yield url
    finally:
        server.stop()


@pytest.fixture(scope="session")
def app(environment, tmp_path_factory):
    """The tests and examples, type-checked against the installed package and compiled into `built/`."""
    folder = tmp_path_factory.mktemp("app")
    pins = json.loads((PACKAGE / "package.json").read_text())["devDependencies"]
    (folder / "package.json").write_text(json.dumps({"private": True, "type": "module"}))
    shutil.copy(PACKAGE / ".npmrc", folder)
    others = [f"{name}@{pins[name]}" for name in ("openai", "@types/node")]
    run("npm", "install", "--prefer-offline", CHECKOUT / f"dist/heartkeep-{__version__}.tgz", *others, cwd=folder)

    shutil.copytree(PACKAGE / "tests/node", folder, dirs_exist_ok=True)
    shutil.copy(CHECKOUT / "examples/node_app.mjs", folder)
    (folder / "kernel-cases.json").write_text(json.dumps(kernel_cases()))
    for heading, code in _examples("docs/typescript.md"):
        (folder / f"{heading}.ts").write_text(code.replace(DEFAULT_URL, environment["HEARTKEEP_URL"]))
    options = json.loads((PACKAGE / "tsconfig.json").read_text())["compilerOptions"] | COMPILER
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    run(PACKAGE / "node_modules/.bin/tsc", cwd=folder)
    yield folder
    shutil.rmtree(folder)


def _examples(page):
    for section in (CHECKOUT / page).read_text().split("\n## "):
        for code in re.findall(r"^```ts\n(.*?)^```", section, re.DOTALL | re.MULTILINE):
            yield section.partition("\n")[0], code
