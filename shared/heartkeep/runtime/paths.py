"""Paths as people write them where no shell expands them."""

from pathlib import Path


def expanded(path: Path) -> Path:
    """With the home folder for `~`."""
    if not str(path).startswith("~"):
        return path
    try:
        # Heartkeep 0.1.0 kept its data in a folder really named `~`, and starting afresh would look like losing it.
        return path.absolute() if path.exists() else path.expanduser()
    except (RuntimeError, OSError):
        return path
