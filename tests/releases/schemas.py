"""What breaks for a program when a JSON Schema changes. It may be given more, and may send more, but not less."""

from dataclasses import dataclass
from functools import reduce

from tests.releases.values import losses

FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
# Whether one of these admits all that another did cannot be decided, so any change counts.
FORMS = ("pattern", "format", "multipleOf", "uniqueItems")
INSIDE = {"items": "[]", "additionalProperties": ".*", "propertyNames": " (keys)"}


@dataclass(frozen=True)
class Schemas:
    """The two documents in which references are looked up."""

    old_document: dict
    new_document: dict

    def taken(self, old, new, place):
        """For what a program sends: all that was accepted must still be, and mean the same."""
        if "default" in old:
            yield from losses(old["default"], new.get("default", "nothing"), f"{place} default")
        accepted = _alternatives(new, self.new_document)
        for before in _alternatives(old, self.old_document):
            fitting = [now for now in accepted if _admits(now, before)]
            yield from _fewest(
                (self._narrowed(before, now, place) for now in fitting), f"{place}: no longer takes {_type(before)}"
            )

    def given(self, old, new, place):
        """For what a program reads: all that may now come must be what it was told to expect."""
        if not old:
            return
        expected = _alternatives(old, self.old_document)
        for now in _alternatives(new, self.new_document):
            fitting = [before for before in expected if _admits(before, now)]
            yield from _fewest(
                (self._reshaped(before, now, place) for before in fitting), f"{place}: may now be {_type(now)}"
            )

    def _narrowed(self, old, new, place):
        yield from _tighter_limits(old, new, place)
        if _values(new) is not None and _values(old) is None:
            yield f"{place}: now takes only {_values(new)}"
        yield from _lost_values(old, new, place)
        for name in new.get("required", []):
            if name not in old.get("required", []):
                yield f"{place}.{name}: is now required"
        for key in INSIDE:
            if new.get(key) is False and old.get(key) is not False:
                yield f"{place}: now refuses what it does not know"
        yield from _within(old, new, place, self.taken)

    def _reshaped(self, old, new, place):
        yield from _lost_values(old, new, place)
        if old.get("format") not in (None, new.get("format")):
            yield f"{place}: is no longer a {old['format']}"
        for name in old.get("required", []):
            if name in new.get("properties", {}) and name not in new.get("required", []):
                yield f"{place}.{name}: is now optional"
        yield from _within(old, new, place, self.given)


def _within(old, new, place, compare):
    for name, field in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from compare(field, new["properties"][name], f"{place}.{name}")
        else:
            yield f"{place}.{name}: is gone"
    for key, step in INSIDE.items():
        before, now = old.get(key, True), new.get(key, True)
        if before is not False and now is not False and (before is not True or now is not True):
            yield from compare(_schema(before), _schema(now), place + step)
    for index, (before, now) in enumerate(zip(old.get("prefixItems", []), new.get("prefixItems", []), strict=False)):
        yield from compare(before, now, f"{place}[{index}]")


def _tighter_limits(old, new, place):
    tighter = [key for key in FLOORS if key in new and (key not in old or new[key] > old[key])]
    tighter += [key for key in CEILINGS if key in new and (key not in old or new[key] < old[key])]
    tighter += [key for key in FORMS if key in new and new[key] != old.get(key)]
    if "patternProperties" in new and set(new["patternProperties"]) != set(old.get("patternProperties", {})):
        tighter.append("patternProperties")
    return [f"{place}: {key} was {old.get(key)}, and is {new[key]}" for key in tighter]


def _lost_values(old, new, place):
    if _values(old) is None or _values(new) is None:
        return []
    return [f"{place}: {value!r} is gone" for value in _values(old) if value not in _values(new)]


def _alternatives(schema, document):
    """Schemas of one type each, with references followed."""
    rest = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf", "default")}
    if "$ref" in schema:
        return _alternatives(reduce(dict.__getitem__, schema["$ref"].split("/")[1:], document) | rest, document)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return [found for option in options for found in _alternatives(option | rest, document)]
    if isinstance(schema.get("type"), list):
        return [rest | {"type": name} for name in schema["type"]]
    if patterns := schema.get("patternProperties"):
        # Pydantic's form for a dictionary whose keys have a pattern.
        return [rest | {"additionalProperties": next(iter(patterns.values()))}]
    return [rest]


def _admits(wide, narrow):
    return _type(wide) in ("anything", _type(narrow)) or (_type(wide), _type(narrow)) == ("number", "integer")


def _fewest(attempts, otherwise):
    return min(map(list, attempts), key=len, default=[otherwise])


def _type(schema):
    return schema.get("type", "anything")


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _schema(value):
    return {} if value is True else value
