"""Whole tool calls, from the fragments in which a provider streams them."""

import uuid
from collections.abc import Iterable
from typing import Any

from heartkeep.contracts.passthrough import Invocation, ToolCall


def assembled(fragments: Iterable[Any]) -> list[ToolCall]:
    """Some providers give every call the index 0, so a new id also begins one."""
    calls: list[list[Any]] = []
    at_index: dict[int, list[Any]] = {}
    for fragment in fragments:
        begun = at_index.get(fragment.index)
        if begun is None or (fragment.id and fragment.function.name and fragment.id != begun[0].id):
            begun = at_index[fragment.index] = []
            calls.append(begun)
        begun.append(fragment)
    return [_joined(parts) for parts in calls]


def _joined(parts: list[Any]) -> ToolCall:
    name = next(filter(None, (part.function.name for part in parts)), "")
    arguments = "".join(part.function.arguments or "" for part in parts)
    call_id = parts[0].id or f"call_{uuid.uuid4().hex}"
    return ToolCall(id=call_id, function=Invocation(name=name, arguments=arguments or "{}"))
