"""A protocol's methods, with the models that carry their arguments and results."""

import inspect
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, create_model

from heartkeep.contracts.base import Contract

SECRET_HEADER = "X-Heartkeep-Secret"


@dataclass(frozen=True)
class Method:
    name: str
    arguments: type[Contract]
    result: TypeAdapter[Any]
    streams: bool
    """It yields many results, which travel as JSON Lines."""

    @property
    def path(self) -> str:
        return f"/rpc/{self.name}"


@cache
def methods_of(protocol: type) -> list[Method]:
    """A property stands for a further protocol, whose methods are named as in `turns.commit`."""
    functions = inspect.getmembers(protocol, inspect.isfunction)
    parts = inspect.getmembers(protocol, lambda member: isinstance(member, property))
    return [
        *(_describe(name, function) for name, function in functions if not name.startswith("_")),
        *(
            replace(method, name=f"{name}.{method.name}")
            for name, part in parts
            for method in methods_of(get_type_hints(part.fget)["return"])
        ),
    ]


def _describe(name: str, function: Any) -> Method:
    hints = get_type_hints(function, include_extras=True)
    returned = hints.pop("return")
    parameters = inspect.signature(function).parameters
    fields: dict[str, Any] = {
        field: (hint, ... if parameters[field].default is inspect.Parameter.empty else parameters[field].default)
        for field, hint in hints.items()
    }
    streams = get_origin(returned) is AsyncIterator
    result = TypeAdapter(get_args(returned)[0] if streams else returned)
    return Method(name, create_model(name, __base__=Contract, **fields), result, streams)
