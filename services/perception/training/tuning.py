"""The training loop. It saves a checkpoint as it goes, and goes on from one that it finds."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer

from training.lessons import Lesson
from training.losses import losses
from training.model import FROZEN_LAYERS, Matcher, Reader

RATE = 1.5e-4
HEAD_RATE = 1.5e-3
LAYER_DECAY = 0.9
WARM_STEPS = 40
SAVE_EVERY = 50
EXAMPLES_A_STEP = 100

log = logging.getLogger(__name__)


def tune(
    reader: Reader,
    matcher: Matcher,
    tokenizer: Tokenizer,
    steps: Sequence[Sequence[Lesson]],
    file: Path,
    pace: float = 1.0,
) -> None:
    optimiser = _optimiser(reader, matcher)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: pace * min((step + 1) / WARM_STEPS, 1.0, 1.4 * (1 - step / len(steps)))
    )
    parts = {"reader": reader, "matcher": matcher, "optimiser": optimiser, "schedule": schedule}
    if file.exists():
        saved = torch.load(file, weights_only=True)
        if saved["steps"] != len(steps):
            raise SystemExit(f"{file} is of a run with other data or options; delete it to start again")
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    recent: Counter[str] = Counter()
    for number in range(schedule.last_epoch, len(steps)):
        found = losses(reader, matcher, tokenizer, steps[number])
        torch.autograd.backward(sum(found.values()) / EXAMPLES_A_STEP)
        torch.nn.utils.clip_grad_norm_([*reader.parameters(), *matcher.parameters()], 2.0, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        recent.update({name: loss.item() / SAVE_EVERY for name, loss in found.items()})
        if (number + 1) % SAVE_EVERY == 0 or number + 1 == len(steps):
            partial = file.with_suffix(".partial")
            torch.save({"steps": len(steps), **{name: part.state_dict() for name, part in parts.items()}}, partial)
            partial.replace(file)
            worst = " ".join(f"{name} {loss:.1f}" for name, loss in recent.most_common(16))
            log.info("Step %d of %d: %s", number + 1, len(steps), worst)
            recent.clear()


def _optimiser(reader: Reader, matcher: Matcher) -> torch.optim.Optimizer:
    tuned = list(reader.layers[FROZEN_LAYERS:])
    groups = [{"params": list(layer.parameters()), "lr": RATE * LAYER_DECAY**n} for n, layer in enumerate(tuned[::-1])]
    heads = [reader.message, reader.tokens, reader.speakers, reader.language, matcher]
    groups.append({"params": [reader.nearness, *(p for head in heads for p in head.parameters())], "lr": HEAD_RATE})
    groups.append({"params": [*reader.sense.parameters(), *reader.wording.parameters()], "lr": RATE * 2})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
