import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from deploy.stack.compose import CHECKOUT
from heartkeep import Client
from tests.packaging.tools import run
from typescript.tests.neighbours import Site, running

ESBUILD = [CHECKOUT / "typescript/node_modules/.bin/esbuild", "--bundle", "--format=esm", "--platform=browser"]
EVERYTHING = 'export * from "heartkeep"; export * as affect from "heartkeep/affect";'
REFUSAL = """async (options) => {
    const { Client } = await import("/bundle.js");
    return new Client(options).erase("someone-else").catch((error) => [error.name, error.status]);
}"""
REPLAY = """async (json) => {
    const { affect } = await import("/bundle.js");
    const replay = ({ character, steps }) =>
        affect.recordTrace(affect.validateCharacter(character), steps.map((step) => step.event));
    return JSON.stringify(JSON.parse(json).map(replay));
}"""


@pytest.fixture(scope="module")
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.fail("chromium is not on PATH")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=arguments).new_page()


@pytest.fixture(scope="module")
def operator(gateway, environment):
    with Client(gateway, environment["HEARTKEEP_API_KEY"]) as client:
        yield client


@pytest.fixture(scope="module", autouse=True)
def bundles(app, site):
    site.pages["/bundle.js"] = "text/javascript", run(*ESBUILD, input=EVERYTHING, cwd=app)
    site.pages["/example.js"] = "text/javascript", run(*ESBUILD, "In a browser.ts", cwd=app)


def test_the_manuals_example_streams_a_turn_with_a_user_token(page, site, operator):
    site.pages["/my-token"] = "application/json", operator.token("visitor").model_dump_json()
    page.goto(site.url)
    page.evaluate("async () => { await import('/example.js') }")
    [exchange] = operator.history("visitor").items
    assert page.text_content("p") == exchange.response != ""


def test_a_listed_site_can_read_a_refusal_and_another_gets_no_answer(page, site, gateway, operator):
    options = {"url": gateway, "apiKey": operator.token("visitor").token}
    page.goto(site.url)
    assert page.evaluate(REFUSAL, options) == ["Problem", 403]
    with running(Site) as unlisted:
        unlisted.pages = site.pages
        page.goto(unlisted.url)
        assert page.evaluate(REFUSAL, options) == ["Unreachable", 503]


def test_the_kernel_replays_pythons_traces(page, site, app):
    cases = json.loads((app / "kernel-cases.json").read_text())
    traces = cases["recorded"] + [case["trace"] for case in cases["random"]]
    page.goto(site.url)
    for replayed, trace in zip(json.loads(page.evaluate(REPLAY, json.dumps(traces))), traces, strict=True):
        assert replayed == trace
