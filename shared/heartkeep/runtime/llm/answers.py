"""Answers in JSON: how one is asked for, and how it is read."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from heartkeep.runtime.llm.failures import MalformedAnswer

Answer = TypeVar("Answer", bound=BaseModel)


def response_format(shape: type[BaseModel]) -> dict[str, Any]:
    return {"type": "json_schema", "json_schema": {"name": shape.__name__, "schema": json.loads(_schema(shape))}}


def parse_answer(text: str, shape: type[Answer]) -> Answer:
    """The first JSON object in `text`, whatever fences or chatter surround it."""
    try:
        found, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
        return shape.model_validate(found)
    except (ValueError, ValidationError, RecursionError):
        raise MalformedAnswer(f"the model's answer was not a valid {shape.__name__}") from None


@cache
def _schema(shape: type[BaseModel]) -> str:
    """As text, since litellm changes a schema in place to suit the provider."""
    return json.dumps(shape.model_json_schema())
