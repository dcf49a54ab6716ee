"""The network in PyTorch: the base encoder with a view of earlier messages, its heads, and the matcher."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from heartkeep.network.labels import MESSAGE_HEADS, RELATIONS, TOKEN_HEADS, columns
from heartkeep.network.pieces import HIDDEN, REACH
from training.vocabulary import BASE

WIDTH, ATTENTION_HEADS = 384, 12
FROZEN_LAYERS = 4
SENSE, WORDING = 256, 128
"""A token's meaning is its last state, and a state from before any context, which still tells one name from another."""
ASPECTS = 8
SHUT = -1e4
BIAS_SCALE = 4.0
DROPOUT = 0.1


class Reader(nn.Module):
    def __init__(self, rows: list[int], *, bfloat16: bool = False) -> None:
        super().__init__()
        self.bfloat16 = bfloat16
        base = AutoModel.from_pretrained(BASE)
        self.embeddings, self.layers = base.embeddings, base.encoder.layer
        self.embeddings.word_embeddings = nn.Embedding.from_pretrained(base.embeddings.word_embeddings.weight[rows])
        self.embeddings.requires_grad_(False)
        self.layers[:FROZEN_LAYERS].requires_grad_(False)
        # Earlier messages start out faint, so that training starts from the sentence encoder as it was.
        faint = torch.tensor([0.0, *(-2.0 - 0.7 * back for back in range(REACH))]) / BIAS_SCALE
        self.nearness = nn.Parameter(faint.repeat(len(self.layers) - FROZEN_LAYERS, ATTENTION_HEADS, 1))
        self.speakers = nn.Embedding.from_pretrained(torch.zeros(2, WIDTH), freeze=False)
        self.message = _head(WIDTH, sum(map(len, MESSAGE_HEADS.values())))
        self.tokens = _head(2 * WIDTH, sum(map(len, TOKEN_HEADS.values())))
        self.sense, self.wording = nn.Linear(WIDTH, SENSE, bias=False), nn.Linear(WIDTH, WORDING)
        nn.init.orthogonal_(self.sense.weight)
        nn.init.orthogonal_(self.wording.weight)
        # The base model was taught to hide a text's language by its last layer, so this head reads the early ones.
        self.language = nn.Linear(2 * WIDTH, len(MESSAGE_HEADS["language"]))

    def forward(self, pieces: Tensor, positions: Tensor, speakers: Tensor, distances: Tensor) -> tuple[Tensor, ...]:
        """For each token: its vote in the message heads, its own logits, and its meaning. Takes rows of `lay_out`."""
        if not (self.bfloat16 and self.training):
            return self._read(pieces, positions, speakers, distances)
        with torch.autocast("cpu", dtype=torch.bfloat16):
            return tuple(output.float() for output in self._read(pieces, positions, speakers, distances))

    def _read(self, pieces: Tensor, positions: Tensor, speakers: Tensor, distances: Tensor) -> tuple[Tensor, ...]:
        given = self.embeddings
        words = given.word_embeddings(pieces)
        states = given.LayerNorm(words + given.position_embeddings(positions) + given.token_type_embeddings.weight[0])
        alone = (distances != 0).float()[:, None] * SHUT
        for layer in self.layers[:FROZEN_LAYERS]:
            states = _layer(layer, states, alone)
        early = states
        states = functional.dropout(states, DROPOUT, self.training) + self.speakers(speakers)
        by_distance = torch.stack([(distances == back).float() for back in range(HIDDEN + 1)], dim=1).flatten(2)
        for layer, nearness in zip(self.layers[FROZEN_LAYERS:], self.nearness, strict=True):
            bias = functional.pad(nearness * BIAS_SCALE, (0, 1), value=SHUT) @ by_distance
            states = _layer(layer, states, bias.view(pieces.shape[0], ATTENTION_HEADS, pieces.shape[1], -1))
        states = functional.dropout(states, DROPOUT, self.training)
        words = functional.layer_norm(words, (WIDTH,))
        meaning = torch.cat([self.sense(states), self.wording(words + early)], dim=-1)
        votes, place = self.message(states), columns(MESSAGE_HEADS)["language"]
        language = self.language(torch.cat([words, early], dim=-1))
        votes = torch.cat([votes[..., : place.start], language, votes[..., place.stop :]], dim=-1)
        return votes, self.tokens(torch.cat([states, early], dim=-1)), meaning


class Matcher(nn.Module):
    """Compares a probe with memories: as wholes, and by which of each one's words the other leaves unmatched."""

    def __init__(self) -> None:
        super().__init__()
        self.weigh = nn.Linear(SENSE + WORDING, ASPECTS)
        self.gist = nn.Linear(SENSE, 48)
        self.likeness = nn.Linear(1, len(RELATIONS))
        nn.init.constant_(self.likeness.weight, 1.0)
        nn.init.constant_(self.likeness.bias, -2.5)
        self.judge = nn.Sequential(nn.Linear(4 * 48 + 12 * ASPECTS + 1, 96), nn.GELU(), nn.Linear(96, len(RELATIONS)))

    def forward(self, probe: Tensor, memories: Tensor, present: Tensor) -> Tensor:
        whole = probe[:, :SENSE].mean(dim=0)[None]
        wholes = (memories[..., :SENSE] * present[..., None]).sum(dim=1) / present.sum(dim=1, keepdim=True)
        cosine = (functional.normalize(whole, dim=-1) * functional.normalize(wholes, dim=-1)).sum(-1, keepdim=True)
        likeness = 8 * (cosine - 0.4)
        theirs = self.gist(wholes)
        mine = self.gist(whole).expand_as(theirs)
        features = [likeness, mine, theirs, mine * theirs, (mine - theirs).abs()]
        my_weights = torch.sigmoid(self.weigh(probe) - 1)[None]
        their_weights = torch.sigmoid(self.weigh(memories) - 1) * present[..., None]
        for part in (slice(0, SENSE), slice(SENSE, None)):
            alike = functional.normalize(memories[..., part], dim=-1) @ functional.normalize(probe[:, part], dim=-1).T
            mine_met = (alike - 2 * (1 - present[..., None])).max(dim=1).values
            for met, weights in ((mine_met, my_weights), (alike.max(dim=2).values, their_weights)):
                missed, found = (1 - met[..., None]) * weights, met[..., None].clamp(min=0) ** 3 * weights
                features += [3 * missed.sum(dim=1) / (weights.sum(dim=1) + 0.1), 3 * missed.max(dim=1).values]
                features.append(found.sum(dim=1))
        judged: Tensor = self.judge(torch.cat(features, dim=-1)) + self.likeness(likeness)
        return judged


def _head(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, 256), nn.GELU(), nn.Linear(256, outputs))


def _layer(layer: nn.Module, states: Tensor, bias: Tensor) -> Tensor:
    """The base model's layer, with a bias on its attention and without dropout, which is slow on a CPU."""
    attention, merge = layer.attention.self, layer.attention.output
    rows, tokens = states.shape[:2]
    size = WIDTH // ATTENTION_HEADS
    query, key, value = (
        part(states).view(rows, tokens, ATTENTION_HEADS, size).transpose(1, 2)
        for part in (attention.query, attention.key, attention.value)
    )
    weights = ((query * size**-0.5) @ key.transpose(2, 3) + bias).softmax(dim=-1)
    states = merge.LayerNorm(merge.dense((weights @ value).transpose(1, 2).reshape(rows, tokens, WIDTH)) + states)
    return layer.output.LayerNorm(layer.output.dense(functional.gelu(layer.intermediate.dense(states))) + states)
