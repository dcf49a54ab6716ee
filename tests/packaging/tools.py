import os
import shutil
import subprocess
import tomllib

import pytest

from deploy.stack.compose import CHECKOUT
from deploy.stack.servers import MissingProgram
from tests.support.programs import needing_programs

PYPROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
CONSTRAINTS = CHECKOUT / "constraints.txt"

installs = pytest.mark.skipif(
    not os.environ.get("HEARTKEEP_TEST_INSTALLS"), reason="downloads and installs; set HEARTKEEP_TEST_INSTALLS=1"
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done.stdout


def compose_command():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            version = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            if version.returncode == 0 and not version.stdout.startswith("1."):
                return command
    with needing_programs():
        raise MissingProgram("Docker Compose 2.24 or later is not installed")


def copy_build_context(folder):
    """What `.dockerignore` lets into an image."""
    rules = (CHECKOUT / ".dockerignore").read_text().splitlines()
    for source in (path for rule in rules if rule.startswith("!") for path in CHECKOUT.glob(rule[1:])):
        target = folder / source.relative_to(CHECKOUT)
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, target)
    return folder
