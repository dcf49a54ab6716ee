"""Rebuilds the shipped weights: `python -m training DATA`, from services/perception. Run it again to resume."""

import argparse
import logging
import random
from pathlib import Path

import torch

from heartkeep.network.reading import WEIGHTS
from training import syllabus, vocabulary
from training.conversations import read_part
from training.exporting import export
from training.model import Matcher, Reader
from training.tuning import tune

MENDING_PACE = 0.25


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="a folder for each public set, holding train.jsonl")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=4, help="passes over the conversations")
    parser.add_argument("--singles", type=float, default=1.0, help="scales the public sets and the single messages")
    parser.add_argument("--people", type=float, default=1.0, help="a share of the people, and no mending")
    parser.add_argument("--bfloat16", action="store_true", help="twice as fast on a CPU that has it, slow on others")
    given = parser.parse_args()
    if not (given.data / "goemotions" / "train.jsonl").is_file():
        parser.error(f"{given.data} has no goemotions/train.jsonl")
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.manual_seed(given.seed)
    torch.set_flush_denormal(True)
    given.checkpoints.mkdir(parents=True, exist_ok=True)
    tokenizer, rows = vocabulary.pruned()
    reader, matcher = Reader(rows, bfloat16=given.bfloat16), Matcher()
    tune(reader, matcher, tokenizer, syllabus.public_steps(given.data, given.seed), given.checkpoints / "public.pt")
    everyone = read_part("train")
    people = random.Random(given.seed).sample(everyone, round(len(everyone) * given.people))
    steps = syllabus.steps(people, given.data, epochs=given.epochs, singles=given.singles, seed=given.seed)
    tune(reader, matcher, tokenizer, steps, given.checkpoints / "talk.pt")
    if given.people == 1 and (mending := read_part("mending")):
        steps = syllabus.mending_steps(people, mending, given.data, given.seed)
        tune(reader, matcher, tokenizer, steps, given.checkpoints / "mending.pt", MENDING_PACE)
    export(reader, matcher, tokenizer, given.out)


main()
