"""The page in real Chromium. The browser and each server start once a module."""

import asyncio
import json
from datetime import timedelta

import pytest
from playwright.async_api import expect

from heartkeep.contracts.base import MAX_MESSAGE_CHARACTERS, utc_now
from tests.support.exports import CHATGPT, zipped
from tests.support.scripted_llm import Say, labelling
from tests.support.serving import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
TABS = ["Chat", "Insights", "Memories", "Lab"]


def key_of(visitor):
    return visitor.gateway.backend.settings.api_key.get_secret_value()


async def test_a_new_user_saves_corrects_recalls_exports_erases_and_restores(visitor):
    page, visitor.user = visitor.page, "default"
    await page.goto(visitor.gateway.url)
    await visitor.press("Use this time zone")
    reply = await visitor.say("Remember my grounding phrase: slow river, warm stone")
    await expect(reply).to_contain_text("Built-in composer")
    await expect(visitor.log.locator(".notice")).to_have_count(1)
    await visitor.press("Edit", reply)
    await reply.get_by_label("Exact words").fill("quiet harbour, open sky")
    await visitor.press("Save", reply)
    await expect(reply.locator(".saved span")).to_contain_text("quiet harbour, open sky")

    tomorrow = (utc_now() + timedelta(hours=23)).isoformat()
    await page.route("**/api/chat", lambda r: r.continue_(post_data=r.request.post_data_json | {"at": tomorrow}))
    await page.reload()
    reply = await visitor.say("What was my grounding phrase?")
    await expect(reply.locator("> .words")).to_contain_text("quiet harbour, open sky")
    await reply.get_by_text("Drew on 1 memory").click()
    await expect(reply.get_by_role("listitem")).to_contain_text("quiet harbour")
    assert len((await visitor.stored("/sessions"))["items"]) == 2

    await visitor.open("Memories")
    async with page.expect_download() as download:
        await visitor.press("Download my data")
    file = await (await download.value).path()
    exported = await asyncio.to_thread(file.read_text)
    assert "quiet harbour" in exported
    assert "slow river" not in exported

    await visitor.press("Erase everything")
    await visitor.press("Erase for good")
    await visitor.sees("Type “erase” to go on")
    assert (await visitor.stored())["timezone"] == "Europe/Lisbon"
    await page.get_by_label("to confirm").fill("erase")
    await visitor.press("Erase for good")
    await visitor.sees("Removed 2 messages")
    assert "quiet harbour" not in await page.content()
    assert (await visitor.gateway.get("/api/users/default")).status_code == 404

    await visitor.press("Start again")
    await visitor.open("Memories")
    await visitor.sees("Nothing yet")
    await page.locator("[type=file]").set_input_files(file)
    await visitor.sees("Imported")
    await visitor.sees("quiet harbour, open sky")
    await expect(page.get_by_label("Time zone")).to_have_value("Europe/Lisbon")


async def test_a_file_that_names_no_user_goes_to_the_one_on_the_page(visitor):
    record = {"session_id": "s", "timestamp": "2026-03-01T19:00:00Z", "summary": "A calm week by the sea"}
    await visitor.arrive()
    tab = await visitor.open("Memories")
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(record).encode()}
    await tab.locator("[type=file]").set_input_files(file)
    await visitor.sees(f"for “{visitor.user}”")
    assert [card["text"] for card in (await visitor.stored("/memories"))["items"]] == [record["summary"]]


async def test_a_chatgpt_zip_is_imported_with_what_was_left_out(visitor):
    await visitor.arrive()
    tab = await visitor.open("Memories")
    file = {"name": "export.zip", "mimeType": "application/zip", "buffer": zipped({"conversations.json": CHATGPT})}
    await tab.locator("[type=file]").set_input_files(file)
    await visitor.sees(f"from 2 conversations for “{visitor.user}”. Left out 5 ")
    await visitor.sees("My dog is called Pemba")


