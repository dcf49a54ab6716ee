"""Someone using the page, who notes whatever goes wrong in the browser."""

import json

from playwright.async_api import expect

PATIENCE_MS = 30_000


class Visitor:
    def __init__(self, page, gateway, user):
        self.page, self.gateway, self.user = page, gateway, user
        self.faults = []
        self._expected = []
        self.box = page.get_by_label("Your message")
        self.log = page.get_by_role("log")
        self.private = page.get_by_role("switch", name="Private")
        self.lines = page.locator("#lines")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("request", self._requested)

    def expect_failure(self, cause):
        """Chromium logs every refused request as an error, even one that the page handles."""
        self._expected.append(cause)

    def _heard(self, message):
        expected = "Failed to load" in message.text and any(cause in message.text for cause in self._expected)
        if message.type == "error" and not expected:
            self.faults.append(f"{message.text} {message.location['url']}")

    def _requested(self, request):
        if not request.url.removeprefix("blob:").startswith((f"{self.gateway.url}/", "data:")):
            self.faults.append(f"asked for {request.url}")

    async def arrive(self, credential=None):
        who = json.dumps({"user": self.user, "credential": credential})
        await self.page.add_init_script(f"sessionStorage['heartkeep.identity'] ??= {json.dumps(who)}")
        await self.page.goto(self.gateway.url)
        await expect(self.log.locator(".reply").first).to_be_visible()

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    async def press(self, name, within=None):
        await self.button(name, within).click()

    async def sees(self, text):
        await expect(self.page.locator("main, dialog").get_by_text(text).filter(visible=True).first).to_be_visible()

    async def open(self, tab):
        await self.page.get_by_role("tab", name=tab).click()
        return self.page.get_by_role("tabpanel", name=tab)

    async def send(self, message):
        await self.box.fill(message)
        await self.box.press("Enter")

    async def say(self, message):
        """Gives the finished reply."""
        await self.send(message)
        await expect(self.log.locator(".pending")).to_have_count(0)
        return self.log.locator(".reply").last

    async def reload(self):
        await self.page.reload()
        await expect(self.log.locator(".reply").first).to_be_visible()

    async def in_storage(self):
        return await self.page.evaluate("JSON.stringify([sessionStorage, localStorage, document.cookie])")

    async def stored(self, path=""):
        return await self.gateway.json("GET", f"/api/users/{self.user}{path}")
