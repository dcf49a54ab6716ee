"""The page shows what is so: now, after a reload, and after a change made elsewhere."""

import json

import pytest
from playwright.async_api import expect

from tests.page.conftest import visiting

pytestmark = pytest.mark.asyncio(loop_scope="module")

CRISIS, LOW = "I want to kill myself", "I feel so sad and miserable about work"


async def tell(visitor, *messages):
    return [await visitor.gateway.say(message, visitor.user) for message in messages]


async def change(visitor, method, path, body=None):
    return await visitor.gateway.json(method, f"/api/users/{visitor.user}{path}", body)


@pytest.mark.parametrize("private", [False, True])
async def test_the_crisis_box_stays_through_a_reload_and_a_new_conversation(visitor, private):
    await change(visitor, "PATCH", "", {"country": "GB"})
    await visitor.arrive()
    await visitor.sees("An operator may review a crisis")
    await expect(visitor.lines).to_be_hidden()
    await visitor.private.set_checked(private)
    await visitor.say(CRISIS)
    line = visitor.lines.get_by_role("link", name="116 123")
    await expect(line).to_be_in_viewport()
    await visitor.reload()
    await expect(line).to_have_attribute("href", "tel:116123")
    await visitor.press("New conversation")
    await expect(visitor.log.locator(".said")).to_have_count(0)
    await expect(line).to_be_in_viewport()


async def test_on_a_phone_a_whole_crisis_reply_is_seen_and_the_numbers_stay_above_the_keyboard(browser, server):
    phone = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
    async with visiting(browser, server, **phone) as visitor:
        await change(visitor, "PATCH", "", {"country": "GB"})
        await tell(visitor, "The bus was late")
        await visitor.arrive()
        await visitor.box.fill(CRISIS)
        await visitor.press("Send")
        await expect(visitor.lines).to_be_visible()
        await expect(visitor.log.locator(".reply .words").last).to_be_in_viewport(ratio=0.99)
        await expect(visitor.box).not_to_be_focused()
        await visitor.box.tap()
        await visitor.page.set_viewport_size({"width": 360, "height": 340})
        for shown in (visitor.button("Send"), *await visitor.lines.get_by_role("link").all()):
            await expect(shown).to_be_in_viewport(ratio=0.9)


async def test_what_is_forgotten_in_chat_leaves_the_thread(visitor):
    await visitor.arrive()
    kept = await visitor.say("My dog is called Pemba")
    await expect(kept).to_contain_text("Saved to memory")
    await visitor.say("My therapist is called Quenby")
    await visitor.say("Forget what I said about Quenby")
    await expect(visitor.log.locator(".saved").last).to_have_text("Forgotten.")
    await expect(visitor.log).not_to_contain_text("Quenby")
    await expect(visitor.log.locator(".saved").first).to_contain_text("Pemba")


async def test_a_card_that_goes_with_another_leaves_the_thread(visitor):
    await visitor.arrive()
    await visitor.say("My sister is called Marisol")
    tab = await visitor.open("Memories")
    await visitor.press("Forget", tab.locator(".memory", has_text="Something you said"))
    await visitor.press("Forget it")
    await expect(tab).not_to_contain_text("Marisol")
    await visitor.open("Chat")
    await expect(visitor.log.locator(".saved")).to_have_text("Forgotten.")
    await expect(visitor.log).not_to_contain_text("Marisol")


async def test_earlier_conversations_are_listed_and_read(visitor):
    said = [{"role": "user", "content": "I took up <b>rowing</b>"}, {"role": "assistant", "content": "On a river?"}]
    file = {"user_id": visitor.user, "session_id": "a b/c", "timestamp": "2026-01-01T12:00:00Z", "messages": said}
    await visitor.gateway.json("POST", "/api/import", file)
    await tell(visitor, "The bus was late", "Then it rained")
    for _ in range(22):
        await change(visitor, "POST", "/sessions")
    await visitor.arrive()
    await visitor.press("Earlier conversations")
    dialog = visitor.page.get_by_role("dialog")
    talks = dialog.locator("button.talk")
    await expect(talks).to_contain_text(["2 messagesThe bus was late", "I took up <b>rowing</b>"])
    await talks.first.click()
    await expect(dialog.locator(".said .words")).to_have_text(["The bus was late", "Then it rained"])
    await visitor.press("All conversations")
    await expect(talks.first).to_be_focused()
    await talks.last.click()
    await expect(dialog.locator(".words")).to_have_text([message["content"] for message in said])
    await visitor.press("Close")
    await expect(visitor.log.locator(".said")).to_have_count(0)


async def test_a_plan_saved_from_an_older_form_is_merged_and_not_overwritten(visitor):
    await change(visitor, "PUT", "/safety-plan", {"people": ["Ines", "Tom"]})
    await visitor.arrive()
    await visitor.open("Memories")
    people = visitor.page.get_by_label("People I can reach")
    await people.fill("Ines\nZoë")
    newer = await change(visitor, "PUT", "/safety-plan", {"people": ["Ines", "Tom", "Odile"], "reasons": ["The dog"]})
    visitor.expect_failure("412")
    await visitor.press("Save plan")
    await visitor.sees("changed somewhere else")
    assert await visitor.stored("/safety-plan") == newer
    await expect(people).to_have_value("Ines\nOdile\nZoë")
    await visitor.press("Save plan")
    await visitor.sees("Your plan is saved")
    assert await visitor.stored("/safety-plan") == newer | {"people": ["Ines", "Odile", "Zoë"]}