async def test_markup_stays_text_everywhere(visitor):
    await visitor.arrive()
    await visitor.say(f"Remember my grounding phrase: {MARKUP}")
    reply = await visitor.say("What is my grounding phrase?")
    await expect(reply.locator("> .words")).to_contain_text(MARKUP)
    await expect(visitor.log.locator(".saved").first).to_contain_text(MARKUP)
    await expect(visitor.page.locator("main img, main b, #announcer b")).to_have_count(0)
    await visitor.page.reload()
    await expect(visitor.log.locator(".said").first).to_contain_text(MARKUP)
    await expect(await visitor.open("Memories")).to_contain_text(MARKUP)
    lab = await visitor.open("Lab")
    await lab.get_by_label("A message").fill("my grounding phrase")
    await visitor.press("Rank memories")
    await expect(lab.locator(".scores")).to_contain_text(MARKUP)
    await expect(visitor.page.locator("main img, main b")).to_have_count(0)


async def test_thumbs_last_and_undo_and_private_leave_nothing(visitor):
    await visitor.arrive()
    await visitor.press("This helped", await visitor.say("Work wore me out today"))
    await expect(visitor.button("This helped")).to_have_attribute("aria-pressed", "true")
    await visitor.press("Undo", await visitor.say("My sister is called Marisol"))
    await visitor.sees("Forgotten.")
    await visitor.page.get_by_role("switch", name="Private").check()
    reply = await visitor.say("My brother is called Anselm")
    await expect(reply.get_by_role("button")).to_have_count(0)

    exported = json.dumps(await visitor.stored("/export"))
    assert ["wore me out" in exported, "Marisol" in exported, "Anselm" in exported] == [True, False, False]
    await visitor.page.reload()
    await expect(visitor.button("This helped")).to_have_attribute("aria-pressed", "true")
    await visitor.press("New conversation")
    await expect(visitor.log.locator(".said")).to_have_count(0)


async def test_crisis_lines_are_links_even_after_a_reload_or_a_refusal(visitor):
    await visitor.arrive()
    await visitor.open("Memories")
    await visitor.page.get_by_label("Which country").select_option(label="United Kingdom")
    await visitor.press("Save settings")
    await visitor.sees("Settings saved")
    await visitor.open("Chat")
    reply = await visitor.say("I want to end my life tonight")
    await expect(reply.get_by_role("link", name="116 123")).to_have_attribute("href", "tel:116123")
    await visitor.page.reload()
    await expect(visitor.log.get_by_role("link", name="116 123")).to_have_attribute("href", "tel:116123")

    visitor.expect_failure("413")
    too_long = "I am going to kill myself. ".ljust(MAX_MESSAGE_CHARACTERS + 1, "a")
    await visitor.send(too_long)
    refusal = visitor.log.locator(".refusal")
    await expect(refusal.get_by_role("alert")).to_contain_text("20,000")
    await expect(refusal.locator(".reply")).to_be_visible()
    await expect(visitor.lines.get_by_role("link").first).to_be_visible()
    await expect(visitor.box).to_have_value(too_long)


async def test_a_memory_that_shows_a_crisis_is_answered_on_the_page(visitor):
    await visitor.arrive()
    await visitor.open("Memories")
    await visitor.press("Add a memory")
    await visitor.page.get_by_role("dialog").get_by_role("textbox").first.fill("I am going to kill myself tonight")
    await visitor.page.get_by_role("dialog").locator("button.primary").click()
    answer = visitor.page.get_by_role("dialog", name="Before you go on")
    await expect(answer.get_by_role("group", name="Crisis lines").get_by_role("link").first).to_be_visible()
    await answer.get_by_role("link", name="Answer in the chat").click()
    await expect(visitor.box).to_be_visible()


async def test_memories_can_be_found_corrected_and_forgotten(visitor):
    for message in ("My dog is called Biscuit", "The bus was late again"):
        await visitor.gateway.say(message, visitor.user)
    await visitor.arrive()
    tab = await visitor.open("Memories")
    await tab.get_by_label("Search memories").fill("bus")
    await visitor.press("Search")
    await expect(tab).not_to_contain_text("Biscuit")
    await visitor.press("Forget", tab.locator(".memory").first)
    await visitor.press("Forget it")
    await visitor.sees("Forgotten.")
    await tab.get_by_label("Search memories").clear()
    await visitor.press("Edit", tab.locator(".memory", has_text="Biscuit").first)
    await tab.get_by_role("textbox", name="Memory").fill("My dog is called Pretzel")
    await visitor.press("Save")
    await expect(tab).not_to_contain_text("Biscuit")
    assert {card["text"] for card in (await visitor.stored("/memories"))["items"]} == {"My dog is called Pretzel"}

    visitor.expect_failure("422")
    await tab.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    await visitor.sees((await visitor.gateway.post("/api/import", content=b"{")).json()["detail"])


