"""Whether an answer still holds all that a recorded one did."""

import math


def losses(recorded, given, place=""):
    """One line for each recorded value that is gone or different. An object may have gained fields."""
    if isinstance(recorded, dict) and isinstance(given, dict):
        gone = [f"{place}.{name}: is gone" for name in recorded if name not in given]
        kept = [name for name in recorded if name in given]
        return gone + [loss for name in kept for loss in losses(recorded[name], given[name], f"{place}.{name}")]
    if isinstance(recorded, list) and isinstance(given, list):
        if len(recorded) != len(given):
            return [f"{place}: had {len(recorded)} items, and has {len(given)}"]
        pairs = enumerate(zip(recorded, given, strict=True))
        return [loss for index, pair in pairs for loss in losses(*pair, f"{place}[{index}]")]
    return [] if _same(recorded, given) else [f"{place}: was {recorded!r}, and is {given!r}"]


def _same(recorded, given):
    if {type(recorded), type(given)} <= {int, float}:
        # A mean's last digits depend on the order in which a database sums it.
        return math.isclose(recorded, given, rel_tol=1e-9, abs_tol=1e-12)
    return type(recorded) is type(given) and recorded == given
