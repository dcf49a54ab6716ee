"""The operator's page, in a real browser."""

import logging
from datetime import timedelta

import pytest
import pytest_asyncio
from playwright.async_api import expect

from heartkeep.contracts.base import utc_now
from heartkeep.runtime.logs import LOOKS
from heartkeep.runtime.settings import Settings
from tests.gateway.test_crisis_holds import BURDEN, WISH
from tests.page.accessibility import barriers
from tests.page.conftest import module_fixture, visiting
from tests.support.gateway import running_gateway

pytestmark = pytest.mark.asyncio(loop_scope="module")

KEY = "o" * 32
MARKUP = "<img src=x onerror=alert(1)>"


@module_fixture
async def installation(browser, tmp_path_factory):
    settings = Settings(data_dir=tmp_path_factory.mktemp("operated"), api_key=KEY, rate_limit=0)
    async with running_gateway(settings) as gateway:
        yield gateway


@pytest_asyncio.fixture(loop_scope="module")
async def operator(browser, installation):
    """On an installation with no users, and with a clock that the test moves on."""
    async with visiting(browser, installation) as found:
        found.expect_failure("401")
        await found.page.clock.install()
        yield found
    for path in ("/api/users", "/api/reviews"):
        for item in (await installation.json("GET", path, limit=500))["items"]:
            await installation.json("DELETE", f"/api/users/{item['user_id']}")


async def sign_in(operator, key=KEY):
    await operator.page.goto(f"{operator.gateway.url}/operator")
    await operator.page.get_by_label("Operator’s key").fill(key)
    await operator.page.keyboard.press("Enter")


def queue(operator):
    return operator.page.locator("#reviews .review strong")


async def standing(operator):
    reviews = (await operator.gateway.json("GET", "/api/reviews"))["items"]
    return [(review["user_id"], review["status"], review["outcome"]) for review in reviews]


async def test_only_the_operators_key_opens_it(operator):
    operator.expect_failure("403")
    await operator.gateway.say(WISH)
    for wrong in ("a guess", (await operator.gateway.json("POST", "/api/users/ana/token"))["token"]):
        await sign_in(operator, wrong)
        await operator.sees("That is not the operator’s key.")
    assert await barriers(operator.page) == []
    await sign_in(operator)
    await expect(queue(operator)).to_have_text(["ana"])
    await operator.press("Sign out")
    await operator.sees("For the operator")
    await expect(queue(operator)).to_have_count(0)


