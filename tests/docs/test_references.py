"""Whatever the manual links to, names or lists exists, and its lists are whole."""

import os
import re
import tomllib
from typing import get_args

import pytest

from heartkeep.contracts.events import EventType
from heartkeep.runtime.settings import Settings
from tests.docs.manual import PAGES, README, ROOT, TEXT, first_column, section

PATH = re.compile(r"(?:[\w.-]+/)+[\w.-]*|[\w.-]+\.(?:py|js|json|jsonl|yaml|yml|toml|txt|md|conf|example)")
NOT_IN_THE_REPOSITORY = {
    ".venv/bin/heartkeep",
    "Xenova/all-MiniLM-L6-v2",
    "03/04/2026",
    "dev.json",
    "dev.jsonl",
    "docker-compose.override.yml",
    "heartkeep-data/",
    "train.jsonl",
}
NOT_SOURCE = (".", "__", "heartkeep-data", "node_modules")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def tree():
    """Every path, from `/`. A folder ends in a slash."""
    paths = []
    for folder, folders, files in os.walk(ROOT):
        folders[:] = [name for name in folders if name == ".ci" or not name.startswith(NOT_SOURCE)]
        inside = folder.removeprefix(str(ROOT))
        paths += [f"{inside}/", *(f"{inside}/{name}" for name in files)]
    return paths


@each_page
def test_links_lead_to_files_and_headings_that_exist(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@each_page
def test_the_paths_that_a_page_names_exist(page, tree):
    """A path may start at any folder, as `heartkeep_memory/turns/` does. In a command it starts at the root."""
    text = page.read_text()
    named = {span for span in re.findall(r"`([^`\n]+)`", text) if PATH.fullmatch(span)} - NOT_IN_THE_REPOSITORY
    assert {name for name in named if not any(path.endswith(f"/{name}") for path in tree)} == set()
    from_the_root = re.findall(r"(?<![\w/])(?:benchmarks|deploy|docs|examples|services|tests)/[\w./-]*\w", text)
    assert {name for name in from_the_root if not (ROOT / name).exists()} == set()


def test_the_pages_that_the_code_names_exist(tree):
    """A release's recording keeps the names of its own day."""
    sources = [path for path in tree if path.endswith((".py", ".yaml", ".yml", ".example", ".toml"))]
    texts = [(ROOT / path[1:]).read_text() for path in sources if not path.startswith("/tests/releases/")]
    named = {name for text in texts for name in re.findall(r"docs/[\w-]+\.md", text)}
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()


def test_the_index_lists_every_page():
    listed = re.findall(r"\]\((docs/[\w-]+\.md)\)", section("README.md", "The manual"))
    assert sorted(ROOT / name for name in listed) == [page for page in PAGES if page != README]


def test_the_settings_that_the_manual_names_exist():
    known = {"HEARTKEEP_URL", *(f"HEARTKEEP_{name.upper()}" for name in Settings.model_fields)}
    assert set(re.findall(r"HEARTKEEP_(?!TEST_)[A-Z_]+", TEXT)) - known == set()


def test_every_public_event_is_listed():
    listed = [name for (name,) in first_column(section("docs/api.md", "Events"))]
    assert sorted(listed) == sorted(set(get_args(EventType)) - {"episode"})


@pytest.mark.parametrize("service", ["", "_gateway", "_memory", "_perception", "_planner", "_responder"])
def test_the_layers_are_those_that_import_linter_holds(service):
    package = f"heartkeep{service}"
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    (layers,) = [contract["layers"] for contract in contracts if contract.get("containers") == [package]]
    shown = first_column(section("docs/architecture.md", package))
    assert [{name.removesuffix(".py").removesuffix("/") for name in row} for row in shown] == [
        set(layer.split(" | ")) for layer in layers if layer != "__main__"
    ]
