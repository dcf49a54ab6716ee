import re

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from deploy.stack.compose import SERVICES
from tests.packaging.tools import CONSTRAINTS, PYPROJECT

GROUPS = PYPROJECT["dependency-groups"]
DEPENDENCIES = set(PYPROJECT["project"]["dependencies"])
TERMINAL_ONLY = {"rich", "typer"}


def requirements_of(*groups):
    entries = [entry for group in groups for entry in GROUPS[group]]
    included = [entry["include-group"] for entry in entries if isinstance(entry, dict)]
    return {entry for entry in entries if isinstance(entry, str)}.union(*map(requirements_of, included))


def pin_lines():
    return [line for line in CONSTRAINTS.read_text().splitlines() if not line.startswith("#")]


def test_the_wheel_needs_exactly_what_the_services_and_the_terminal_need():
    assert requirements_of(*SERVICES) == {line for line in DEPENDENCIES if Requirement(line).name not in TERMINAL_ONLY}


def test_an_image_and_the_wheel_get_the_same_tracing_libraries():
    assert requirements_of("tracing") == set(PYPROJECT["project"]["optional-dependencies"]["tracing"])


def test_an_image_and_the_wheel_get_the_same_libraries_for_the_local_model():
    assert requirements_of("local") - requirements_of("base") == set(
        PYPROJECT["project"]["optional-dependencies"]["local"]
    )


def test_every_requirement_has_a_pin_that_satisfies_it():
    pins = {pin.name: str(pin.specifier).removeprefix("==") for pin in map(Requirement, pin_lines())}
    unpinned = [
        str(wanted)
        for wanted in map(Requirement, DEPENDENCIES | requirements_of(*SERVICES, "test", "lint"))
        if (name := canonicalize_name(wanted.name)) not in pins or pins[name] not in wanted.specifier
    ]
    assert unpinned == [], "run `make lock`"


def test_the_pins_are_exact_and_name_no_registry():
    assert [line for line in pin_lines() if not re.fullmatch(r"[\w.-]+==[\w.]+( ; .+)?", line)] == []
    assert "://" not in CONSTRAINTS.read_text()
