"""The tools, served by the official SDK. Only this file imports it."""

import asyncio
import inspect
import json
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from heartkeep.contracts.base import JsonObject
from heartkeep.problems import Invalid, describe
from heartkeep.runtime.web import as_problem
from heartkeep.version import __version__
from heartkeep_gateway.access.callers import Caller
from heartkeep_gateway.backend import Backend
from heartkeep_gateway.protocols.mcp.tools import INSTRUCTIONS, TOOLS, Tool

Context = ServerRequestContext[Any]

# `Gate` has checked Host and Origin by the API's rules. The SDK's list would refuse a deployment's own name.
UNCHECKED = TransportSecuritySettings(enable_dns_rebinding_protection=False)


def mcp_app(backend: Backend) -> ASGIApp:
    listed = [_listed(name, tool) for name, tool in TOOLS.items()]

    async def list_tools(_: Context, __: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, f"name: there is no such tool; there are {', '.join(TOOLS)}")
        assert context.request is not None
        call = _call(backend, context.request.scope["caller"], TOOLS[params.name], params.arguments or {})
        return await asyncio.shield(backend.detach(call))

    server = Server(
        "heartkeep", version=__version__, instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )
    server.middleware.clear()  # Its tracing records what the client sent, and exceptions' messages.

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        """Nothing outlives a request, so any replica can take the next one."""
        manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True, security_settings=UNCHECKED)
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    return app


def _listed(name: str, tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(read_only_hint=tool.only_reads, destructive_hint=tool.destroys, open_world_hint=False)
    return types.Tool(
        name=name,
        description=" ".join((inspect.getdoc(tool.run) or "").split()),
        input_schema=tool.takes.model_json_schema(),
        output_schema=tool.gives.model_json_schema(),
        annotations=hints,
    )


async def _call(backend: Backend, caller: Caller, tool: Tool, arguments: JsonObject) -> types.CallToolResult:
    try:
        answer = (await tool.run(backend, caller, _checked(tool, arguments))).model_dump(mode="json")
    except Exception as error:
        problem = as_problem(error).body()
        if tool.errors_carry_help:
            problem["help"] = [line.model_dump() for line in backend.lines.resources(backend.settings.country)]
        return types.CallToolResult(content=[_as_text(problem)], is_error=True)
    return types.CallToolResult(content=[_as_text(answer)], structured_content=answer)


def _checked(tool: Tool, arguments: JsonObject) -> object:
    try:
        return tool.takes.model_validate(arguments)
    except ValidationError as error:
        raise Invalid(describe(error.errors())) from None


def _as_text(content: JsonObject) -> types.TextContent:
    return types.TextContent(type="text", text=json.dumps(content, ensure_ascii=False))
