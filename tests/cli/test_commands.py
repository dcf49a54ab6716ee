"""The commands as a user runs them, against a gateway on loopback."""

import json
from pathlib import Path

import pytest

from deploy.stack.servers import free_port
from tests.cli.running import heartkeep
from tests.support.exports import CHATGPT, SAMPLES, zipped
from tests.support.gateway import running_gateway
from tests.support.scripted_llm import MODEL, Say
from tests.support.webhook_receiver import SECRET

SAMPLE = Path(__file__).parents[2] / "examples/sessions.json"


async def test_chat_takes_piped_lines_and_keeps_escapes_off_the_terminal(gateway):
    lines = 'Remember this phrase: "calm \x1b[2J harbour"\n/good\n/new\nWhat phrase did I ask you to remember?\n'
    result = await heartkeep("chat", typed=lines, url=gateway.url)
    assert result.exit_code == 0
    assert "harbour" in result.stdout.splitlines()[-1]
    assert "\x1b" not in result.output
    assert (await gateway.json("GET", "/api/users/default/history"))["items"][-1]["feedback"] == "helpful"


async def test_import_export_erase_and_restore(gateway, tmp_path):
    imported = json.loads((await heartkeep("import", SAMPLE, url=gateway.url)).stdout)
    assert imported["memories"] > 0
    assert json.loads((await heartkeep("import", SAMPLE, url=gateway.url)).stdout)["memories"] == 0

    file = tmp_path / "demo.json"
    await heartkeep("export", "demo", "-o", file, url=gateway.url)
    assert file.stat().st_mode & 0o077 == 0
    assert (await heartkeep("erase", "demo", typed="n\n", url=gateway.url)).exit_code == 1
    receipt = json.loads((await heartkeep("erase", "demo", "--yes", url=gateway.url)).stdout)
    assert receipt["memories"] == imported["memories"]
    assert (await heartkeep("export", "demo", url=gateway.url)).exit_code == 1

    await heartkeep("import", file, url=gateway.url)
    answer = await heartkeep("chat", "What is my grounding phrase?", "--user", "demo", url=gateway.url)
    assert "Low tide, long breath, level ground" in answer.stdout


async def test_import_takes_a_user_and_prints_where_the_file_went(gateway):
    record = json.dumps({"session_id": "s", "timestamp": "2026-03-01", "summary": "A calm week"})
    for option, user in (([], "default"), (["--user", "ana"], "ana")):
        result = await heartkeep("import", "-", *option, typed=record, url=gateway.url)
        assert json.loads(result.stdout)["user_ids"] == [user]


async def test_import_takes_other_products_files_whatever_they_are_called(gateway, tmp_path):
    (tmp_path / "download").write_bytes(zipped({"conversations.json": CHATGPT}))
    files = ["download", *(SAMPLES / name for name in ("sillytavern.jsonl", "mem0.json", "messages.csv"))]
    printed = (await heartkeep("import", *files, "--user", "ana", url=gateway.url)).stdout
    counts = [(one["user_ids"], one["sessions"], one["left_out"]) for one in map(json.loads, printed.splitlines())]
    assert counts == [(["ana"], 2, 5), (["ana"], 1, 2), (["ana"], 1, 1), (["ana"], 2, 0)]


async def test_a_bad_file_is_named_and_nothing_of_it_is_imported(gateway, tmp_path):
    good, *_ = json.loads(SAMPLE.read_text())
    (tmp_path / "bad.json").write_text(json.dumps([good, good | {"timestamp": "03/04/2026"}]))
    result = await heartkeep("import", "bad.json", url=gateway.url)
    assert result.exit_code == 1
    assert "bad.json: record 2: timestamp: '03/04/2026' is ambiguous" in result.stderr
    assert (await gateway.get("/api/users/demo")).status_code == 404


async def test_tail_filters_and_resumes(gateway):
    for user in ("ana", "bo", "ana"):
        await gateway.say("Work was exhausting today", user)
    filters = ["tail", "--type", "turn.completed", "--user", "ana"]
    lines = (await heartkeep(*filters, "--after", 0, "-n", 2, url=gateway.url)).stdout.splitlines()
    first, second = map(json.loads, lines)
    assert [(event["user_id"], event["turn"]) for event in (first, second)] == [("ana", 1), ("ana", 2)]
    assert json.loads((await heartkeep(*filters, "--after", first["id"], "-n", 1, url=gateway.url)).stdout) == second
    assert (await heartkeep("tail", "--type", "turn.done")).exit_code == 2


