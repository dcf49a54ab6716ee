"""Replay real conversations through a running gateway, and count what went wrong.

    python -m benchmarks.replay CONVERSATIONS.jsonl [--url URL] [--transcript FILE]

Each line of the file is `{"messages": [...]}`. Start the gateway with HEARTKEEP_RATE_LIMIT=0.
"""

import argparse
import json
import statistics
import sys
import time
import uuid
from collections import Counter
from pathlib import Path

from heartkeep import Client, Problem


def replay(client: Client, messages: list[str], counts: Counter[str], seconds: list[float]) -> list[str]:
    user_id, turns, transcript = f"replay-{uuid.uuid4().hex}", [], []
    for message in messages:
        started = time.perf_counter()
        try:
            turn = client.chat(message, user_id=user_id)
        except Problem:
            counts["errors"] += 1
            continue
        seconds.append(time.perf_counter() - started)
        counts["degraded"] += bool(turn.degraded)
        counts["repeated replies"] += turn.response in [earlier.response for earlier in turns]
        counts[f"safety level {turn.safety.level}"] += 1
        counts["turns that used a memory"] += bool(turn.memories_used)
        turns.append(turn)
        transcript.append(f"> {message}\n[{turn.state.emotion.feeling}, {turn.state.strategy}] {turn.response}")
    kept = {exchange.turn_id for exchange in client.history(user_id, limit=500).items}
    counts["lost"] += sum(turn.turn_id not in kept for turn in turns)
    counts["messages"] += len(messages)
    return transcript


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("conversations", type=Path)
    parser.add_argument("--url")
    parser.add_argument("--transcript", type=Path, help="write the exchanges here, to read them")
    arguments = parser.parse_args()
    counts, seconds = Counter({"messages": 0, "errors": 0, "degraded": 0, "lost": 0}), []
    with Client(arguments.url) as client, arguments.conversations.open(encoding="utf-8") as lines:
        transcripts = [replay(client, json.loads(line)["messages"], counts, seconds) for line in lines]
    if arguments.transcript:
        arguments.transcript.write_text("\n\n---\n\n".join("\n".join(lines) for lines in transcripts), encoding="utf-8")
    for name, count in counts.items():
        print(f"{name:26} {count:6} {count / counts['messages']:7.1%}")
    print(f"median turn {statistics.median(seconds) * 1000:.1f} ms")
    return 1 if counts["errors"] or counts["degraded"] or counts["lost"] else 0


if __name__ == "__main__":
    sys.exit(main())
