import pytest

from tests.page.accessibility import barriers

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_barrier_that_shows_only_in_the_dark_is_found(browser):
    style = "html { background: white } @media (prefers-color-scheme: dark) { p { color: #eee } }"
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.set_content(f"<html lang=en><title>A page</title><style>{style}</style><p>Faint words</p>")
        assert [line.split(":")[0] for line in await barriers(page)] == ["dark, color-contrast"]


async def test_a_new_users_page_has_no_barrier(visitor):
    await visitor.arrive()
    assert await barriers(visitor.page) == []
