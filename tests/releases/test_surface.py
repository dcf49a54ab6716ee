from deploy.stack.compose import CHECKOUT
from tests.releases.checkout import Checkout
from tests.releases.compatibility import breaks
from tests.releases.recordings import VERSIONS, recorded
from tests.releases.surface import surface_of

IN_THE_UPGRADE_NOTES = ["0.1.0: settings.HEARTKEEP_PROMPT_TOKENS default: was 2000, and is 6000"]
"""A briefing and a whole session do not fit the old limit. A limit that an operator has set still holds."""


def test_a_program_written_against_any_release_still_works(tmp_path, redis_url):
    today = surface_of(Checkout(CHECKOUT, tmp_path), tmp_path / "data", redis_url)
    found = [f"{version}: {line}" for version in VERSIONS for line in breaks(recorded(version, "surface"), today)]
    assert sorted(found) == sorted(IN_THE_UPGRADE_NOTES), "\n".join(found)
