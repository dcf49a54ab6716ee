"""A chat app with its own model and persona, and Heartkeep's memory and safety around them.

With Heartkeep running, and OPENAI_API_KEY set (and OPENAI_BASE_URL, for another provider):

    python examples/own_model.py
"""

import os
import sys

from openai import OpenAI

from heartkeep import Client, Turn

heartkeep, provider = Client(), OpenAI()
MODEL = os.environ.get("OPENAI_MODEL", "gpt-4o-mini")


def write(messages):
    for chunk in provider.chat.completions.create(model=MODEL, messages=messages, stream=True):
        yield chunk.choices[0].delta.content if chunk.choices else None


print("Say something. Ctrl-D ends the chat.")
for message in filter(None, map(str.strip, sys.stdin)):
    shown = ""
    for piece in heartkeep.stream_with(write, message, user_id="sam", persona="A dry, patient lighthouse keeper."):
        if not isinstance(piece, Turn):
            shown += piece
            print(piece, end="", flush=True)
            continue
        print("" if piece.response == shown else f"\nCorrected: {piece.response}")  # The checks come at the end.
        for line in piece.safety.resources:
            print(f"  {line.name}: {line.contact}")
        if piece.notice:
            print(f"  ({piece.notice})")
