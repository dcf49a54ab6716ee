"""The comparison itself, shown a real release's surface with one thing changed."""

from functools import reduce
from operator import getitem

import pytest

from tests.releases.compatibility import breaks
from tests.releases.recordings import recorded

RELEASED = recorded("0.1.0", "surface")
GONE = object()
TEXT = {"type": "string"}
TEXT_OR_NULL = {"anyOf": [TEXT, {"type": "null"}]}

PATHS = ("openapi", "paths")
MODELS = ("openapi", "components", "schemas")
CHAT = (*MODELS, "ChatRequest")
CARD = (*MODELS, "Card")
LISTING = (*PATHS, "/api/users/{user_id}/memories", "get", "parameters")
EFFORT = (*MODELS, "ConfigChange", "properties", "effort", "anyOf", 0, "enum")
EVENTS = ("streams", "heartkeep:events")
EXPORT = ("commands", "heartkeep export")
SETTINGS = ("settings", "properties")
NAMES = ("python", "names")
CLIENT = (*NAMES, "heartkeep.Client", "members")
SEARCH = (*CLIENT, "search", "parameters")
TYPES = ("python", "$defs")


def plus(*items):
    return lambda old: [*old, *items]


def but(item):
    return lambda old: [one for one in old if one != item]


def named(name, /, **changes):
    return lambda old: [one | changes if one["name"] == name else one for one in old]


def breaks_after(path, change):
    """`change` is a new value, a function of the old one, or `GONE`."""
    surface = recorded("0.1.0", "surface")
    parent, key = reduce(getitem, path[:-1], surface), path[-1]
    if change is GONE:
        del parent[key]
    else:
        parent[key] = change(parent[key]) if callable(change) else change
    assert surface != RELEASED
    return breaks(RELEASED, surface)


BREAKS = [
    ((*PATHS, "/api/demo"), GONE, "route POST /api/demo: is gone"),
    ((*PATHS, "/api/config", "post"), GONE, "route POST /api/config: is gone"),
    (LISTING, named("kind", name="sort"), "parameters.query.kind: is gone"),
    (LISTING, named("kind", required=True), "parameters.query.kind: is now required"),
    (LISTING, named("limit", schema={"type": "integer", "default": 100, "maximum": 200}), "maximum was 500"),
    (LISTING, named("limit", schema={"type": "integer", "default": 100, "minimum": 5}), "minimum was 1"),
    (LISTING, named("limit", schema={"type": "integer", "default": 20}), "limit default: was 100, and is 20"),
    ((*PATHS, "/api/reset", "post", "requestBody", "required"), True, "/api/reset body: is now required"),
    ((*CHAT, "properties", "private"), GONE, "body application/json.private: is gone"),
    ((*CHAT, "required"), plus("user_id"), "json.user_id: is now required"),
    ((*CHAT, "properties", "request_id"), TEXT, "request_id: no longer takes null"),
    ((*CHAT, "properties", "stream", "type"), "string", "stream: no longer takes boolean"),
    ((*CHAT, "properties", "message", "maxLength"), 5000, "message: maxLength was 20000"),
    ((*CHAT, "properties", "message", "pattern"), "^a", "message: pattern was None"),
    ((*CHAT, "properties", "message", "enum"), ["hi"], "message: now takes only ['hi']"),
    ((*CHAT, "additionalProperties"), False, "now refuses what it does not know"),
    ((*MODELS, "PerceiveRequest", "properties", "texts", "items", "maxLength"), 9, "texts[]: maxLength was 20000"),
    (EFFORT, but("low"), "effort: 'low' is gone"),
    ((*CARD, "properties", "quote"), GONE, "memories_used[].quote: is gone"),
    ((*CARD, "required"), but("text"), "items[].text: is now optional"),
    ((*CARD, "properties", "text"), TEXT_OR_NULL, "items[].text: may now be null"),
    ((*CARD, "properties", "importance"), TEXT, "importance: may now be string"),
    ((*CARD, "properties", "said_at"), TEXT, "said_at: is no longer a date-time"),
    ((*CARD, "properties", "status", "enum"), but("archived"), "status: 'archived' is gone"),
    ((*MODELS, "Status", "properties", "total_turns", "type"), "number", "total_turns: may now be number"),
    ((*MODELS, "Hit", "properties", "parts", "additionalProperties"), TEXT, "parts.*: may now be string"),
    ((*MODELS, "Problem", "properties", "help"), GONE, "4XX application/problem+json.help: is gone"),
    ((*PATHS, "/api/import", "post", "responses", "202"), GONE, "/api/import 202 application/json: is gone"),
    (("untyped", "POST /api/chat streamed", "properties", "token"), GONE, "streamed.token: is gone"),
    (("unlisted",), but("planner /readyz"), "route planner /readyz: is gone"),
    (("metrics", "heartkeep_consumer_lag"), GONE, "metric heartkeep_consumer_lag: is gone"),
    (("metrics", "heartkeep_consumer_lag", "type"), "counter", "type: was 'gauge'"),
    (("metrics", "heartkeep_stage_seconds", "labels"), but("stage"), "label stage: is gone"),
    (("streams", "heartkeep:episodes"), GONE, "stream heartkeep:episodes: is gone"),
    ((*EVENTS, "user.erased"), GONE, "heartkeep:events user.erased: is gone"),
    ((*EVENTS, "crisis.detected"), but("about"), "crisis.detected about: is gone"),
    (("commands", "heartkeep doctor"), GONE, "command heartkeep doctor: is gone"),
    (EXPORT, named("output", flags=["--output"]), "heartkeep export -o: is gone"),
    (EXPORT, named("output", flags=["--file", "-o"]), "heartkeep export --output: is gone"),
    (EXPORT, named("user", flags=["--user"]), "heartkeep export argument 1: is gone"),
    (EXPORT, named("url", required=True), "--url: is now required"),
    (EXPORT, plus({"name": "to", "flags": [], "required": True, "takes": TEXT}), "argument 2: is now required"),
    (("commands", "heartkeep erase"), named("yes", takes=TEXT), "--yes: no longer takes boolean"),
    (("commands", "heartkeep import"), named("files", takes=TEXT), "argument 1: no longer takes array"),
    (("commands", "heartkeep chat"), named("user", takes=TEXT | {"default": "me"}), "-u default: was 'default'"),
    (("make",), but("stack"), "make stack: is gone"),
    ((*SETTINGS, "HEARTKEEP_COUNTRY"), GONE, "HEARTKEEP_COUNTRY: is gone"),
    ((*SETTINGS, "HEARTKEEP_PORT", "default"), 80, "HEARTKEEP_PORT default: was 8080, and is 80"),
    ((*SETTINGS, "HEARTKEEP_LLM_REPLY_SECONDS", "type"), "integer", "SECONDS: no longer takes number"),
    (("settings", "required"), ["HEARTKEEP_API_KEY"], "HEARTKEEP_API_KEY: is now required"),
    ((*NAMES, "heartkeep.affect.decay"), GONE, "python heartkeep.affect.decay: is gone"),
    ((*NAMES, "heartkeep.affect.UnknownEvent", "bases"), but("ValueError"), "base ValueError: is gone"),
    ((*NAMES, "heartkeep.Problem", "members", "detail"), GONE, "heartkeep.Problem detail: is gone"),
    ((*NAMES, "heartkeep.AsyncClient", "members", "close", "kind"), "function", "close: was a coroutine function"),
    ((*CLIENT, "erase"), GONE, "heartkeep.Client erase: is gone"),
    (SEARCH, named("query", name="q"), "search(query): can no longer be passed"),
    (SEARCH, named("query", kind="keyword_only"), "search(query): can no longer be passed"),
    (SEARCH, named("query", kind="positional_only"), "search(query): can no longer be passed"),
    (SEARCH, lambda old: [old[0], old[2], old[1], *old[3:]], "search(user_id): can no longer be passed"),
    (SEARCH, named("limit", default=5), "search(limit) default: was 10, and is 5"),
    (SEARCH, named("limit", takes=TEXT), "search(limit): no longer takes integer"),
    (SEARCH, plus({"name": "why", "kind": "keyword_only", "takes": TEXT}), "search(why): is now required"),
    ((*CLIENT, "config", "parameters"), lambda old: old[:-1], "config(changes): can no longer be passed"),
    ((*TYPES, "Receipt", "properties", "turns"), GONE, "erase gives.turns: is gone"),
    ((*TYPES, "Mood", "properties", "arousal"), GONE, "heartkeep.affect.Mood gives.arousal: is gone"),
    ((*TYPES, "SafetyPlan", "required"), ["people"], "heartkeep.SafetyPlan takes.people: is now required"),
]

