"""Runs the very commands that docs/operations.md gives."""

import asyncio
import json
import os
import re
import shutil
import sys
from pathlib import Path

import asyncpg
import pytest

from deploy.stack.compose import CHECKOUT
from tests.operations.conversation import HOME, USER, assert_remembered, hold_conversation
from tests.support.gateway import changed, running_gateway

PAGE = (CHECKOUT / "docs/operations.md").read_text()


async def run_documented(title, folder, **variables):
    (script,) = re.findall(rf"```sh\n# {title}\b.*?\n(.*?)```", PAGE, re.DOTALL)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shell = await asyncio.create_subprocess_exec(
        "sh", "-ec", script, cwd=folder, env={**os.environ, "PATH": path, **variables}
    )
    assert await shell.wait() == 0


@pytest.fixture
def embedded(settings, tmp_path):
    return changed(settings, data_dir=tmp_path / "heartkeep-data")


async def test_a_folder_is_backed_up_while_turns_arrive_and_then_restored(embedded, tmp_path):
    async with running_gateway(embedded) as gateway:
        await hold_conversation(gateway)
        before = await gateway.say("I repotted the basil", "bo")
        backup = asyncio.create_task(run_documented("Back up the folder", tmp_path))
        while not backup.done():
            assert (await gateway.say("I watered the tomatoes", "bo"))["stored"]
        await backup
        after = await gateway.say("I planted some leeks", "bo")
    assert (tmp_path / "backup.db").stat().st_mode & 0o077 == 0

    await run_documented("Restore the folder", tmp_path)
    async with running_gateway(embedded) as gateway:
        await assert_remembered(gateway)
        restored = {turn["id"] for turn in (await gateway.json("GET", "/api/users/bo/export"))["turns"]}
    assert before["turn_id"] in restored
    assert after["turn_id"] not in restored


async def test_a_restore_brings_back_what_was_forgotten_or_erased_since(embedded, tmp_path):
    async with running_gateway(embedded) as gateway:
        await gateway.say("My dog is called Pretzel", USER)
        await gateway.say("I repotted the basil", "bo")
        await run_documented("Back up the folder", tmp_path)
        assert (await gateway.say("Forget that", USER))["memories_forgotten"]
        await gateway.json("DELETE", "/api/users/bo")

    await run_documented("Restore the folder", tmp_path)
    async with running_gateway(embedded) as gateway:
        assert "Pretzel" in json.dumps(await gateway.json("GET", f"{HOME}/memories"))
        assert "basil" in json.dumps(await gateway.json("GET", "/api/users/bo/memories"))


async def test_postgres_is_dumped_while_running_and_restored_with_no_index(settings, postgres, postgres_url, tmp_path):
    settings = changed(settings, database_url=postgres_url)
    async with running_gateway(settings) as gateway:
        await hold_conversation(gateway)
        await run_documented("Back up Postgres", tmp_path, HEARTKEEP_DATABASE_URL=postgres_url)

    name = postgres_url.rpartition("/")[2]
    server = await asyncpg.connect(postgres.url)
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.execute(f"CREATE DATABASE {name}")
    await server.close()
    shutil.rmtree(settings.data_dir)

    await run_documented("Restore Postgres", tmp_path, HEARTKEEP_DATABASE_URL=postgres_url)
    async with running_gateway(settings) as gateway:
        await assert_remembered(gateway)
