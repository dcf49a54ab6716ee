"""The emotion network's two lessons: the public sets, then chat-style examples mixed with a sample of them."""

import random
from pathlib import Path

import torch

from training.corpora import Felt, felt
from training.tuning import Network, tune
from training.written import NETWORK_FILES, written

NEUTRAL_SHARE = 0.35
REHEARSED = 6000
CHAT_REPEATS = 3
FINE_NAMES = {"anxiety": ("nervousness", "fear"), "shame": ("embarrassment", "remorse"), "relief": ("relief",)}


def learn_public(data: Path, seed: int) -> Network:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    examples = _public(data, random.Random(seed))
    network = Network(sorted({name for row in examples for name in row.fine}))
    tune(network, examples, epochs=1, rate=2.5e-4, seed=seed)
    return network


def learn_chat(network: Network, data: Path, seed: int) -> None:
    chance = random.Random(seed)
    chat = [
        Felt(row.wording, row.labels["emotion"], FINE_NAMES.get(row.labels["feeling"][0], ()))
        for row in written(NETWORK_FILES)
        if "emotion" in row.labels
    ]
    rehearsed = chance.sample(_public(data, chance), REHEARSED)
    tune(network, chat * CHAT_REPEATS + rehearsed, epochs=1, rate=1e-4, seed=seed)


def _public(data: Path, chance: random.Random) -> list[Felt]:
    everything = felt(data, "goemotions") + felt(data, "xed")
    return [row for row in everything if row.labels != ("neutral",) or chance.random() < NEUTRAL_SHARE]
