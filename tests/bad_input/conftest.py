import pytest

from tests.support.gateway import changed


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request, settings):
    """Whatever is sent, both databases must give the same answer."""
    if request.param == "sqlite":
        return settings
    return changed(settings, database_url=request.getfixturevalue("postgres_url"))