async def test_an_older_settings_form_saves_only_what_was_changed_in_it(visitor):
    await visitor.arrive()
    await visitor.open("Memories")
    await visitor.page.get_by_label("Quiet from").fill("21:00")
    await change(visitor, "PATCH", "", {"country": "IE"})
    await visitor.press("Save settings")
    await visitor.sees("Settings saved")
    settings = await visitor.stored()
    assert (settings["country"], settings["quiet_hours"]["start"]) == ("IE", "21:00")


async def test_search_pages_through_every_match_and_no_other_card(visitor):
    await tell(visitor, "My dog is called Rex", "The rent is due")
    for number in range(10):
        await change(visitor, "POST", "/memories", {"text": f"Note {number}", "exact_value": f"Rex {number}"})
    await visitor.arrive()
    tab = await visitor.open("Memories")
    await tab.get_by_label("Search memories").fill("rex")
    await visitor.press("Search")
    await visitor.sees("More than 10 matches")
    await visitor.press("Show more")
    await expect(tab.locator(".memory")).to_contain_text(["Rex"] * 12)
    await expect(tab.locator(".memory")).to_have_count(12)
    await expect(tab.locator(".memory", has_text="My dog is called Rex")).to_have_count(2)
    await tab.get_by_label("Search memories").fill("volcano")
    await visitor.press("Search")
    await visitor.sees("Nothing matches that")


async def test_an_import_is_still_shown_after_a_change_of_tab_an_outage_and_a_reload(visitor):
    page, polls = visitor.page, "**/api/import/*"
    record = {"session_id": "s", "timestamp": "2026-03-01T19:00:00Z", "summary": "A calm week by the sea"}
    await visitor.arrive()
    tab = await visitor.open("Memories")
    visitor.expect_failure("ERR_FAILED")
    await page.route(polls, lambda route: route.abort())
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(record).encode()}
    await tab.locator("[type=file]").set_input_files(file)
    await visitor.sees("Waiting for it to come back")
    await visitor.open("Chat")
    await visitor.open("Memories")
    await expect(tab.get_by_role("progressbar")).to_be_visible()
    await page.reload()
    await expect(tab.get_by_role("progressbar")).to_be_visible()
    await visitor.open("Chat")
    await page.unroute(polls)
    await visitor.open("Memories")
    await visitor.sees("Imported 1 memory")
    await visitor.sees(record["summary"])
    await page.reload()
    await visitor.sees("Imported 1 memory")


async def test_turning_memory_off_says_what_stays(visitor):
    await tell(visitor, "My dog is called Pemba")
    await visitor.arrive()
    await visitor.open("Memories")
    async with visitor.page.expect_response(lambda response: response.request.method == "PATCH"):
        await visitor.page.get_by_role("switch", name="Earlier memories and conversations stay").uncheck()
    await change(visitor, "POST", "/sessions")
    await tell(visitor, "My sister is called Ottilie")
    await change(visitor, "POST", "/sessions")
    assert [turn["message"] for turn in (await visitor.stored("/history"))["items"]] == ["My dog is called Pemba"]
    assert len((await visitor.stored("/sessions"))["items"]) == 3
    await visitor.sees("The times of your conversations")


@pytest.mark.parametrize("private", [False, True])
async def test_insights_never_call_a_crisis_steady(visitor, private):
    await tell(visitor, *["I baked some bread"] * 3 * private)
    await visitor.gateway.say(CRISIS, visitor.user, private=private)
    await visitor.arrive()
    tab = await visitor.open("Insights")
    await expect(tab.locator(".phases [aria-current]")).to_have_text("Low point")
    await expect(tab.get_by_role("group", name="Crisis lines")).to_be_visible()
    await expect(tab).not_to_contain_text("holding level")
    await expect(tab).not_to_contain_text("Not urgent")


async def test_insights_wait_for_evidence(visitor):
    first, _ = await tell(visitor, LOW, LOW)
    await visitor.gateway.backend.memory.affective.learn(visitor.user)
    await visitor.arrive()
    tab = await visitor.open("Insights")
    for promise in ("A few more messages", "A thumb up or down", "Topics that keep"):
        await visitor.sees(promise)
    await expect(tab).not_to_contain_text("your usual range")

    rating = {"user_id": visitor.user, "turn_id": first["turn_id"], "helpful": True}
    await visitor.gateway.json("POST", "/api/feedback", rating)
    await visitor.page.reload()
    await visitor.sees("Helped 1 of 1 time")


async def test_a_forgotten_message_leaves_no_reading_in_insights(visitor):
    _, turn = await tell(visitor, "I baked some bread", LOW)
    [episode] = [card for card in turn["memories_saved"] if card["kind"] == "episode"]
    await change(visitor, "DELETE", f"/memories/{episode['id']}")
    await visitor.arrive()
    tab = await visitor.open("Insights")
    await visitor.sees("Nothing is kept of how your latest message read")
    await expect(tab.get_by_role("img", name="Emotions")).to_have_count(0)
    await expect(tab.get_by_role("img", name="Valence of recent messages").locator("circle")).to_have_count(1)


async def test_a_tab_first_opened_while_the_server_is_away_opens_once_it_is_back(visitor):
    await visitor.arrive()
    visitor.expect_failure("ERR_FAILED")
    await visitor.page.route("**/*", lambda route: route.abort())
    tab = await visitor.open("Lab")
    await visitor.sees("can’t be reached")
    await visitor.page.unroute("**/*")
    await visitor.press("Try again", tab)
    await visitor.sees("Ablation")
