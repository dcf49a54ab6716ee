"""No message is lost, doubled or made public, whatever becomes of the connection or the tab."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.scripted_llm import Say

pytestmark = pytest.mark.asyncio(loop_scope="module")

DAY, SECRET = "It was a long day", "My brother is called Anselm"


async def lose_answer(route):
    await route.fetch()
    await route.abort()


async def messages(visitor):
    return [turn["message"] for turn in reversed((await visitor.stored("/history"))["items"])]


async def fail_to_send(visitor, message, handler=lose_answer):
    visitor.expect_failure("ERR_FAILED")
    await visitor.page.route("**/api/chat", handler, times=1)
    await visitor.send(message)
    await visitor.sees("can’t be reached")


async def settled(visitor, *said):
    await expect(visitor.log.locator(".said .words")).to_have_text(list(said))
    await expect(visitor.log.locator(".unanswered, .refusal")).to_have_count(0)


async def test_a_draft_survives_a_reload_until_it_is_sent(visitor):
    await visitor.arrive()
    await visitor.box.fill("so i was\nthinking")
    await visitor.reload()
    await expect(visitor.box).to_have_value("so i was\nthinking")
    await visitor.say(DAY)
    await visitor.reload()
    await expect(visitor.box).to_have_value("")
    assert DAY not in await visitor.in_storage()


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_reload_in_mid_send_gives_one_turn(visitor, arrived):
    held = asyncio.Event()

    async def hold(route):
        if arrived:
            await route.fetch()
        held.set()

    await visitor.arrive()
    await visitor.page.route("**/api/chat", hold, times=1)
    await visitor.send(DAY)
    await held.wait()
    async with visitor.page.expect_response("**/api/chat"):
        await visitor.page.reload()
    await settled(visitor, DAY)
    await expect(visitor.button("This helped")).to_have_count(1)
    assert await messages(visitor) == [DAY]


@pytest.mark.parametrize(
    ("typed", "said"), [("", [DAY]), (DAY, [DAY]), ("and i cant sleep", [DAY, "and i cant sleep"])]
)
async def test_after_a_lost_answer_nothing_is_stored_twice(visitor, typed, said):
    await visitor.arrive()
    await fail_to_send(visitor, DAY)
    await visitor.send(typed)
    await settled(visitor, *said)
    assert await messages(visitor) == said


async def test_waiting_messages_go_by_themselves_once_the_server_is_back(visitor):
    await visitor.arrive()
    visitor.expect_failure("ERR_FAILED")
    await visitor.page.route("**/api/**", lambda route: route.abort())
    for message in (DAY, "hello??"):
        await visitor.send(message)
        await visitor.sees("will be sent once it is back")
    await visitor.press("New conversation")
    await expect(visitor.log.get_by_role("alert")).to_have_count(2)
    await visitor.page.unroute("**/api/**")
    await settled(visitor, DAY, "hello??")
    assert await messages(visitor) == [DAY, "hello??"]


async def test_a_discarded_message_is_never_sent(visitor):
    await visitor.arrive()
    await fail_to_send(visitor, SECRET, lambda route: route.abort())
    await visitor.press("Discard")
    await visitor.reload()
    await visitor.say(DAY)
    assert await messages(visitor) == [DAY]


async def test_private_survives_a_reload_and_its_words_are_in_no_storage(visitor):
    asked = []
    await visitor.arrive()
    visitor.page.on("dialog", lambda dialog: asked.append(dialog.type) or asyncio.ensure_future(dialog.accept()))
    await visitor.box.fill(SECRET)
    await visitor.private.check()
    assert "Anselm" not in await visitor.in_storage()
    await visitor.say(SECRET)
    await expect(await visitor.say("What is my brother called?")).to_contain_text("Anselm")
    await fail_to_send(visitor, "Anselm rang again")
    await visitor.box.fill("and Anselm")
    assert "Anselm" not in await visitor.in_storage()
    await visitor.reload()
    await expect(visitor.private).to_be_checked()
    await visitor.sees("Private is on")
    assert (asked, "Anselm" in await visitor.page.content()) == (["beforeunload"], False)


async def test_a_failed_private_message_stays_private(visitor):
    await visitor.arrive()
    await visitor.private.check()
    await fail_to_send(visitor, SECRET, lambda route: route.abort())
    await visitor.private.uncheck()
    await visitor.send(DAY)
    await settled(visitor, SECRET, DAY)
    assert await messages(visitor) == [DAY]


async def test_a_refused_private_message_comes_back_with_private_on(visitor):
    async def refuse(route):
        await visitor.private.uncheck()
        await route.fulfill(status=422, json={"detail": "message: not like that"})

    await visitor.arrive()
    visitor.expect_failure("422")
    await visitor.page.route("**/api/chat", refuse)
    await visitor.private.check()
    await visitor.send(SECRET)
    await expect(visitor.box).to_have_value(SECRET)
    await expect(visitor.private).to_be_checked()
    assert "Anselm" not in await visitor.in_storage()


async def test_a_hung_server_is_given_up_on_with_the_users_own_lines(visitor):
    page, held = visitor.page, asyncio.Event()
    await visitor.gateway.json("PATCH", f"/api/users/{visitor.user}", {"country": "GB"})
    await page.clock.install()
    async with page.expect_response("**/safety?"):
        await visitor.arrive()
    await page.route("**/api/chat", lambda _: held.set(), times=1)
    await visitor.send(DAY)
    await held.wait()
    await page.clock.fast_forward("01:00")
    await expect(visitor.log.get_by_role("alert")).to_contain_text("isn’t answering")
    await expect(visitor.log.get_by_role("link", name="116 123")).to_be_visible()
    await visitor.press("Try again")
    await settled(visitor, DAY)


async def test_a_message_does_not_wait_for_an_opener_that_never_comes(visitor):
    held = asyncio.Event()
    await visitor.page.clock.install()
    await visitor.arrive()
    await visitor.page.route("**/sessions", lambda _: held.set())
    await visitor.press("New conversation")
    await held.wait()
    await visitor.send("I want to kill myself")
    await visitor.page.clock.fast_forward("00:06")
    await expect(visitor.lines).to_be_visible()


async def test_a_call_for_help_does_not_wait_for_a_slow_reply(stranger, model):
    never = asyncio.Event()
    await stranger.arrive(stranger.gateway.backend.settings.api_key.get_secret_value())
    model.say(Say(["That sounds like a tiring week. ", "And then", never]))
    await stranger.send("Work wore me out this week")
    await expect(stranger.log.locator(".pending")).to_contain_text("a tiring week")
    await stranger.send("I am going to kill myself tonight")
    await expect(stranger.lines).to_be_visible()
    never.set()


async def test_another_user_finds_no_draft_and_no_waiting_message(visitor):
    await visitor.arrive()
    await fail_to_send(visitor, SECRET, lambda route: route.abort())
    await visitor.box.fill("Anselm again")
    await visitor.press(f"Account: {visitor.user}")
    visitor.user += "-next"
    await visitor.page.get_by_label("User id").fill(visitor.user)
    await visitor.press("Switch user")
    await expect(visitor.button(f"Account: {visitor.user}")).to_be_visible()
    await expect(visitor.box).to_have_value("")
    await visitor.say(DAY)
    assert (await messages(visitor), "Anselm" in await visitor.in_storage()) == ([DAY], False)


async def sign_in(visitor, user):
    token = (await visitor.gateway.json("POST", f"/api/users/{user}/token"))["token"]
    await visitor.page.get_by_label("User token or").fill(token)
    await visitor.press("Sign in", visitor.page.get_by_role("dialog"))
    await expect(visitor.button(f"Account: {user}")).to_be_visible()
    await expect(visitor.log.locator(".reply").first).to_be_visible()


async def test_a_draft_is_hidden_until_its_writer_signs_in_again_and_goes_with_a_sign_out(stranger):
    page = stranger.page
    await page.goto(stranger.gateway.url)
    await sign_in(stranger, stranger.user)
    await stranger.box.fill(SECRET)
    await page.route(
        "**/api/characters?*", lambda route: route.fulfill(status=401, json={"detail": "expired"}), times=1
    )
    await page.reload()
    await stranger.sees("expired")
    await page.keyboard.press("Escape")
    await stranger.sees("expired")
    await expect(page.locator("#message")).to_be_hidden()
    await sign_in(stranger, stranger.user)
    await expect(stranger.box).to_have_value(SECRET)

    await stranger.press(f"Account: {stranger.user}")
    await stranger.press("Sign out")
    await stranger.sees("Welcome to Heartkeep")
    assert "Anselm" not in await stranger.in_storage()


async def test_a_copy_of_the_page_that_back_restores_shows_nothing_of_who_was_there(visitor):
    await visitor.arrive()
    await visitor.say(SECRET)
    restored = """() => {
      sessionStorage["heartkeep.identity"] = JSON.stringify({ user: "someone-else" });
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
      return document.body.textContent;
    }"""
    assert await visitor.page.evaluate(restored) == ""
    await expect(visitor.button("Account: someone-else")).to_be_visible()
