"""Prints how the character in a file takes each of its events, with the Heartkeep that it can import."""

import json
import sys
from datetime import UTC, datetime, timedelta

from heartkeep.affect import Event, load_character, record_trace

STARTED = datetime(2025, 3, 3, 19, tzinfo=UTC)


def trace(file):
    character = load_character(file)
    events = [Event(name=name, at=STARTED + timedelta(hours=hour)) for hour, name in enumerate(character.events)]
    return record_trace(character, events)


if __name__ == "__main__":
    print(json.dumps(trace(sys.argv[1])))