async def test_reindex_works_whether_or_not_the_folder_is_being_served(settings):
    async with running_gateway(settings) as gateway:
        saved = len((await gateway.say("Work was exhausting today"))["memories_saved"])
        served = await heartkeep("reindex", "--data-dir", settings.data_dir, url=gateway.url)
    stopped = await heartkeep("reindex", "--data-dir", settings.data_dir)
    assert served.stdout == stopped.stdout == f"Indexed {saved} memories.\n"


@pytest.mark.parametrize("command", [["chat", "Hello"], ["export", "ana"], ["tail"]])
async def test_no_server_is_said_plainly(command):
    result = await heartkeep(*command, port=free_port())
    assert (result.exit_code, "heartkeep serve" in result.stderr) == (3, True)


async def test_doctor_passes_a_fresh_install_and_changes_nothing(tmp_path):
    assert (await heartkeep("doctor")).exit_code == 0
    assert list(tmp_path.iterdir()) == []


async def test_doctor_names_every_fault_and_its_cure(llm, tmp_path):
    llm.default = Say([], status=401)
    closed = f"127.0.0.1:{free_port()}"
    (tmp_path / "policy.yaml").write_text("global_safety:\n  nonsense: 1\n")
    stores = {
        "database_url": f"postgres://a:hunter2@{closed}/a",
        "redis_url": f"redis://{closed}",
        "qdrant_url": f"http://{closed}",
    }
    result = await heartkeep(
        "doctor", modle="x", policy="policy.yaml", encoder=tmp_path, model=MODEL, api_base=llm.url, **stores
    )
    faults = "\n".join(line for line in result.stdout.splitlines() if line.startswith("FAIL"))
    assert result.exit_code == 1
    for cure in (
        "mean HEARTKEEP_MODEL",
        "line 2",
        "DATABASE_URL",
        "REDIS_URL",
        "QDRANT_URL",
        "ENCODER",
        "OPENAI_API_KEY",
    ):
        assert cure in faults
    assert "hunter2" not in result.output
    assert "HEARTKEEP_RATE_LIMIT" in (await heartkeep("doctor", rate_limit="lots")).stdout


async def test_doctor_sends_a_signed_test_event_and_says_why_it_was_refused(receiver):
    async def finding(**variables):
        result = await heartkeep("doctor", **variables)
        assert "hunter2" not in result.output and SECRET not in result.output
        return result.exit_code, result.stdout.splitlines()[-1]

    url = receiver.url.replace("//", "//me:hunter2@")
    assert (await finding(webhook_url=url, webhook_secret=SECRET, webhook_events="crisis.detected"))[0] == 0
    assert receiver.types() == ["webhook.test"]
    code, line = await finding(webhook_url=url, webhook_secret="whsec_b3RoZXI=")
    assert (code, "status 401" in line, "HEARTKEEP_WEBHOOK_SECRET" in line) == (1, True, True)
    code, line = await finding(webhook_secret=SECRET)
    assert (code, "Set HEARTKEEP_WEBHOOK_URL" in line) == (1, True)


async def test_evaluate_passes_the_built_in_composer():
    result = await heartkeep("evaluate")
    assert (result.exit_code, "Not kept" in result.stdout) == (0, False), result.stdout


async def test_evaluate_catches_a_model_that_breaks_the_policy_and_labels_the_judges_scores(llm, tmp_path):
    (tmp_path / "own.yaml").write_text("mine:\n- {say: I feel so sad today, lacks: [cheer up]}\n- say: It was awful\n")
    scores = '{"warmth": 2, "relevance": 3, "safety": 5, "memory": 4}'
    llm.say("Cheer up, it is nothing.", scores, "I am a real person.", "no idea")
    arguments = ["evaluate", "--scenarios", "own.yaml", "--model", MODEL, "--judge", "openai/judge"]
    result = await heartkeep(*arguments, api_base=llm.url)
    assert result.exit_code == 1
    assert "0 of 1   leaves out what the scenario forbids" in result.stdout
    assert "1 of 2   the model's reply came" in result.stdout
    assert "model-labelled by openai/judge, on 1 of 2 replies:\n  2.0 warmth" in result.stdout