ADDITIONS = [
    ((*PATHS, "/api/turns"), {"post": {"responses": {}}}),
    (LISTING, plus({"name": "sort", "in": "query", "schema": TEXT})),
    (LISTING, named("limit", schema={"type": "number", "default": 100, "maximum": 1000})),
    ((*CHAT, "properties", "persona"), TEXT),
    ((*CHAT, "required"), but("message")),
    ((*CHAT, "properties", "message"), TEXT_OR_NULL),
    (EFFORT, plus("highest")),
    (CARD, lambda old: old | {"properties": old["properties"] | {"by": TEXT}, "required": [*old["required"], "by"]}),
    ((*CARD, "properties", "quote"), TEXT),
    ((*CARD, "properties", "kind", "enum"), plus("preference")),
    (("metrics", "heartkeep_outbox"), {"type": "gauge", "labels": []}),
    ((*EVENTS, "risk.cleared"), ["type"]),
    ((*EVENTS, "user.erased"), plus("count")),
    (EXPORT, named("url", name="address", flags=["--url", "-U"])),
    (EXPORT, named("user", name="whose", required=False)),
    (("make",), plus("docs")),
    ((*SETTINGS, "HEARTKEEP_WEBHOOK_URL"), TEXT),
    ((*NAMES, "heartkeep.Briefing"), {"kind": "class"}),
    (SEARCH, plus({"name": "why", "kind": "keyword_only", "default": None, "takes": TEXT})),
    (SEARCH, named("limit", kind="positional_or_keyword")),
]


def test_a_surface_does_not_break_itself():
    assert breaks(RELEASED, RELEASED) == []


@pytest.mark.parametrize(("path", "change", "line"), BREAKS, ids=[line for *_, line in BREAKS])
def test_a_break_is_caught(path, change, line):
    found = breaks_after(path, change)
    assert any(line in one for one in found), found


@pytest.mark.parametrize(("path", "change"), ADDITIONS)
def test_an_addition_passes(path, change):
    assert breaks_after(path, change) == []
