"""Whether this machine has room for a model."""

import os
import shutil
import sys
from pathlib import Path

import psutil

from heartkeep.problems import Misconfigured, Unavailable

SPARE_DISK = 100_000_000
MOST_WORKING_MEMORY = 1_500_000_000
SMALLER = "set HEARTKEEP_LOCAL_MODEL to a smaller file"


def size_in_words(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def require_disk(folder: Path, size: int) -> None:
    needed, free = size + SPARE_DISK, shutil.disk_usage(folder).free
    if free < needed:
        raise Misconfigured(
            f"The model needs {size_in_words(needed)} of disk, and {folder} has {size_in_words(free)} free. "
            "Make room or set HF_HOME to another folder, and start again."
        )


def require_memory(file_size: int) -> None:
    """The weights and the caches of the prompts. It is `Unavailable`, since memory may come free."""
    needed, free = file_size + min(file_size, MOST_WORKING_MEMORY), psutil.virtual_memory().available
    if free < needed:
        raise Unavailable(
            f"The model needs at least {size_in_words(needed)} of free memory, and this machine has less. "
            f"Close other programs, or {SMALLER}."
        )


def cores() -> int:
    """Those that this process may use. With a thread too many, llama.cpp nearly stops."""
    physical = psutil.cpu_count(logical=False) or 1
    return min(physical, len(os.sched_getaffinity(0))) if sys.platform == "linux" else physical
