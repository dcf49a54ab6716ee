import json

import httpx
import pytest

from deploy.stack.compose import CHECKOUT
from heartkeep import __version__
from tests.packaging.tools import run

PACKAGE = CHECKOUT / "typescript"
PRINTED = {
    "Around your model call": "That is good news.",
    "Streaming": "That is good news.\nStored: That is good news.",
    "The other calls": "422 message: must not be blank",
    "The affect kernel": "Arms folded",
}


@pytest.fixture
def node(app, gateway, environment):
    return lambda *arguments, **options: run("node", *arguments, cwd=app, env=environment, timeout=120, **options)


@pytest.mark.parametrize("name", sorted(file.stem for file in PACKAGE.glob("tests/node/*.test.ts")))
def test_the_node_tests_pass(node, name):
    assert "✔" in node("--test", "--test-reporter=spec", f"built/{name}.js")


@pytest.mark.parametrize("heading", PRINTED)
def test_the_manuals_example_runs(node, heading):
    assert PRINTED[heading] in node(f"built/{heading}.js")


def test_no_example_of_the_manual_is_left_out():
    assert (CHECKOUT / "docs/typescript.md").read_text().count("```ts") == len([*PRINTED, "In a browser"])


def test_the_node_app_remembers_and_leaves_an_emergency_to_heartkeep(node, model):
    model.prompts.clear()
    said = ["My brother is called Teodor", " ", "Hello again", "I have the pills and I'm going to kill myself tonight"]
    printed = node("node_app.mjs", input="\n".join(said) + "\n")
    assert printed.count("That is good news.") == len(model.prompts) == 2
    assert "Teodor" in model.prompts[1] and "lighthouse keeper" in model.prompts[1]
    assert "must not be blank" in printed and "findahelpline" in printed


def test_the_types_come_from_every_route_that_is_served(gateway):
    def routes(document):
        return {(path, method) for path, methods in document["paths"].items() for method in methods}

    generated = json.loads((PACKAGE / "src/generated/openapi.json").read_text())
    assert routes(generated) == routes(httpx.get(f"{gateway}/openapi.json").json())


def test_the_version_is_heartkeeps_and_the_pins_are_exact_and_name_no_registry():
    manifest, lock = (json.loads((PACKAGE / name).read_text()) for name in ("package.json", "package-lock.json"))
    assert manifest["version"] == lock["version"] == __version__
    for name, version in (manifest["dependencies"] | manifest["devDependencies"]).items():
        assert lock["packages"][f"node_modules/{name}"]["version"] == version
    assert [name for name, locked in lock["packages"].items() if "resolved" in locked] == []
