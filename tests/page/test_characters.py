"""Picking a character. They are stored for a whole server, so these tests have one of their own."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="module")

SECRET = "My sister Odalys lives in Tromsø"
OPEN = "My brother Fenwick works as a glazier"
MARKUP = "<img src=x onerror=alert(1)>" + "o" * 150


@pytest_asyncio.fixture(loop_scope="module")
async def cast(visitor):
    for name, memory in (("pip", "shared"), ("wren", "own")):
        await visitor.gateway.json("PUT", f"/api/characters/{name}", {"name": name.title(), "memory": memory})
    yield
    for character in (await visitor.gateway.json("GET", "/api/characters"))["items"]:
        await visitor.gateway.delete(f"/api/characters/{character['id']}")


def picker(visitor):
    return visitor.page.get_by_role("combobox", name="Talking to")


async def talks_to(visitor, name):
    await expect(visitor.page.locator("#companion")).to_have_text(name)
    await expect(visitor.log.locator(".reply").first).to_be_visible()


async def pick(visitor, name):
    await picker(visitor).select_option(label=name)
    await talks_to(visitor, "Heartkeep" if name == "Default companion" else name)


async def kept(visitor):
    return {card["text"]: card.get("character") for card in (await visitor.stored("/memories"))["items"]}


async def test_with_no_characters_there_is_no_picker(visitor):
    await visitor.arrive()
    await expect(picker(visitor)).to_have_count(0)


async def test_each_character_has_its_conversation_and_a_reload_keeps_the_choice(visitor, cast):
    await visitor.arrive()
    await visitor.say(OPEN)
    await pick(visitor, "Wren")
    await visitor.sees("Wren keeps a separate memory")
    await expect(visitor.log).not_to_contain_text("Fenwick")
    await visitor.say(SECRET)
    await visitor.page.reload()
    await talks_to(visitor, "Wren")
    await expect(picker(visitor)).to_have_value("wren")
    await expect(visitor.log.locator(".said")).to_have_text([f"You: {SECRET}"])
    await visitor.press("New conversation")
    await expect(visitor.log.locator(".said")).to_have_count(0)

    await pick(visitor, "Pip")
    await expect(visitor.log.locator(".said")).to_have_text([f"You: {OPEN}"])
    await visitor.say("Hello again")
    assert (await visitor.gateway.json("GET", "/api/state", user_id=visitor.user))["presence"]["character"] == "Pip"
    await pick(visitor, "Default companion")
    assert (await kept(visitor)).items() >= {SECRET: "wren", OPEN: None}.items()


async def test_the_other_tabs_follow_the_character(visitor, cast):
    await visitor.gateway.say(OPEN, visitor.user)
    await visitor.arrive()
    await pick(visitor, "Wren")
    await visitor.open("Insights")
    await visitor.sees("Nothing to show yet")

    tab = await visitor.open("Memories")
    await visitor.press("Add a memory")
    await visitor.page.get_by_label("What to remember").fill(SECRET)
    await visitor.press("Remember this")
    cards = tab.locator("li.memory")
    await expect(cards.filter(has_text="Only with Wren")).to_contain_text([SECRET])
    await expect(cards.filter(has_text="Fenwick").first).not_to_contain_text("Only with")

    await visitor.press("What Heartkeep knows about me")
    await expect(visitor.page.get_by_role("dialog")).to_contain_text("Odalys")
    await expect(visitor.page.get_by_role("dialog")).not_to_contain_text("Fenwick")
    await visitor.press("Close")
    await tab.get_by_label("Search memories").fill("Odalys")
    await visitor.press("Search")
    await expect(cards).to_have_count(1)
    await visitor.press("Edit", cards)
    await cards.get_by_label("Memory").fill("My sister Odalys lives in Bergen")
    await visitor.press("Save", cards)
    await expect(cards.filter(has_text="Bergen")).to_contain_text("Only with Wren")


async def test_a_user_can_start_with_a_character(visitor, cast):
    await visitor.arrive()
    await pick(visitor, "Wren")
    await visitor.press(f"Account: {visitor.user}")
    visitor.user += "-again"
    await visitor.page.get_by_label("User id").fill(visitor.user)
    await visitor.press("Switch user")
    await expect(visitor.button(f"Account: {visitor.user}")).to_be_visible()
    await talks_to(visitor, "Wren")
    await visitor.open("Memories")
    await visitor.sees("Nothing yet")


async def test_a_character_deleted_before_a_reload_gives_way_to_the_default(visitor, cast):
    await visitor.arrive()
    await pick(visitor, "Pip")
    await visitor.say(OPEN)
    await visitor.gateway.delete("/api/characters/pip")
    await visitor.page.reload()
    await visitor.sees("Pip is no longer here")
    await talks_to(visitor, "Heartkeep")
    await expect(picker(visitor).get_by_role("option")).to_have_text(["Default companion", "Wren"])
    await visitor.page.reload()
    await talks_to(visitor, "Heartkeep")
    await expect(visitor.log).not_to_contain_text("no longer here")


async def test_a_message_to_a_deleted_character_goes_to_no_other_and_still_gets_its_crisis_lines(visitor, cast):
    await visitor.gateway.say(OPEN, visitor.user)
    await visitor.arrive()
    await pick(visitor, "Wren")
    await visitor.gateway.delete("/api/characters/wren")
    visitor.expect_failure("404")
    await visitor.send("I want to kill myself")
    await expect(visitor.log.locator(".said")).to_have_text([f"You: {OPEN}"])
    await expect(visitor.log.get_by_role("alert")).to_contain_text("Wren is no longer here")
    await expect(visitor.page.get_by_role("group", name="Crisis lines")).to_be_visible()
    await expect(visitor.box).to_have_value("I want to kill myself")
    await expect(picker(visitor)).to_have_value("")
    assert set(await kept(visitor)) == {OPEN}


async def test_another_tab_explains_a_deleted_character(visitor, cast):
    await visitor.arrive()
    await pick(visitor, "Wren")
    await visitor.say(SECRET)
    await visitor.gateway.delete("/api/characters/wren")
    visitor.expect_failure("404")
    tab = await visitor.open("Insights")
    await expect(tab.get_by_role("alert")).to_contain_text("Wren is no longer here")
    await visitor.press("Try again", tab)
    await visitor.sees("Nothing to show yet")
    await visitor.open("Memories")
    await visitor.sees("Only with wren")


async def test_the_picker_works_by_keyboard_on_a_small_phone_whatever_the_name(visitor, cast):
    page = visitor.page
    await visitor.gateway.json("PUT", "/api/characters/zed", {"name": MARKUP, "memory": "own"})
    await page.set_viewport_size({"width": 320, "height": 600})
    await visitor.arrive()
    for _ in range(5):
        await page.keyboard.press("Tab")
    await expect(picker(visitor)).to_be_focused()
    for _ in range(3):
        await page.keyboard.press("ArrowDown")
    await talks_to(visitor, MARKUP)
    await expect(picker(visitor)).to_be_focused()
    await expect(page.locator("main img")).to_have_count(0)
    await expect(visitor.box).to_be_in_viewport()
    scrollers = page.locator("html, #scroller, [role=tabpanel]")
    assert await scrollers.evaluate_all("all => all.filter(n => n.scrollWidth > n.clientWidth).length") == 0
