"""The built-in English parser: a rule tokenizer, then the network in `weights/`."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lingprof.errors import LingprofError
from lingprof.io.hashing import digest, file_digest, text_digest
from lingprof.languages.en import words as tokenizer
from lingprof.parsers.neural.saved import CONFIG_FILE, WEIGHTS_FILE, read_config
from lingprof.ud.trees import Tree, join_pieces, spaces_before

if TYPE_CHECKING:
    from lingprof.parsers.neural.network import Network

WEIGHTS = Path(__file__).parent / "weights" / "english"
# Raise this with any change to encoding or decoding that can alter a tree.
DECODING_REVISION = 1
WINDOW_SUBWORDS = 510


class BuiltinParser:
    """The network loads on first use, so a run that is answered from the cache needs no torch."""

    name = "builtin"
    language = "en"

    def __init__(self, weights: Path = WEIGHTS, device: str | None = None) -> None:
        read_config(weights)  # Refuse a wrong folder now, not after hours of generation.
        self._weights, self._device = weights, device
        files = [file_digest(weights / WEIGHTS_FILE), text_digest(weights / CONFIG_FILE)]
        self.version = digest(files, tokenizer.RULES, DECODING_REVISION)[:8]

    @cached_property
    def _network(self) -> "Network":
        from lingprof.inference.devices import choose_device
        from lingprof.inference.linear import pack_linears
        from lingprof.parsers.neural.network import Network

        network = Network.load(self._weights).to(choose_device(self._device))
        pack_linears(network.encoder)
        return network

    def __getstate__(self) -> dict[str, object]:
        """A worker process loads the network for itself."""
        return {name: value for name, value in vars(self).items() if name != "_network"}

    def load(self) -> "Network":
        return self._network

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        texts = [tokenizer.compose(sentence) for sentence in sentences]
        return self.parse_words(texts, [tokenizer.tokenize(text) for text in texts])

    def parse_words(self, texts: Sequence[str], words: Sequence[Sequence[str]]) -> list[Tree]:
        """Parse sentences that are already split into words; `texts` gives their spacing."""
        from lingprof.parsers.neural.decoding import best_trees

        if not all(words):
            raise LingprofError("An empty sentence cannot be parsed. Leave out blank texts.")
        pieces = [self._pieces(text, tokens) for text, tokens in zip(texts, words, strict=True)]
        parsed = iter(best_trees(self._network, [piece for each in pieces for piece in each]))
        return [
            join_pieces([next(parsed) for _ in each], text)
            for each, text in zip(pieces, texts, strict=True)
        ]

    def fits(self, tree: Tree) -> bool:
        return len(self._pieces(tree.text, tree.tokens)) == 1

    def _pieces(self, text: str, tokens: Sequence[str]) -> list[list[tuple[str, list[int]]]]:
        """The words with their subword ids, in runs that each fit the encoder's window."""
        plain = [tokenizer.plain_spelling(token) for token in tokens]
        subwords = self._network.subwords(plain, spaces_before(text, tokens))
        pieces: list[list[tuple[str, list[int]]]] = []
        room = 0
        for token, ids in zip(tokens, subwords, strict=True):
            if len(ids) > room:
                pieces.append([])
                room = WINDOW_SUBWORDS
            pieces[-1].append((token, ids))
            room -= len(ids)
        return pieces
