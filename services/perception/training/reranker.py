"""Converts the published cross-encoder that search uses, untuned: `python -m training.reranker`."""

from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from heartkeep.network.reading import WEIGHTS
from heartkeep.network.reranking import RERANKER_FILE, RERANKER_TOKENIZER_FILE
from training.exporting import write_quantised

SOURCE = "cross-encoder/ms-marco-MiniLM-L6-v2"


class OnePair(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(SOURCE, attn_implementation="eager")

    def forward(self, pieces: Tensor, sides: Tensor) -> Tensor:
        states = self.model.bert.embeddings(input_ids=pieces[None], token_type_ids=sides[None])
        for layer in self.model.bert.encoder.layer:
            states = layer(states)
        return self.model.classifier(self.model.bert.pooler(states))[0]


def convert(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    AutoTokenizer.from_pretrained(SOURCE).backend_tokenizer.save(str(folder / RERANKER_TOKENIZER_FILE), pretty=False)
    pair = {"pieces": torch.arange(100, 109), "sides": torch.tensor([0] * 4 + [1] * 5)}
    write_quantised(OnePair(), pair, ["relevance"], folder / RERANKER_FILE)


if __name__ == "__main__":
    convert(WEIGHTS)
