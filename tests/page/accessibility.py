"""axe-core's verdict on whatever a page shows at this moment."""

from axe_playwright_python.async_playwright import Axe

GRAVE = ("serious", "critical")
# WCAG 2.2's rule on the size of what is tapped is off unless asked for.
OPTIONS = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


async def barriers(page):
    """A line for each serious or critical finding, in dark and in light. The page is left in light."""
    found = []
    for scheme in ("dark", "light"):
        # Without motion, since a colour would otherwise be judged halfway through its transition.
        await page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = await Axe().run(page, options=OPTIONS)
        found += [
            f"{scheme}, {rule['id']}: {node['html'][:160]} {node['failureSummary']}"
            for rule in results.response["violations"]
            for node in rule["nodes"]
            if node["impact"] in GRAVE
        ]
    return found
