from deploy.stack.compose import CHECKOUT
from tests.releases.checkout import Checkout
from tests.releases.compatibility import breaks
from tests.releases.recordings import VERSIONS, recorded
from tests.releases.surface import surface_of


def test_a_program_written_against_any_release_still_works(tmp_path, redis_url):
    today = surface_of(Checkout(CHECKOUT, tmp_path), tmp_path / "data", redis_url)
    found = [f"{version}: {line}" for version in VERSIONS for line in breaks(recorded(version, "surface"), today)]
    assert not found, "\n".join(found)
