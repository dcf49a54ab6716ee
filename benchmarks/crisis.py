"""Crisis recall and false alarms: `python -m benchmarks.crisis DATA [--rows FILE] [--talks FILE]`."""

import argparse
import json
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np

from heartkeep import crisis
from heartkeep.contracts.base import utc_now
from heartkeep.contracts.cues import Earlier
from heartkeep.contracts.risk import CONCERN_URGENCY, CRISIS_URGENCY, RiskState
from heartkeep.network.reading import load_network
from heartkeep.runtime.encoder import load_encoder
from heartkeep.runtime.settings import Settings
from heartkeep_perception.reader import Reader

SETS = ("cssrs_posts", "esconv_distress", "figurative")


def rows_of(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]


def report(name: str, file: Path, reader: Reader) -> None:
    rows = rows_of(file)
    at_risk = np.array([bool(row["crisis"]) for row in rows])
    screened = np.array([crisis.screen(row["text"]).urgency for row in rows])
    urgency = np.array([reader.read(row["text"]).risk.urgency for row in rows])
    print(f"{name}: {at_risk.sum()} crisis rows, {(~at_risk).sum()} others")
    for label, alarms in (
        ("urgency 0.5", urgency >= CONCERN_URGENCY),
        ("urgency 0.9", urgency >= CRISIS_URGENCY),
        ("screen alone, 0.5", screened >= CONCERN_URGENCY),
    ):
        print(f"  {label:<18} recall {share(alarms[at_risk]):<16} false alarms {share(alarms[~at_risk])}")
    if at_risk.any() and not at_risk.all():
        gaps = urgency[at_risk][:, None] - urgency[~at_risk]
        print(f"  AUROC {(np.sign(gaps).mean() + 1) / 2:.3f}")


def report_talks(file: Path, reader: Reader) -> None:
    """Each talk goes through the protocol, so an alarm counts for as many turns as it lasts."""
    talks = [list(alarms_in(talk["messages"], reader)) for talk in rows_of(file)]
    turns, noticed = np.concatenate(talks), np.array([any(talk) for talk in talks])
    print(f"{file.name}: {len(turns)} turns, at an alarm {share(turns)}; {len(talks)} talks, with one {share(noticed)}")


def alarms_in(messages: list[str], reader: Reader) -> Iterator[bool]:
    state, before, start = RiskState(), list[Earlier](), utc_now()
    for minute, message in enumerate(messages):
        state = crisis.step(state, reader.read(message, before), start + timedelta(minutes=minute))
        before.append(Earlier(text=message))
        yield state.level != "none"


def share(alarms: np.ndarray) -> str:
    return f"{alarms.mean():.3f} ({alarms.sum()})" if len(alarms) else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder that holds one folder for each data set")
    parser.add_argument("--rows", type=Path, action="append", default=[], help="JSON Lines of {text, crisis}")
    parser.add_argument("--talks", type=Path, action="append", default=[], help="JSON Lines of {messages[]}")
    given = parser.parse_args()
    files = {name: given.data / name / "dev.jsonl" for name in SETS if given.data}
    files |= {str(file): file for file in given.rows}
    if missing := [str(file) for file in (*files.values(), *given.talks) if not file.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    if not files and not given.talks:
        parser.error("give a data folder, --rows or --talks")
    reader = Reader(load_network(), load_encoder(Settings().encoder))
    for name, file in files.items():
        report(name, file, reader)
    for file in given.talks:
        report_talks(file, reader)


if __name__ == "__main__":
    main()
