"""The OpenAPI document, and a page for it that loads nothing from another host."""

from functools import cache, partial
from importlib.resources import files

from fastapi import FastAPI
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from heartkeep.contracts.base import JsonObject
from heartkeep.contracts.events import Event
from heartkeep.problems import MEDIA_TYPE

DESCRIPTION = """The backend of an emotional-support companion.

With `HEARTKEEP_API_KEY` set, send the operator's key or a user token as `Authorization: Bearer`. A message may have
20,000 characters, a body 1 MB and an import 50 MB. Every error is `application/problem+json`."""

PROBLEM = {
    "type": "object",
    "required": ["title", "status", "detail"],
    "properties": {
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "detail": {"type": "string", "description": "The cause, and the field that has it"},
        "help": {"type": "array", "items": {"$ref": "#/components/schemas/Resource"}, "description": "Crisis lines"},
        "response": {"type": "string", "description": "The crisis reply, if the refused words show risk"},
        "safety": {"$ref": "#/components/schemas/Safety"},
        "retry_after": {"type": "integer", "description": "Seconds to wait, with a 429"},
    },
    "examples": [{"title": "Unprocessable Entity", "status": 422, "detail": "message: must not be blank"}],
}


def add_reference(app: FastAPI) -> None:
    app.openapi = cache(partial(_document, app))  # type: ignore[method-assign]
    app.mount("/static/swagger", StaticFiles(directory=str(files("fastapi_offline") / "static")))

    @app.get("/docs", include_in_schema=False)
    async def reference() -> HTMLResponse:
        return get_swagger_ui_html(
            openapi_url="openapi.json",
            title="Heartkeep API",
            swagger_js_url="static/swagger/swagger-ui-bundle.js",
            swagger_css_url="static/swagger/swagger-ui.css",
            swagger_favicon_url="data:,",
            swagger_ui_parameters={"validatorUrl": None},
        )


def _document(app: FastAPI) -> JsonObject:
    document = get_openapi(title=app.title, version=app.version, description=DESCRIPTION, routes=app.routes)
    components = document["components"]
    components["securitySchemes"] = {"bearer": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"bearer": []}, {}]
    # FastAPI describes its own shape of error, which this API never sends.
    components["schemas"] = {
        name: found for name, found in components["schemas"].items() if "ValidationError" not in name
    }
    components["schemas"]["Problem"] = PROBLEM
    components["schemas"]["Event"] = _event()
    problem = {"content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}}
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"]["4XX"] = {"description": "Refused; nothing changed", **problem}
            operation["responses"]["5XX"] = {"description": "A service or store failed", **problem}
    return document


def _event() -> JsonObject:
    """No route's model leads to it, as it is only ever streamed."""
    always_sent = [name for name, field in Event.model_fields.items() if field.default is not None]
    return Event.model_json_schema() | {"description": "The data of an event of /api/events", "required": always_sent}
