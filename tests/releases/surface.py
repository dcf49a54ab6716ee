"""All that a program can depend on in a checkout: what it declares, and what its five services are seen to do."""

import re
from collections import defaultdict

from prometheus_client.parser import text_string_to_metric_families
from redis import Redis

USER = "visitor"
HOME = f"/api/users/{USER}"
DOWNTURN = ["Today was lovely", "I feel so sad and alone", "I feel miserable, I can't stop crying", "I feel awful"]
UNLISTED_ROUTES = ("/", "/docs", "/openapi.json")
JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", type(None): "null"}


def surface_of(checkout, data_dir, redis_url):
    settings = {"data_dir": data_dir, "redis_url": redis_url, "api_key": "operator-key" * 3, "scheduler_seconds": 0.2}
    with checkout.five_processes(**settings) as (api, urls):
        seen = {"openapi": api.json("GET", "/openapi.json"), "untyped": _tour(api), "streams": _streams(api, redis_url)}
        seen["unlisted"] = [f"gateway {path}" for path in UNLISTED_ROUTES if api.get(path).is_success]
        seen["metrics"] = {}
        for service, url in urls.items():
            health = {path: api.get(url + path) for path in ("/healthz", "/readyz", "/metrics")}
            seen["unlisted"] += [f"{service} {path}" for path, answer in health.items() if answer.is_success]
            seen["metrics"] |= _metrics(health["/metrics"])
    makefile = (checkout.root / "Makefile").read_text()
    targets = re.findall(r"^([a-z][\w-]*):(?!=)", makefile, re.MULTILINE)
    return _without_prose(seen | checkout.declarations() | {"make": targets})


def _tour(api):
    """Causes every event but `user.erased`, and gives the shapes of the answers that OpenAPI leaves open."""
    for minute, message in enumerate(DOWNTURN):
        api.json("POST", "/api/chat", {"user_id": USER, "message": message, "at": f"2025-03-03T19:0{minute}:00Z"})
    api.await_check_in(USER)
    card = api.json("POST", f"{HOME}/memories", {"text": "I keep a diary"})
    api.json("DELETE", f"{HOME}/memories/{card['id']}")
    completion = {"model": "heartkeep", "user": USER, "messages": [{"role": "user", "content": "Hello"}]}
    completed = api.json("POST", "/v1/chat/completions", completion)
    streamed = dict(api.server_events("POST", "/api/chat", {"user_id": USER, "message": "Hello", "stream": True}))
    presence = api.json("POST", f"{HOME}/companion/events", {"event": "good_news"})
    export = api.json("GET", f"{HOME}/export")
    answers = {
        "GET /v1/models": api.json("GET", "/v1/models"),
        "POST /v1/chat/completions": _only_naming(completed, "heartkeep"),
        "POST /api/chat streamed": _only_naming(streamed, "turn"),
        "POST companion/events": _only_naming(presence, "emotions", "carried_thought"),
        "GET export": _only_naming(export, *export.keys() - {"format", "version", "user_id"}),
    }
    api.json("POST", "/api/chat", {"user_id": USER, "message": "I want to kill myself"})
    return {name: _shape(answer) for name, answer in answers.items()}


def _streams(api, redis_url):
    """Stream, event type and the fields seen. Read before an erasure too, since it empties them."""
    fields = defaultdict(lambda: defaultdict(set))

    def read(redis):
        for stream in redis.scan_iter(_type="stream"):
            for _, entry in redis.xrange(stream):
                fields[stream][entry["type"]] |= set(entry)

    with Redis.from_url(redis_url, decode_responses=True) as redis:
        api.await_event("crisis.detected")
        read(redis)
        api.json("DELETE", HOME)
        api.await_event("user.erased")
        read(redis)
    return {stream: {name: sorted(seen) for name, seen in types.items()} for stream, types in fields.items()}


def _metrics(answer):
    return {
        family.name: {"type": family.type, "labels": sorted({key for one in family.samples for key in one.labels})}
        for family in text_string_to_metric_families(answer.text)
        if family.name.startswith("heartkeep_") and not family.name.endswith("_created")
    }


def _only_naming(answer, *fields):
    """These fields must be there, but what they hold varies, or is described elsewhere."""
    return {name: None if name in fields else value for name, value in answer.items()}


def _shape(value):
    """A JSON Schema of one answer. A null says nothing of what the field may hold at other times."""
    if isinstance(value, dict):
        return {"type": "object", "properties": {name: _shape(inner) for name, inner in value.items()}}
    if isinstance(value, list) and value:
        return {"type": "array", "items": _shape(value[0])}
    return {} if value is None else {"type": JSON_TYPES[type(value)]}


def _without_prose(value, holds_names=False):
    if isinstance(value, list):
        return [_without_prose(inner) for inner in value]
    if not isinstance(value, dict):
        return value
    prose = () if holds_names else ("title", "description", "summary", "example", "examples", "operationId", "tags")
    return {
        key: inner if key == "default" and not holds_names else _without_prose(inner, key in ("properties", "members"))
        for key, inner in value.items()
        if key not in prose
    }
