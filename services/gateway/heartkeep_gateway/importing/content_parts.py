"""The words of a message whose `content` is a list of parts, as chat APIs write it."""

from typing import Any

from heartkeep_gateway.importing.field_names import spelling
from heartkeep_gateway.importing.json_values import ARRAYS


def text_of_parts(content: object) -> object:
    if not isinstance(content, ARRAYS):
        return content
    texts = []
    for number, part in enumerate(content):
        try:
            texts.append(_text_of(part))
        except ValueError as error:
            raise ValueError(f"part {number}: {error}") from None
    return "\n".join(text for text in texts if text is not None)


def _text_of(part: object) -> str | None:
    """None for a part that holds no words, such as an image or a tool's result."""
    if isinstance(part, str):
        return part
    if not isinstance(part, dict):
        raise ValueError("must be a text or an object")
    given = {spelling(key): value for key, value in part.items() if value is not None}
    if "text" in given:
        return _words(given["text"])
    kind = given.pop("type", None)
    if kind is not None and not str(kind).lower().endswith("text"):
        return None
    if "content" in given:
        return _words(given["content"])
    # With no `type`, some APIs name the kind by the key: {"image": {...}}.
    if not given or (kind is None and all(isinstance(value, dict) for value in given.values())):
        return None
    raise ValueError("has no `text`; put its words there, or give it a `type` such as image")


def _words(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("value")
    if type(value) not in (str, int, float):
        raise ValueError('its `text` must be a text, or {"value": a text}')
    return str(value)
