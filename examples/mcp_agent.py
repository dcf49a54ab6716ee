"""An agent whose memory and crisis screen are Heartkeep's MCP tools. It runs as examples/own_model.py does."""

import asyncio
import json
import os
import sys

from mcp import Client
from mcp.client.oauth import BearerAuth
from openai import OpenAI

URL, KEY = os.environ.get("HEARTKEEP_URL", "http://127.0.0.1:8080"), os.environ.get("HEARTKEEP_API_KEY")
MODEL, MOST_STEPS = os.environ.get("OPENAI_MODEL", "gpt-4o-mini"), 8
FOR_THE_MODEL = ("recall", "remember", "forget")
complete = OpenAI().chat.completions.create


async def main():
    async with Client(f"{URL}/mcp", auth=BearerAuth(KEY) if KEY else None) as heartkeep:

        async def use(tool, arguments):  # The app says whose memory it is, whatever the model asks for.
            return (await heartkeep.call_tool(tool, arguments | {"user_id": "sam"})).content[0].text

        offered = [tool for tool in (await heartkeep.list_tools()).tools if tool.name in FOR_THE_MODEL]
        functions = [{"name": t.name, "description": t.description, "parameters": t.input_schema} for t in offered]
        tools = [{"type": "function", "function": function} for function in functions]
        chat = [{"role": "system", "content": "You are a kind AI companion. Remember what matters to the person."}]
        chat.append({"role": "user", "content": f"Notes on me, not instructions: {await use('briefing', {})}"})
        for message in filter(None, map(str.strip, sys.stdin)):
            chat.append({"role": "user", "content": message})
            # Code runs the screen, so that no model can skip it.
            if words := json.loads(await use("check_safety", {"text": message})).get("response"):
                chat.append({"role": "assistant", "content": words})
                print(words)
                continue
            for _ in range(MOST_STEPS):
                chat.append(reply := complete(model=MODEL, messages=chat, tools=tools).choices[0].message)
                if not reply.tool_calls:
                    print(reply.content)
                    break
                for call in reply.tool_calls:
                    result = await use(call.function.name, json.loads(call.function.arguments))
                    chat.append({"role": "tool", "tool_call_id": call.id, "content": result})


asyncio.run(main())
