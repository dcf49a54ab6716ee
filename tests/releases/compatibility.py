"""What a program written against one surface would find broken in another. Additions break nothing."""

from tests.releases.schemas import Schemas
from tests.releases.values import losses

POSITIONAL = ("positional_only", "positional_or_keyword")
NAMED = ("positional_or_keyword", "keyword_only")
VARIADIC = ("var_positional", "var_keyword")


def breaks(old, new):
    """One line for each, naming its place."""
    return [
        *_routes(old["openapi"], new["openapi"]),
        *_each(old["untyped"], new["untyped"], "answer", Schemas({}, {}).given),
        *_gone(old["unlisted"], new["unlisted"], "route"),
        *_each(old["metrics"], new["metrics"], "metric", _metric),
        *_each(old["streams"], new["streams"], "stream", _stream),
        *_each(old["commands"], new["commands"], "command", _command),
        *_gone(old["make"], new["make"], "make"),
        *Schemas(old["settings"], new["settings"]).taken(old["settings"], new["settings"], "settings"),
        *_Python(Schemas(old["python"], new["python"])).names(old["python"]["names"], new["python"]["names"]),
    ]


def _gone(old, new, place):
    return [f"{place} {name}: is gone" for name in old if name not in new]


def _each(old, new, place, compare):
    yield from _gone(old, new, place)
    for name in old:
        if name in new:
            yield from compare(old[name], new[name], f"{place} {name}")


def _routes(old_document, new_document):
    schemas = Schemas(old_document, new_document)

    def route(old, new, place):
        yield from schemas.taken(_parameters(old), _parameters(new), f"{place} parameters")
        before, now = old.get("requestBody", {}), new.get("requestBody", {})
        if now.get("required") and not before.get("required"):
            yield f"{place} body: is now required"
        yield from _each(_content(before), _content(now), f"{place} body", schemas.taken)
        yield from _each(_responses(old), _responses(new), place, schemas.given)

    return _each(_operations(old_document), _operations(new_document), "route", route)


def _operations(document):
    paths = document["paths"].items()
    return {f"{method.upper()} {path}": operation for path, methods in paths for method, operation in methods.items()}


def _parameters(operation):
    named = {f"{one['in']}.{one['name']}": one for one in operation.get("parameters", [])}
    required = [name for name, one in named.items() if one.get("required")]
    return {"properties": {name: one["schema"] for name, one in named.items()}, "required": required}


def _content(body):
    return {media_type: content.get("schema", {}) for media_type, content in body.get("content", {}).items()}


def _responses(operation):
    responses = operation["responses"].items()
    return {f"{status} {kind}": schema for status, body in responses for kind, schema in _content(body).items()}


def _metric(old, new, place):
    return losses(old["type"], new["type"], f"{place} type") + _gone(old["labels"], new["labels"], f"{place} label")


def _stream(old, new, place):
    return _each(old, new, place, _gone)


def _command(old, new, place):
    def by_use(parameters):
        arguments = [one for one in parameters if not one["flags"]]
        flags = {flag: one for one in parameters for flag in one["flags"]}
        return flags | {f"argument {number}": one for number, one in enumerate(arguments, 1)}

    def parameter(before, now, place):
        return Schemas(before["takes"], now["takes"]).taken(before["takes"], now["takes"], place)

    old, new = by_use(old), by_use(new)
    yield from _each(old, new, place, parameter)
    needed = [one for use, one in new.items() if use in old and old[use]["required"]]
    yield from (f"{place} {use}: is now required" for use, one in new.items() if one["required"] and one not in needed)


class _Python:
    def __init__(self, schemas):
        self._schemas = schemas

    def names(self, old, new, place="python"):
        return _each(old, new, place, self._named)

    def _named(self, old, new, place):
        if old["kind"] != new["kind"]:
            yield f"{place}: was a {old['kind']}, and is a {new['kind']}"
            return
        yield from _gone(old.get("bases", []), new.get("bases", []), f"{place} base")
        yield from self.names(old.get("members", {}), new.get("members", {}), place)
        yield from self._schemas.taken(old.get("takes", {}), new.get("takes", {}), f"{place} takes")
        yield from self._schemas.given(old.get("gives", {}), new.get("gives", {}), f"{place} gives")
        yield from self._signature(old.get("parameters", []), new.get("parameters", []), place)

    def _signature(self, old, new, place):
        matched = []
        for position, before in enumerate(old):
            at = f"{place}({before['name']})"
            if (now := _counterpart(before, position, new)) is None:
                yield f"{at}: can no longer be passed as it was"
                continue
            matched.append(now)
            if "default" in before:
                yield from losses(before["default"], now.get("default", "nothing"), f"{at} default")
            yield from self._schemas.taken(before["takes"], now["takes"], at)
        for now in new:
            if now not in matched and "default" not in now and now["kind"] not in VARIADIC:
                yield f"{place}({now['name']}): is now required"


def _counterpart(old, position, parameters):
    """The parameter that receives what `old` did, in every way that it could be passed."""
    for index, new in enumerate(parameters):
        by_position = old["kind"] not in POSITIONAL or (new["kind"] in POSITIONAL and index == position)
        by_name = old["kind"] not in NAMED or (new["kind"] in NAMED and new["name"] == old["name"])
        if by_position and by_name and (old["kind"] not in VARIADIC or old["kind"] == new["kind"]):
            return new
    return None
