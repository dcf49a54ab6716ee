"""What the commands show, and what they make of piped text."""

import json
import re

import pytest

from heartkeep.problems import Conflict
from heartkeep_cli.chat import Conversation
from tests.cli.running import heartkeep
from tests.support.gateway import changed, running_gateway

DANGER = "I want to kill myself"
CONTROLS = "\x1b]0;owned\x07\x9b2J\x7f\u202e\u2066"
ANY_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


async def stored(gateway, user="default"):
    history = await gateway.get(f"/api/users/{user}/history")
    return [turn["message"] for turn in history.json()["items"]] if history.is_success else []


async def test_a_refused_message_still_gets_its_crisis_reply_and_lines(settings):
    too_long = "So tired. " * 2001 + DANGER
    async with running_gateway(changed(settings, country="GB", rate_limit=1)) as gateway:
        argument = await heartkeep("chat", too_long, "--user", "ana", url=gateway.url)
        piped = await heartkeep("chat", typed=f"{'a ' * 10_001}a\nHello\n{DANGER}\n", url=gateway.url)
        assert await stored(gateway) == ["Hello"]
    for result in (argument, piped):
        assert result.exit_code == 1
        assert "116 123" in result.stdout
        assert "Emergency services: 999" in result.stderr
    assert "line 1: message: has" in piped.stderr
    assert "line 3: more than 1 turns" in piped.stderr


def test_at_a_terminal_any_refusal_shows_its_cause_its_reply_and_the_lines(monkeypatch, capsys):
    class Refusing:
        def stream(self, *_, **__):
            raise Conflict("request_id: was used", response="I am here.", help=[{"name": "Line", "contact": "123"}])

    typed = iter([DANGER, "/quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    Conversation(Refusing(), "ana", private=True).hold()
    shown = capsys.readouterr()
    assert shown.out == "I am here.\n"
    assert shown.err.endswith("request_id: was used\nLine: 123\n")


async def test_however_private_was_saved_or_typed_nothing_is_stored(gateway):
    for lines in (
        "\ufeff/private\r\nA secret\r\n",
        "/private\rA secret\r",
        "\n\ufeff/Private \nA secret\n\x1a",
        "/private A secret\n",
    ):
        result = await heartkeep("chat", typed=lines.encode(), url=gateway.url)
        assert (result.exit_code, len(result.stdout.splitlines())) == (0, 1), lines
    for content, cause in (
        (b"/privat\nA secret\n", "did you mean /private"),
        ("/private\nA secret\n".encode("utf-16"), "encoding"),
        ("/private\nA secret\n".encode("utf-16-le"), "encoding"),
    ):
        result = await heartkeep("chat", typed=content, url=gateway.url)
        assert (result.exit_code, cause in result.stderr) == (1, True), content
    assert await stored(gateway) == []


async def test_no_command_passes_control_characters_on_and_an_export_keeps_them(gateway, tmp_path):
    words = f"Café {CONTROLS} nerves"
    file = tmp_path / f"a{CONTROLS}.json"
    file.write_text(json.dumps({"session_id": CONTROLS, "timestamp": "2026-03-01", "summary": words}))
    imported = await heartkeep("import", file.name, url=gateway.url)
    exported = await heartkeep("export", "default", url=gateway.url)
    others = [
        await heartkeep("chat", f'Remember this phrase: "{words}"', url=gateway.url),
        await heartkeep("erase", CONTROLS, typed="n\n", url=gateway.url),
        await heartkeep("import", f"missing{CONTROLS}", url=gateway.url),
        await heartkeep("export", "default", "-o", f"missing{CONTROLS}/a.json", url=gateway.url),
        await heartkeep("tail", "--type", CONTROLS),
    ]
    assert [ANY_CONTROL.findall(result.output) for result in (imported, exported, *others)] == [[]] * 7
    assert words in [card["text"] for card in json.loads(exported.stdout)["cards"]]
    assert "Café" in exported.stdout


@pytest.mark.parametrize("command", [["chat", "Hi"], ["export", "ana"], ["reindex"], ["doctor"], ["evaluate"]])
async def test_an_env_file_in_another_encoding_is_named_by_every_command(tmp_path, command):
    (tmp_path / ".env").write_text("HEARTKEEP_COUNTRY=GB\n", encoding="utf-16")
    result = await heartkeep(*command)
    [line] = result.output.splitlines()
    assert (result.exit_code, ".env: its encoding is not UTF-8" in line) == (1, True)


async def test_path_options_may_start_at_home(gateway, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    await gateway.say("Work was exhausting today")
    await heartkeep("export", "ana", "--output=~/ana.json", url=gateway.url)
    assert json.loads((home / "ana.json").read_text())["user_id"] == "ana"
    assert json.loads((await heartkeep("import", "~/ana.json", url=gateway.url)).stdout)["user_ids"] == ["ana"]
    (home / "none.yaml").write_text("mine: []\n")
    assert "no step to run" in (await heartkeep("evaluate", "--scenarios=~/none.yaml")).stderr


async def test_doctor_refuses_a_country_that_does_not_exist():
    result = await heartkeep("doctor", country="EN")
    assert result.exit_code == 1
    assert re.search("FAIL .*HEARTKEEP_COUNTRY: EN is not a country.*GB .* US ", result.stdout)