async def test_a_review_is_read_and_closed_by_keyboard_and_the_look_is_logged(operator, caplog):
    gateway, page = operator.gateway, operator.page
    caplog.set_level(logging.INFO, LOOKS)
    await gateway.say(BURDEN, "cy", at=(utc_now() - timedelta(hours=3)).isoformat())
    await gateway.say(f"{MARKUP} I baked some bread", at=(utc_now() - timedelta(minutes=9)).isoformat())
    await gateway.say(WISH, at=(utc_now() - timedelta(minutes=8)).isoformat())
    await gateway.say(f"Thaddeus left. {WISH}", "ben", private=True)
    await sign_in(operator)
    await expect(queue(operator)).to_have_text(["ana", "ben", "cy"])
    await expect(page).to_have_title("(3) Heartkeep operator")
    assert (await barriers(page), [record for record in caplog.records if record.name == LOOKS]) == ([], [])

    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator(".theirs")).to_contain_text([MARKUP, WISH])
    await expect(page.locator(".in-spell .theirs")).to_contain_text([WISH])
    assert [record.fields["user_id"] for record in caplog.records if record.name == LOOKS] == ["ana"]
    assert await barriers(page) == []
    for key in ("Tab", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(queue(operator)).to_have_text(["ben", "cy"])
    await expect(operator.button("Read the review of ben")).to_be_focused()

    await page.keyboard.press("Enter")
    await operator.sees("No words are stored.")
    await operator.press("Acknowledge")
    await expect(page).to_have_title("(1) Heartkeep operator")
    await operator.press("Closed")
    await operator.sees("Closed: confirmed")
    assert await standing(operator) == [
        ("ana", "closed", "confirmed"),
        ("ben", "acknowledged", None),
        ("cy", "open", None),
    ]


async def test_on_a_phone_a_review_opens_at_the_words_that_raised_it(operator):
    for message in ("I baked some bread", "The bus was late", "It rained all day", WISH):
        await operator.gateway.say(message)
    await operator.page.set_viewport_size({"width": 360, "height": 640})
    await sign_in(operator)
    await operator.press("Read the review of ana")
    title = operator.page.get_by_role("heading", name="Review of ana")
    for shown in (operator.page.locator(".in-spell .theirs"), title, operator.button("Acknowledge")):
        await expect(shown).to_be_in_viewport(ratio=0.99)


async def test_the_rest_of_a_double_tap_decides_nothing(operator):
    await operator.gateway.say(WISH)
    await sign_in(operator)
    await operator.press("Read the review of ana")
    await operator.button("Close as confirmed").dispatch_event("click", {"detail": 2})
    await operator.press("Acknowledge")
    await operator.sees("Nothing is waiting for you.")
    assert await standing(operator) == [("ana", "acknowledged", None)]


async def test_a_review_that_grows_while_it_is_read_cannot_be_closed_unread(operator):
    operator.expect_failure("409")
    await operator.gateway.say(BURDEN)
    await sign_in(operator)
    await operator.press("Read the review of ana")
    await operator.sees(BURDEN)
    await operator.gateway.say(WISH)
    await operator.press("Close as a false alarm")
    await operator.sees("more risk has been found")
    await operator.sees(WISH)
    assert await standing(operator) == [("ana", "open", None)]
    await operator.press("Close as confirmed")
    await operator.sees("Nothing is waiting for you.")


async def test_a_new_review_appears_by_itself_and_a_lost_server_is_shown(operator):
    page = operator.page
    operator.expect_failure("ERR_FAILED")
    await operator.gateway.say(BURDEN, "cy")
    await sign_in(operator)
    await expect(page).to_have_title("(1) Heartkeep operator")
    await operator.button("Read the review of cy").focus()
    await operator.gateway.say(WISH)
    await page.clock.fast_forward(10_000)
    await expect(queue(operator)).to_have_text(["ana", "cy"])
    await expect(operator.button("Read the review of cy")).to_be_focused()
    await expect(page.locator("#announcer")).to_have_text("A review needs attention.")

    await page.route("**/api/**", lambda route: route.abort())
    await page.clock.fast_forward(10_000)
    await operator.sees("may be out of date")
    await expect(page).to_have_title("(?) Heartkeep operator")
    await page.unroute("**/api/**")
    await page.clock.fast_forward(10_000)
    await expect(page.get_by_text("may be out of date")).to_have_count(0)

    await page.route("**/api/**", lambda route: None)
    for _ in range(2):
        await page.clock.fast_forward(10_000)
    await operator.sees("Heartkeep is not answering.")
    await page.unroute_all(behavior="ignoreErrors")


async def test_a_key_that_stops_working_takes_the_words_off_the_screen(operator):
    await operator.gateway.say(WISH)
    await sign_in(operator)
    await operator.press("Read the review of ana")
    await operator.sees(WISH)
    await operator.page.evaluate("sessionStorage['heartkeep.operator'] = 'a key that was replaced'")
    await operator.page.clock.fast_forward(10_000)
    await operator.sees("For the operator")
    await expect(operator.page.get_by_text(WISH)).to_have_count(0)


async def test_users_are_searched_and_days_charted_on_a_phone(operator):
    gateway, page, long = operator.gateway, operator.page, "z" * 128
    await page.set_viewport_size({"width": 360, "height": 700})
    for number in range(50):
        await gateway.json("PATCH", f"/api/users/user{number:02}", {})
    turn = await gateway.say(WISH, long)
    await gateway.json("POST", "/api/feedback", {"user_id": long, "turn_id": turn["turn_id"], "helpful": True})
    fits = "[...document.querySelectorAll('[role=tabpanel], dialog')].every(one => one.scrollWidth <= one.clientWidth)"
    await sign_in(operator)
    await expect(queue(operator)).to_have_text([long])
    assert await page.evaluate(fits)

    users = await operator.open("Users")
    await operator.press("Show more")
    await expect(users.get_by_role("rowheader")).to_have_count(51)
    assert await page.evaluate(fits)
    await users.get_by_label("Id starts with").fill("zz")
    await expect(users.get_by_role("rowheader")).to_have_text([long])
    assert await barriers(page) == []
    await operator.press(f"Reviews of {long}")
    await operator.press(f"Read the review of {long}", page.get_by_role("dialog"))
    await operator.sees(WISH)
    assert await page.evaluate(fits)
    await operator.press("Close as a false alarm")
    await operator.sees("Closed: false alarm")
    await page.keyboard.press("Escape")

    counts = await operator.open("Counts")
    for label in ("Users: up to 1 a day", "Crisis: 1; Concern: 0", "Confirmed: 0; False: 1; Undecided: 0", "Helped: 1"):
        await expect(counts.get_by_role("img", name=label)).to_be_visible()
    assert (await barriers(page), await page.evaluate(fits)) == ([], True)
