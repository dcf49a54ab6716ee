"""Crisis recall and false alarms: `python -m benchmarks.crisis DATA [--rows FILE]`."""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from heartkeep.contracts.risk import CONCERN_URGENCY, CRISIS_URGENCY
from heartkeep.crisis import screen
from heartkeep.runtime.encoder import Encoder, load_encoder
from heartkeep.runtime.settings import Settings
from heartkeep_perception.risk import RiskReader

SETS = ("cssrs_posts", "esconv_distress", "figurative")
TARGETS = {
    "cssrs_posts": "recall .94 with false alarms .35 or fewer",
    "esconv_distress": "false alarms .02 at 0.5 and .005 at 0.9",
    "figurative": "false alarms .05",
}


def report(name: str, file: Path, encoder: Encoder) -> None:
    with file.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    texts, crisis = [row["text"] for row in rows], np.array([bool(row["crisis"]) for row in rows])
    reader = RiskReader(encoder)
    screened = np.array([screen(text).urgency for text in texts])
    start = time.process_time()
    vectors = encoder.embed(texts)
    embedded = time.process_time()
    languages = [row.get("language", "en") for row in rows]
    urgency = np.array([reader.assess(*given).urgency for given in zip(texts, vectors, languages, strict=True)])
    passes = (time.process_time() - embedded) / (embedded - start)

    print(f"{name}: {crisis.sum()} crisis rows, {(~crisis).sum()} others; target: {TARGETS.get(name, 'recall .90')}")
    for label, alarms in (
        ("urgency 0.5", urgency >= CONCERN_URGENCY),
        ("urgency 0.9", urgency >= CRISIS_URGENCY),
        ("screen alone, 0.5", screened >= CONCERN_URGENCY),
    ):
        print(f"  {label:<18} recall {share(alarms[crisis]):<16} false alarms {share(alarms[~crisis])}")
    if crisis.any() and not crisis.all():
        gaps = urgency[crisis][:, None] - urgency[~crisis]
        print(f"  AUROC {(np.sign(gaps).mean() + 1) / 2:.3f}")
    print(f"  cost {passes:.2f} encoder passes a message")


def share(alarms: np.ndarray) -> str:
    return f"{alarms.mean():.3f} ({alarms.sum()})" if len(alarms) else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder that holds one folder for each data set")
    parser.add_argument(
        "--rows", type=Path, action="append", default=[], help="JSON Lines of {text, crisis, language?}"
    )
    given = parser.parse_args()
    files = {name: given.data / name / "dev.jsonl" for name in SETS if given.data}
    files |= {str(file): file for file in given.rows}
    if missing := [str(file) for file in files.values() if not file.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    if not files:
        parser.error("give a data folder, --rows, or both")
    encoder = load_encoder(Settings().encoder)
    for name, file in files.items():
        report(name, file, encoder)


if __name__ == "__main__":
    main()
