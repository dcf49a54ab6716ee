"""Rebuilds every shipped weight: `python -m training DATA`, from services/perception."""

import argparse
import logging
from pathlib import Path

from heartkeep_perception.heads import WEIGHTS
from heartkeep_perception.scoring import NETWORK_FILE
from training import emotion, reading, risk, tuning

PARTS = ("network", "heads", "risk")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder for each set, holding train.jsonl and dev.jsonl")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="a new network needs the rest anew")
    given = parser.parse_args()
    if not (given.data / "goemotions" / "train.jsonl").is_file():
        parser.error(f"{given.data} has no goemotions/train.jsonl")
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    given.out.mkdir(parents=True, exist_ok=True)
    if "network" in given.only:
        network = emotion.learn_public(given.data, given.seed)
        emotion.learn_chat(network, given.data, given.seed)
        tuning.export(network, given.out / NETWORK_FILE)
    if "network" in given.only or "heads" in given.only:
        reading.train(given.data, given.out, given.seed)
    if "network" in given.only or "risk" in given.only:
        risk.train(given.data, given.out, given.seed)


main()
