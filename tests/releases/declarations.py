"""Prints the commands, settings and exported Python names of the Heartkeep that it can import.

It runs on any release's packages, so it imports nothing from the tests and no internal module by name.
"""

import inspect
import json
import pkgutil
import sys
import typing
from collections.abc import Callable
from pathlib import Path

import typer
from pydantic import BaseModel, PydanticUserError, TypeAdapter
from pydantic_core import to_jsonable_python
from pydantic_settings import BaseSettings

import heartkeep
import heartkeep.affect

PROTOCOLS = ("__enter__", "__exit__", "__aenter__", "__aexit__")
TAKEN, GIVEN = "validation", "serialization"


def commands(command, name):
    found = {name: [_parameter(parameter) for parameter in command.params]}
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}")
    return found


def _parameter(parameter):
    is_option = parameter.param_type_name == "option"
    limits = {"minimum": parameter.min, "maximum": parameter.max}
    schema = TypeAdapter(parameter.type_descriptor.annotation).json_schema() | {"default": parameter.default}
    return {
        "name": parameter.name,
        "flags": [*parameter.opts, *parameter.secondary_opts] if is_option else [],
        "required": parameter.required,
        "takes": schema | {key: limit for key, limit in limits.items() if limit is not None},
    }


def settings():
    (model,) = (kind for kind in BaseSettings.__subclasses__() if kind.__module__.startswith("heartkeep"))
    schema = model.model_json_schema()
    prefix = model.model_config["env_prefix"]
    schema["properties"] = {f"{prefix}{name}".upper(): field for name, field in schema["properties"].items()}
    return schema


class PythonNames:
    """Types are described by JSON Schema, since a type may move or be renamed so long as it keeps its fields."""

    def __init__(self):
        self._wanted = []

    def describe(self, *modules):
        names = {
            f"{module.__name__}.{name}": self._any(getattr(module, name))
            for module in modules
            for name in module.__all__
        }
        adapters = [(index, mode, adapter) for index, (adapter, mode, _) in enumerate(self._wanted)]
        schemas, definitions = TypeAdapter.json_schemas(adapters, by_alias=False)
        for index, (_, mode, schema) in enumerate(self._wanted):
            schema.update(schemas[index, mode])
        return {"names": names, **definitions}

    def _schema(self, kind, mode):
        """Empty until `describe` fills it in, so that all the schemas share their definitions."""
        schema = {}
        if kind in (inspect.Parameter.empty, typing.Self):
            return schema
        if typing.get_origin(kind) in (Callable, typing.Unpack):
            return {"type": "a function" if typing.get_origin(kind) is Callable else "keywords"}
        try:
            adapter = TypeAdapter(kind)
        except PydanticUserError:
            return {"type": getattr(kind, "__name__", "an object")}
        self._wanted.append((adapter, mode, schema))
        return schema

    def _any(self, thing):
        if inspect.isclass(thing):
            return self._class(thing)
        return self._function(thing) if callable(thing) else {"kind": "value"}

    def _class(self, kind):
        own = [base for base in kind.__mro__ if base.__module__.startswith("heartkeep")]
        names = {
            name for base in own for name in vars(base) if not name.startswith(("_", "model_")) or name in PROTOCOLS
        }
        described = {
            "kind": "class",
            "bases": [base.__name__ for base in kind.__mro__ if base not in own],
            "members": {name: self._any(getattr(kind, name)) for name in sorted(names)},
        }
        if issubclass(kind, BaseModel):
            return described | {"takes": self._schema(kind, TAKEN), "gives": self._schema(kind, GIVEN)}
        if issubclass(kind, Exception):
            described["members"] |= {name: {"kind": "value"} for name in vars(kind("a cause"))}
        if inspect.isfunction(kind.__init__):
            described["members"]["__init__"] = self._function(kind.__init__)
        return described

    def _function(self, function):
        signature = inspect.signature(function)
        hints = typing.get_type_hints(function, include_extras=True)
        return {
            "kind": "coroutine function" if inspect.iscoroutinefunction(function) else "function",
            "parameters": [self._argument(parameter, hints) for parameter in signature.parameters.values()],
            "gives": self._schema(_delivered(hints.get("return", signature.empty)), GIVEN),
        }

    def _argument(self, parameter, hints):
        described = {"name": parameter.name, "kind": parameter.kind.name.lower()}
        if parameter.default is not parameter.empty:
            described["default"] = parameter.default
        return described | {"takes": self._schema(hints.get(parameter.name, parameter.empty), TAKEN)}


def _delivered(kind):
    """A client's method is declared as `Call[Result]` or `Subscription[Result]`; its caller sees only results."""
    wrapper = getattr(typing.get_origin(kind), "__name__", None)
    if wrapper == "Call":
        return typing.get_args(kind)[0]
    return list[typing.get_args(kind)[0]] if wrapper == "Subscription" else kind


def main(entry_point, checkout):
    assert Path(heartkeep.__file__).is_relative_to(checkout), f"{heartkeep.__file__} is not in {checkout}"
    module = pkgutil.resolve_name(entry_point.partition(":")[0])
    (app,) = (value for value in vars(module).values() if isinstance(value, typer.Typer))
    declared = {
        "commands": commands(typer.main.get_command(app), "heartkeep"),
        "settings": settings(),
        "python": PythonNames().describe(heartkeep, heartkeep.affect),
    }
    print(json.dumps(declared, default=to_jsonable_python))


if __name__ == "__main__":
    main(*sys.argv[1:])
