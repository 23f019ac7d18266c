"""The built-in parser's network: RoBERTa's lower layers with LoRA, taggers and a biaffine head."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from lingprof.inference.linear import pack_linears
from lingprof.inference.models import loading
from lingprof.parsers.neural.integers import integer_layers
from lingprof.parsers.neural.saved import (
    CONFIG_FILE,
    PROBE_FILE,
    RANGES_FILE,
    WEIGHTS_FILE,
    NetworkConfig,
    not_a_parser,
    read_config,
)

MAX_DISTANCE = 24


class Subwords(NamedTuple):
    """Padded subwords, and the matrix that averages them into the root and the words."""

    input_ids: Tensor
    attention_mask: Tensor
    pooling: Tensor
    is_node: Tensor


class Lora(nn.Module):
    """A frozen linear map plus a trained low-rank update."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.empty(rank, base.in_features))
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))
        nn.init.kaiming_uniform_(self.down, a=math.sqrt(5))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2)
        rows = rows.to(self.base.weight.dtype)
        result = torch.addmm(self.base(rows), rows @ self.down.T, self.up.T)
        return result.view(*x.shape[:-1], -1)

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        self.base.weight = nn.Parameter(self.base.weight + self.up @ self.down)
        return self.base


class Network(nn.Module):
    """Scores tags, heads and relations for sentences that are already split into words."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        with loading(config.encoder):
            self.subword_tokenizer = AutoTokenizer.from_pretrained(
                config.encoder, revision=config.encoder_revision, split_special_tokens=True
            )
            self.encoder = AutoModel.from_pretrained(
                config.encoder,
                revision=config.encoder_revision,
                num_hidden_layers=config.layers,
                add_pooling_layer=False,
                attention_probs_dropout_prob=0.0,
                dtype=torch.float32,
            ).requires_grad_(False)
        for name, module in list(self.encoder.named_modules()):
            if isinstance(module, nn.Linear):
                self.encoder.set_submodule(name, Lora(module, config.rank))

        width = self.encoder.config.hidden_size
        self.mixed_layers = list(range(config.layers, 0, -2))
        self.mix = nn.Parameter(torch.zeros(len(self.mixed_layers), width))
        # RoBERTa has a few huge dimensions; standardising keeps them from drowning the rest.
        self.register_buffer("mean", torch.zeros(len(self.mixed_layers), width))
        self.register_buffer("std", torch.ones(len(self.mixed_layers), width))
        self.prose_probe: Tensor | None = None
        """Weights and a bias that tell prose from a word salad by a sentence's mean vector."""
        self.integer_layers: nn.ModuleList | None = None
        """Stand-ins for the encoder's layers, which take no padding."""
        self.dropout = nn.Dropout(config.dropout)

        def projection(size: int) -> nn.Module:
            return nn.Sequential(nn.Linear(width, size), nn.GELU(), nn.Dropout(config.dropout))

        self.tag_projection = projection(config.tag_size)
        self.taggers = nn.ModuleDict(
            {
                name: nn.Linear(config.tag_size, len(labels))
                for name, labels in config.labels.items()
                if name != "deprels"
            }
        )
        self.arc_projection = projection(2 * config.arc_size)
        self.arc_weight = nn.Parameter(torch.zeros(config.arc_size + 1, config.arc_size))
        self.distance = nn.Linear(config.arc_size, 2 * MAX_DISTANCE + 2)
        self.label_projection = projection(2 * config.label_size)
        size = config.label_size + 1
        self.label_weight = nn.Parameter(torch.zeros(size, len(config.labels["deprels"]), size))

    def subwords(self, words: Sequence[str], spaces: Sequence[bool]) -> list[list[int]]:
        """Each word's subword ids, encoded with the word's original spacing."""
        spelled = [" " * space + word for word, space in zip(words, spaces, strict=True)]
        ids: list[list[int]] = self.subword_tokenizer(spelled, add_special_tokens=False).input_ids
        if space_mark := self.subword_tokenizer.backend_tokenizer.token_to_id("▁"):
            # SentencePiece opens every text with a space, and may spell a rare sign as nothing.
            ids = [
                (word[1:] if word[:1] == [space_mark] and not space else word) or [space_mark]
                for word, space in zip(ids, spaces, strict=True)
            ]
        # A URL can take hundreds of subwords; its two ends tell what kind of word it is.
        return [word if len(word) <= 12 else word[:8] + word[-4:] for word in ids]

    def collate(self, sentences: Sequence[list[list[int]]]) -> Subwords:
        """Pad sentences of subword ids. Node 0 is the start token, which stands for the root."""
        tokenizer = self.subword_tokenizer
        length = 2 + max(sum(map(len, words)) for words in sentences)
        input_ids = torch.full((len(sentences), length), tokenizer.pad_token_id)
        node_of = torch.full((len(sentences), length), -1)
        for row, words in enumerate(sentences):
            ids = [tokenizer.bos_token_id, *(i for word in words for i in word)]
            nodes = [0, *(node for node, word in enumerate(words, 1) for _ in word)]
            input_ids[row, : len(ids) + 1] = torch.tensor([*ids, tokenizer.eos_token_id])
            node_of[row, : len(nodes)] = torch.tensor(nodes)
        member = node_of[:, None, :] == torch.arange(1 + max(map(len, sentences)))[:, None]
        pooling = member / member.sum(-1, keepdim=True).clamp(min=1)
        tensors = (input_ids, input_ids != tokenizer.pad_token_id, pooling, member.any(-1))
        return Subwords(*(tensor.to(self.mix.device) for tensor in tensors))

    def layer_states(self, batch: Subwords) -> Tensor:
        """The mixed layers' word vectors: sentences x nodes x layers x width."""
        if self.integer_layers is None:
            states = self.encoder(
                batch.input_ids, attention_mask=batch.attention_mask, output_hidden_states=True
            ).hidden_states
        else:
            embedded = self.encoder.embeddings(batch.input_ids)
            states = list(accumulate(self.integer_layers, lambda x, f: f(x), initial=embedded))
        return torch.stack([batch.pooling @ states[n].float() for n in self.mixed_layers], dim=2)

    def forward(self, batch: Subwords) -> Tensor:
        """A vector for each node."""
        standardised = (self.layer_states(batch) - self.get_buffer("mean")) / self.get_buffer("std")
        nodes: Tensor = self.dropout((standardised * self.mix.softmax(0)).sum(2))
        return nodes

    def mean_vectors(self, nodes: Tensor, is_node: Tensor) -> Tensor:
        return (nodes * is_node[..., None]).sum(1) / is_node.sum(1, keepdim=True)

    def prose_odds(self, nodes: Tensor, is_node: Tensor) -> list[float | None]:
        if self.prose_probe is None:
            return [None] * len(nodes)
        vectors = _with_bias(self.mean_vectors(nodes, is_node)).cpu()
        return [round(odds, 2) for odds in (vectors @ self.prose_probe).tolist()]

    def tag_scores(self, words: Tensor) -> dict[str, Tensor]:
        hidden = self.tag_projection(words)
        return {name: tagger(hidden) for name, tagger in self.taggers.items()}

    def arc_scores(self, nodes: Tensor, is_node: Tensor) -> Tensor:
        """Scores as sentences x dependents x candidate heads."""
        dependent, head = self.arc_projection(nodes).chunk(2, dim=-1)
        scores: Tensor = _with_bias(dependent) @ self.arc_weight @ head.mT
        scores = scores / math.sqrt(self.config.arc_size)
        position = torch.arange(nodes.shape[1], device=nodes.device)
        offset = position - position[:, None]
        bucket = offset.clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE
        bucket[:, 0] = 2 * MAX_DISTANCE + 1
        scores = scores + self.distance(dependent).gather(2, bucket.expand(len(nodes), -1, -1))
        return torch.masked_fill(scores, ~is_node[:, None, :] | (offset == 0), -1e4)

    def label_scores(self, nodes: Tensor, heads: Tensor) -> Tensor:
        """Scores as sentences x nodes x heads x relations, for some given heads of each node."""
        dependent, head = self.label_projection(nodes).chunk(2, dim=-1)
        head = head[torch.arange(len(nodes), device=nodes.device)[:, None, None], heads]
        left = torch.einsum("bni,irj->bnrj", _with_bias(dependent), self.label_weight)
        scores: Tensor = _with_bias(head) @ left.mT
        return scores / math.sqrt(self.config.label_size)

    def freeze_in(self, dtype: torch.dtype) -> None:
        """Hold the frozen linear maps in `dtype`, which autocast would convert to at every step."""
        for module in self.encoder.modules():
            if isinstance(module, Lora):
                module.base.to(dtype)
        if dtype != torch.float32 and self.mix.is_cpu:
            # The fused attention's backward pass is several times slower there in low precision.
            self.encoder.set_attn_implementation("eager")

    def run_in(self, precision: str, folder: Path) -> None:
        """Make a loaded network's encoder compute in `fp32`, `bf16` or `int8`."""
        if precision == "int8":
            self.integer_layers = integer_layers(self.encoder, load_file(folder / RANGES_FILE))
            del self.encoder.encoder
        else:
            pack_linears(self.encoder.to(torch.bfloat16 if precision == "bf16" else torch.float32))

    def trained_state(self) -> dict[str, Tensor]:
        """Everything that does not come with the encoder."""
        return {
            name: tensor
            for name, tensor in self.state_dict().items()
            if not name.startswith("encoder.") or name.endswith((".down", ".up"))
        }

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        state = {name: tensor.half().cpu() for name, tensor in self.trained_state().items()}
        save_file(state, folder / WEIGHTS_FILE)
        (folder / CONFIG_FILE).write_text(json.dumps(asdict(self.config)) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Network":
        """The saved network, ready for inference: LoRA is merged into the encoder."""
        try:
            state = load_file(folder / WEIGHTS_FILE)
        except SafetensorError as error:
            raise not_a_parser(folder, f"{WEIGHTS_FILE} is damaged or cut short") from error
        network = cls(read_config(folder))
        if _shapes(state) != _shapes(network.trained_state()):
            raise not_a_parser(folder, f"{WEIGHTS_FILE} does not match {CONFIG_FILE}")
        network.load_state_dict(network.state_dict() | state)
        for name, module in list(network.encoder.named_modules()):
            if isinstance(module, Lora):
                network.encoder.set_submodule(name, module.merged())
        if (folder / PROBE_FILE).is_file():
            network.prose_probe = torch.tensor(json.loads((folder / PROBE_FILE).read_bytes()))
        return network.requires_grad_(False).eval()


def _shapes(state: dict[str, Tensor]) -> dict[str, torch.Size]:
    return {name: tensor.shape for name, tensor in state.items()}


def _with_bias(x: Tensor) -> Tensor:
    return functional.pad(x, (0, 1), value=1.0)