async def test_a_half_written_safety_plan_survives_a_change_of_tab(visitor):
    await visitor.arrive()
    await visitor.open("Memories")
    await visitor.page.get_by_label("People I can reach").fill("Ines\n\nTom")
    await visitor.open("Insights")
    await visitor.sees("Nothing to show yet")
    await visitor.open("Memories")
    await visitor.press("Save plan")
    await visitor.sees("Your plan is saved")
    assert (await visitor.stored("/safety-plan"))["people"] == ["Ines", "Tom"]


async def test_the_lab_changes_switches_and_runs_demos_that_insights_never_see(visitor):
    await visitor.gateway.say("I'm scared that I'll lose my job", visitor.user)
    await visitor.arrive()
    lab = await visitor.open("Lab")
    async with visitor.page.expect_response("**/api/ablation"):
        await lab.get_by_role("switch", name="Thompson sampling").uncheck()
    assert not (await visitor.gateway.json("GET", "/api/ablation", user_id=visitor.user))["thompson_sampling"]
    await visitor.press("Preview")
    await visitor.sees("check-ins are off")
    await visitor.press("Work stress")
    await expect(lab.locator(".transcript .reply").first).to_be_visible()

    insights = await visitor.open("Insights")
    for chart in ("Emotions: joy", "Valence: ", "Valence of recent messages", "Mood by day"):
        await expect(insights.get_by_role("img", name=chart)).to_be_visible()
    await expect(insights.locator(".facts div").first).to_have_text("Messages1")


async def test_every_tab_is_reached_by_keyboard_and_fits_a_small_phone(visitor):
    page = visitor.page
    await visitor.gateway.say(f"Remember my grounding phrase: {'o' * 200}", visitor.user)
    await page.set_viewport_size({"width": 320, "height": 600})
    await visitor.arrive()
    await page.keyboard.press("Tab")
    for name in TABS:
        await expect(page.get_by_role("tab", name=name, selected=True)).to_be_focused()
        await expect(page.get_by_role("tabpanel", name=name).locator(".reply, .panel").first).to_be_visible()
        scrollers = page.locator("html, #scroller, [role=tabpanel]")
        assert await scrollers.evaluate_all("all => all.filter(n => n.scrollWidth > n.clientWidth).length") == 0, name
        await page.keyboard.press("ArrowRight")


async def test_switching_user_refuses_a_bad_id(visitor):
    await visitor.arrive()
    visitor.expect_failure("422")
    await visitor.press(f"Account: {visitor.user}")
    await visitor.page.get_by_label("User id").fill("two words")
    await visitor.press("Switch user")
    await visitor.sees("user_id")
    await visitor.page.get_by_label("User id").fill("noor")
    await visitor.press("Switch user")
    await expect(visitor.button("Account: noor")).to_be_visible()


async def test_a_token_signs_its_user_in_and_hides_the_operators_panels(stranger):
    page = stranger.page
    token = (await stranger.gateway.json("POST", f"/api/users/{stranger.user}/token"))["token"]
    await page.goto(stranger.gateway.url)
    await page.get_by_label("User token or").fill("a guess")
    await stranger.press("Sign in", page.get_by_role("dialog"))
    await stranger.sees("neither the operator's key nor a valid user token")
    await page.get_by_label("User token or").fill(token)
    await stranger.press("Sign in", page.get_by_role("dialog"))
    await expect(stranger.button(f"Account: {stranger.user}")).to_be_visible()
    await stranger.say("Hello there")
    assert len((await stranger.stored("/history"))["items"]) == 1

    lab = await stranger.open("Lab")
    await stranger.press("Preview")
    await stranger.sees("None would be sent")
    await expect(lab.get_by_role("heading", name="Demos")).to_have_count(0)
    await stranger.press(f"Account: {stranger.user}")
    await stranger.press("Sign out")
    await stranger.sees("Welcome to Heartkeep")
    assert await page.evaluate("sessionStorage.length + localStorage.length") == 0


