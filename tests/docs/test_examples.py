"""The manual's examples run as they are written, and its links lead somewhere."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import heartkeep
from heartkeep_cli.evaluation.scenarios import load_scenarios
from heartkeep_responder.policy.rules import load_policy

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-euo", "pipefail", "-c"]}


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    # The packaging tests run the make targets.
    return [block for block in found if not block.startswith("make ")]


@pytest.mark.parametrize(
    ("page", "language", "expected"),
    [
        ("README.md", "sh", '"stored":true'),
        ("README.md", "python", "Marit"),
        ("docs/commands.md", "sh", "Low tide, long breath"),
        ("docs/integrating.md", "python", "404"),
        ("docs/chat-clients.md", "python", "an AI"),
    ],
)
async def test_a_pages_examples_run(gateway, tmp_path, page, language, expected):
    script = "\n".join(blocks(page, language)).replace("http://127.0.0.1:8080", gateway.url)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": tmp_path, "env": os.environ | {"HEARTKEEP_URL": gateway.url, "PATH": path}, "timeout": 120}
    ran = await asyncio.to_thread(
        subprocess.run, [*RUNNERS[language], script], capture_output=True, text=True, **options
    )
    assert ran.returncode == 0, ran.stderr
    assert expected in ran.stdout


@pytest.mark.parametrize(("page", "load"), [("docs/policy.md", load_policy), ("docs/evaluation.md", load_scenarios)])
def test_a_pages_example_file_loads(tmp_path, page, load):
    (tmp_path / "example.yaml").write_text(blocks(page, "yaml")[0])
    assert load(tmp_path / "example.yaml")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_exported_names_are_the_promised_ones():
    promised = {"AsyncClient", "Card", "Client", "Event", "Problem", "SafetyPlan", "Turn", "__version__"}
    assert promised <= set(heartkeep.__all__) <= set(vars(heartkeep))


async def test_the_api_reference_loads_nothing_from_another_host(gateway):
    addresses = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', (await gateway.get("/docs")).text)
    assert len(addresses) == 2
    for address in addresses:
        assert "//" not in address
        assert (await gateway.get(f"/{address}")).status_code == 200
