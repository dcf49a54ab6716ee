"""Writes what the package takes from the Python one: the OpenAPI document and the shipped characters."""

import json
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import Mock

from pydantic import BaseModel

from heartkeep.affect.character import SHIPPED, load_character
from heartkeep.contracts.base import Contract, JsonObject
from heartkeep.runtime.settings import Settings
from heartkeep_gateway.app import gateway_app

GENERATED = Path(__file__).parent / "src" / "generated"


def openapi_document() -> JsonObject:
    """The gateway's, except that an answer's field with a default is required, as it is always sent."""
    for model in _with_subclasses(Contract):
        model.model_config["json_schema_serialization_defaults_required"] = True
    # Routes are only described here, so no service is ever called.
    return gateway_app(Mock(settings=Settings.model_construct())).openapi()


def shipped_characters() -> JsonObject:
    return {name: load_character(name).model_dump(mode="json", exclude_unset=True) for name in SHIPPED}


def _with_subclasses(model: type[BaseModel]) -> Iterator[type[BaseModel]]:
    yield model
    for subclass in model.__subclasses__():
        yield from _with_subclasses(subclass)


if __name__ == "__main__":
    GENERATED.mkdir(exist_ok=True)
    (GENERATED / "openapi.json").write_text(json.dumps(openapi_document()))
    (GENERATED / "characters.ts").write_text(f"export const SHIPPED = {json.dumps(shipped_characters())};\n")
