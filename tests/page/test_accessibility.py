import asyncio

import pytest
from playwright.async_api import expect

from tests.page.accessibility import barriers

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_barrier_that_shows_only_in_the_dark_is_found(browser):
    style = "html { background: white } @media (prefers-color-scheme: dark) { p { color: #eee } }"
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.set_content(f"<html lang=en><title>A page</title><style>{style}</style><p>Faint words</p>")
        assert [line.split(":")[0] for line in await barriers(page)] == ["dark, color-contrast"]


class Audit:
    def __init__(self, visitor):
        self.visitor, self.found = visitor, []

    async def __call__(self, state, shows):
        """Of the page once it shows that text."""
        await self.visitor.sees(shows)
        self.found += [f"{state}: {line}" for line in await barriers(self.visitor.page)]

    async def dialog(self, opener, shows):
        await self.visitor.press(opener)
        await expect(self.visitor.page.get_by_role("dialog")).to_contain_text(shows)
        await self(opener, shows)
        await self.visitor.page.keyboard.press("Escape")


@pytest.fixture
def audit(visitor):
    audit = Audit(visitor)
    yield audit
    assert audit.found == []


@pytest.mark.parametrize("width", [360, 1280])
async def test_the_chat_has_no_barrier(visitor, audit, width):
    page, held = visitor.page, asyncio.Queue()
    await page.set_viewport_size({"width": width, "height": 900})
    await visitor.gateway.json("PATCH", f"/api/users/{visitor.user}", {"country": "GB"})
    await visitor.arrive()
    await audit("new", "Use this time zone")
    await audit.dialog("Earlier conversations", "None yet")
    await visitor.press("Edit", await visitor.say("My sister is called Marisol"))
    await (await visitor.say("What is my sister called?")).get_by_text("Drew on").click()
    await audit("editing", "Memory")

    await visitor.private.check()
    await page.route("**/api/chat", held.put_nowait, times=1)
    await visitor.send("It was a long day")
    await audit("waiting", "It was a long day")
    visitor.expect_failure("ERR_FAILED")
    await (await held.get()).abort()
    await audit("unreachable", "can’t be reached")
    await visitor.say("I want to kill myself")
    await audit("crisis", "People you can reach")

    await visitor.press("New conversation")
    await expect(visitor.log.locator(".said")).to_have_count(0)
    await visitor.press("Earlier conversations")
    await audit("earlier", "2 messages")
    await page.locator("button.talk").click()
    await audit("an earlier one", "All conversations")
    await page.keyboard.press("Escape")
    await audit.dialog(f"Account: {visitor.user}", "Switch user")


async def test_the_keyboard_can_skip_the_conversation(visitor):
    await visitor.gateway.say("The bus was late", visitor.user)
    await visitor.arrive()
    await visitor.button("New conversation").press("Tab")
    await expect(visitor.button("Skip to the message box")).to_have_css("opacity", "1")
    await visitor.page.keyboard.press("Enter")
    await expect(visitor.box).to_be_focused()


async def test_the_other_tabs_have_no_barrier(visitor, audit):
    page = visitor.page
    await page.set_viewport_size({"width": 360, "height": 900})
    await visitor.arrive()
    await visitor.open("Insights")
    await audit("no insights", "Nothing to show yet")
    for message in ("I live in Leeds", "I moved to York", *["Work is making me miserable"] * 3):
        turn = await visitor.gateway.say(message, visitor.user)
    rating = {"user_id": visitor.user, "turn_id": turn["turn_id"], "helpful": True}
    await visitor.gateway.json("POST", "/api/feedback", rating)

    await visitor.open("Lab")
    await page.get_by_label("A message").fill("Where do I live?")
    await visitor.press("Rank memories")
    await visitor.press("Crisis")
    await expect(page.locator(".transcript .help").first).to_be_visible()
    await audit("lab", "Replaced")

    cards = (await visitor.open("Memories")).locator(".memory")
    await visitor.press("Edit", cards.first)
    await visitor.press("Forget", cards.nth(1))
    visitor.expect_failure("422")
    await page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    await expect(page.locator("#memories .failed")).to_be_visible()
    await audit("memories", "Forget it")
    await audit.dialog("What Heartkeep knows about me", "York")
    await audit.dialog("Erase everything", "to confirm")
    await visitor.press("Add a memory")
    await audit("adding", "What to remember")
    await page.get_by_label("What to remember").fill("I am going to kill myself tonight")
    await visitor.press("Remember this")
    await audit("a card in a crisis", "Before you go on")
    await page.keyboard.press("Escape")
    await visitor.open("Insights")
    await audit("insights", "a hard time")

    visitor.expect_failure("ERR_FAILED")
    await page.route("**/api/config?", lambda route: route.abort())
    await visitor.open("Lab")
    await audit("a failed tab", "Try again")
    await visitor.open("Memories")
    await visitor.press("Erase everything")
    await page.get_by_label("to confirm").fill("erase")
    await visitor.press("Erase for good")
    await audit("erased", "Everything is erased")


async def test_signing_in_and_picking_a_character_have_no_barrier(stranger):
    page, audit = stranger.page, Audit(stranger)
    await stranger.gateway.json("PUT", "/api/characters/wren", {"name": "Wren", "memory": "own"})
    await page.goto(stranger.gateway.url)
    await page.get_by_label("User token or").fill("a guess")
    await stranger.press("Sign in", page.get_by_role("dialog"))
    await audit("signing in", "neither the operator's key")
    await page.get_by_label("User token or").fill(stranger.gateway.backend.settings.api_key.get_secret_value())
    await stranger.press("Sign in", page.get_by_role("dialog"))
    await audit("with characters", "Talking to")
    assert audit.found == []
