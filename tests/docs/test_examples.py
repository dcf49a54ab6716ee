"""The manual's examples run as they are written."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import heartkeep
from heartkeep.crisis import load_lines
from heartkeep_cli.evaluation.scenarios import load_scenarios
from heartkeep_responder.policy.policy_file import load_policy
from tests.docs.manual import ROOT

RUNNERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-euo", "pipefail", "-c"]}


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    # The packaging tests run the make targets.
    return [block for block in found if not block.startswith("make ")]


@pytest.mark.parametrize(
    ("page", "language", "expected"),
    [
        ("README.md", "sh", '"stored":true'),
        ("docs/using.md", "sh", "Low tide, long breath"),
        ("docs/chat-clients.md", "python", "an AI"),
        ("docs/characters.md", "python", "Wren"),
        ("docs/api.md", "python", "404"),
        ("docs/own-reply.md", "python", "Stored: That is good news."),
        ("docs/reviews.md", "python", "sam crisis"),
        ("docs/mcp.md", "python", "lives in Leeds"),
        ("docs/importing.md", "sh", "I live in Leeds"),
        ("docs/affect.md", "python", "Arms folded"),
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


@pytest.mark.parametrize(
    ("page", "place", "load"),
    [("docs/replies.md", 0, load_policy), ("docs/replies.md", 1, load_scenarios), ("docs/safety.md", 0, load_lines)],
)
def test_a_pages_example_file_loads(tmp_path, page, place, load):
    (tmp_path / "example.yaml").write_text(blocks(page, "yaml")[place])
    assert load(tmp_path / "example.yaml")


async def test_the_readmes_app_runs_with_openais_client(gateway, llm):
    llm.say("Good for her.")
    environment = os.environ | {"HEARTKEEP_URL": gateway.url, "OPENAI_BASE_URL": llm.url, "OPENAI_API_KEY": "unused"}
    command = [*RUNNERS["python"], *blocks("README.md", "python")]
    ran = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, env=environment)
    assert ran.stdout.strip().endswith("Good for her."), ran.stderr


def test_the_exported_names_are_the_promised_ones():
    promised = {"AsyncClient", "Card", "Client", "Event", "Problem", "SafetyPlan", "Turn", "__version__"}
    assert promised <= set(heartkeep.__all__) <= set(vars(heartkeep))


async def test_the_api_reference_loads_nothing_from_another_host(gateway):
    addresses = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', (await gateway.get("/docs")).text)
    assert len(addresses) == 2
    for address in addresses:
        assert "//" not in address
        assert (await gateway.get(f"/{address}")).status_code == 200
