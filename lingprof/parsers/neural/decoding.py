"""From the network's scores to trees."""

from collections.abc import Sequence

import torch
from torch import Tensor

from lingprof.inference.batching import TIGHT, length_batches
from lingprof.languages.en.words import plain_spelling
from lingprof.parsers.neural.lemmas import apply_rule
from lingprof.parsers.neural.network import Network
from lingprof.parsers.neural.spanning import spanning_tree
from lingprof.ud.trees import Tree

BATCH_SUBWORDS = {"cpu": 1024, "other": 8192}
_LEMMA_CANDIDATES = 5

EncodedWords = Sequence[tuple[str, list[int]]]


@torch.inference_mode()
def best_trees(network: Network, sentences: Sequence[EncodedWords]) -> list[Tree]:
    """The best tree for each sentence, given as words with their subword ids."""
    lengths = [2 + sum(len(ids) for _, ids in words) for words in sentences]
    budget = BATCH_SUBWORDS["cpu" if network.mix.is_cpu else "other"]
    trees: dict[int, Tree] = {}
    for indices in length_batches(lengths, budget, TIGHT):
        batch = _decode_batch(network, [sentences[index] for index in indices])
        trees.update(zip(indices, batch, strict=True))
    return [trees[index] for index in range(len(sentences))]


def _decode_batch(network: Network, sentences: Sequence[EncodedWords]) -> list[Tree]:
    labels = network.config.labels
    batch = network.collate([[ids for _, ids in words] for words in sentences])
    nodes = network(batch)
    arcs = network.arc_scores(nodes, batch.is_node).cpu().double().numpy()
    heads = torch.zeros(batch.is_node.shape, dtype=torch.long)
    for row, words in enumerate(sentences):
        size = len(words) + 1
        heads[row, 1:size] = torch.tensor(spanning_tree(arcs[row, :size, :size]))

    scores: dict[str, Tensor] = network.tag_scores(nodes)
    scores["deprels"] = network.label_scores(nodes, heads.to(nodes.device)).cpu()
    scores["deprels"][..., labels["deprels"].index("root")] = torch.where(heads == 0, 1e9, -1e9)
    candidates = min(_LEMMA_CANDIDATES, len(labels["lemmas"]))
    rules = scores.pop("lemmas").topk(candidates).indices.tolist()
    best = {name: score.argmax(-1).tolist() for name, score in scores.items()}

    trees, odds = [], network.prose_odds(nodes, batch.is_node)
    for row, words in enumerate(sentences):
        span = slice(1, len(words) + 1)
        tokens = [token for token, _ in words]
        lemmas = [
            _lemma(token, [labels["lemmas"][rule] for rule in ranked])
            for token, ranked in zip(tokens, rules[row][span], strict=True)
        ]
        tags = {name: [labels[name][label] for label in best[name][row][span]] for name in best}
        columns = tags | {"tokens": tokens, "lemmas": lemmas, "prose_odds": odds[row]}
        trees.append(Tree.from_row(columns | {"heads": heads[row, span].tolist()}))
    return trees


def _lemma(token: str, rules: list[str]) -> str:
    """The lemma by the likeliest rule that applies."""
    form = plain_spelling(token)
    return next(filter(None, (apply_rule(form, rule) for rule in rules)), form)