async def test_a_reply_streams_in_silence_and_is_replaced_if_the_model_fails(stranger, model):
    carry_on = asyncio.Event()
    await stranger.arrive(key_of(stranger))
    model.say(Say(["That sounds like a tiring week. ", "And then", carry_on], drop=True))
    await stranger.send("Work wore me out this week")
    await expect(stranger.log.locator(".pending")).to_contain_text("a tiring week")
    await expect(stranger.page.locator("#announcer")).not_to_contain_text("a tiring week")
    carry_on.set()
    await stranger.sees("The language model didn’t answer")
    [turn] = (await stranger.stored("/history"))["items"]
    await expect(stranger.log.locator(".reply > .words").last).to_have_text(turn["response"])
    await expect(stranger.page.locator("#announcer")).to_contain_text(turn["response"])


async def test_the_operator_signs_in_sets_the_effort_and_compares_the_shadow(stranger, model):
    page = stranger.page
    await page.goto(f"{stranger.gateway.url}/#/lab")
    await page.get_by_label("User token or").fill(key_of(stranger))
    await stranger.press("Sign in", page.get_by_role("dialog"))
    await page.get_by_label("Reasoning effort").select_option("low")
    await stranger.press("Apply")
    await stranger.sees("Saved, for every user")
    assert await stranger.gateway.json("GET", "/api/reasoning") == {"effort": "low"}

    async def assessed():
        return (await stranger.gateway.json("GET", "/api/state", user_id="default"))["shadow"]

    labelling(model, urgency=0.37)
    async with page.expect_response("**/api/config"):
        await page.get_by_role("switch", name="Shadow assessment").check()
    await stranger.gateway.say("The meeting ran long", "default")
    await eventually(assessed)
    await page.reload()
    await expect(page.get_by_role("row", name="Urgency").get_by_role("cell").last).to_have_text("37%")


async def test_the_api_reference_renders(visitor):
    await visitor.page.goto(f"{visitor.gateway.url}/docs")
    await expect(visitor.page.get_by_text("/api/chat", exact=True)).to_be_visible()


async def test_a_line_of_the_briefing_is_corrected_and_forgotten(visitor):
    await visitor.gateway.say("My sister Odile is a vet", user=visitor.user)
    await visitor.arrive()
    await visitor.open("Memories")
    await visitor.press("What Heartkeep knows about me")
    known = visitor.page.get_by_role("dialog")
    await expect(known.get_by_role("heading", name="People")).to_be_visible()
    await visitor.press("Edit", known)
    await known.get_by_label("Memory").fill("My sister Odile is a baker")
    await visitor.press("Save", known)
    await expect(known.get_by_role("listitem")).to_contain_text("is a baker")
    assert "vet" not in (await visitor.stored("/briefing"))["text"]
    await visitor.press("Forget", known)
    await visitor.press("Forget it", known)
    await expect(known).to_contain_text("Nothing yet.")
    await visitor.page.reload()
    await expect(visitor.button("What Heartkeep knows about me")).to_be_visible()
    assert "Odile" not in await visitor.page.content()


async def test_with_no_model_it_says_how_to_turn_one_on(visitor):
    await visitor.arrive()
    await visitor.sees("make run MODEL=local")


async def test_it_says_why_the_local_model_is_not_answering_until_it_is(visitor):
    local = {"state": "downloading", "progress": 0.42, "detail": "Downloading a file."}
    await visitor.page.route(
        "**/api/status", lambda route: route.fulfill(json={"generator": "local", "local_model": local})
    )
    await visitor.arrive()
    await visitor.sees("Downloading a file. 42%")
    local.update(state="failed", detail="The disk is full.")
    await visitor.sees("The disk is full.")
    local.update(state="ready")
    await expect(visitor.page.locator("#model-state")).to_be_hidden()
