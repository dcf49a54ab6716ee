"""Requests that schemathesis makes from the OpenAPI document. HEARTKEEP_TEST_EXAMPLES=100 gives a longer run."""

import asyncio
import os
import sys
from pathlib import Path

import pytest

from tests.support.gateway import changed, running_gateway

EXAMPLES = os.environ.get("HEARTKEEP_TEST_EXAMPLES")
KEY = "an-operators-key-that-is-long-enough"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


async def schemathesis(gateway, folder, *options):
    process = await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{gateway.url}/openapi.json", *options),
        *("--header", f"Authorization: Bearer {KEY}", "--checks", CHECKS, "--seed", "1", "--mode", "all"),
        *("--generation-database", "none", "--suppress-health-check", "all", "--no-shrink", "--no-color"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        cwd=folder,
    )
    try:
        output, _ = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    print(output.decode())
    assert process.returncode == 0


@pytest.mark.timeout(3600 if EXAMPLES else 180)
@pytest.mark.parametrize("settings", ["sqlite", "postgres"] if EXAMPLES else ["sqlite"], indirect=True)
async def test_no_request_fails_and_every_answer_fits_the_document(settings, tmp_path):
    async with running_gateway(changed(settings, api_key=KEY)) as gateway:
        await gateway.say("My sister is called Noor, and my interview is on Friday", user="demo")
        await schemathesis(
            gateway,
            tmp_path,
            *("--phases", "examples,coverage,fuzzing" if EXAMPLES else "examples,fuzzing"),
            *("--max-examples", EXAMPLES or "8"),
            # One never ends, and the other takes a dozen turns a call.
            *("--exclude-path-regex", "^/api/(events|demo)$"),
        )
