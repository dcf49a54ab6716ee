from tests.releases.recordings import old_store

__all__ = ["old_store"]
