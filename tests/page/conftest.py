import os
import shutil
import uuid
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from heartkeep.runtime.settings import Settings
from tests.page.visitor import PATIENCE_MS, Visitor
from tests.support.gateway import running_gateway
from tests.support.scripted_llm import MODEL, scripted_llm

module_fixture = pytest_asyncio.fixture(scope="module", loop_scope="module")


@module_fixture
async def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        arguments = ["--disable-background-networking", "--disable-component-update"]
        yield await playwright.chromium.launch(executable_path=chromium, args=arguments)


@module_fixture
async def server(browser, tmp_path_factory):
    """As `make run` starts it: no key and no model."""
    async with running_gateway(Settings(data_dir=tmp_path_factory.mktemp("open"), rate_limit=0)) as gateway:
        yield gateway


@module_fixture
async def model():
    async with scripted_llm() as llm:
        yield llm


@module_fixture
async def keyed_server(browser, model, tmp_path_factory):
    """As an operator runs it: with a key and a model."""
    settings = Settings(data_dir=tmp_path_factory.mktemp("keyed"), api_key="k" * 32, model=MODEL, api_base=model.url)
    async with running_gateway(settings) as gateway:
        yield gateway


@asynccontextmanager
async def visiting(browser, gateway, **device):
    async with await browser.new_context(timezone_id="Europe/Lisbon", reduced_motion="reduce", **device) as context:
        visitor = Visitor(await context.new_page(), gateway, f"user+{uuid.uuid4().hex[:8]}")
        yield visitor
        assert visitor.faults == []


@pytest_asyncio.fixture(loop_scope="module")
async def visitor(browser, server):
    """A new user in a new tab. Any console error, or request to another host, fails the test."""
    async with visiting(browser, server) as found:
        yield found


@pytest_asyncio.fixture(loop_scope="module")
async def stranger(browser, keyed_server):
    """The same, on the server that asks for a key."""
    async with visiting(browser, keyed_server) as found:
        found.expect_failure("401")
        yield found
