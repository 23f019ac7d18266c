"""The 2021 paper's 78 features of each scored sentence."""

import logging
from functools import cache
from pathlib import Path

import pandas as pd
import yaml
from datasets import Dataset

from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.io.rows import Batch, as_batch, map_batches, where
from lingprof.io.spelling import sentence_key
from lingprof.parsers.base import Parser, checked, parse_cached
from lingprof.parsers.registry import load_parser
from lingprof.ud.profile import sentence_features
from lingprof.ud.syntax import Syntax
from lingprof.ud.trees import trees_of

log = logging.getLogger(__name__)


@cache
def feature_groups() -> dict[str, list[str]]:
    """The paper's 78 features, in its 9 groups."""
    groups: dict[str, list[str]] = yaml.safe_load(
        Path(__file__).with_name("feature-groups.yaml").read_bytes()
    )
    return groups


def all_features() -> list[str]:
    return [name for names in feature_groups().values() for name in names]


def profiled(scored: Dataset, parser: str | Parser, language: str) -> pd.DataFrame:
    """The sentences that have a score and a tree, with the paper's features.

    `duplicate` is a label that sentences share if they differ only in case and punctuation.
    """
    if missing := set(schema.PERPLEXITY) - {"origin"} - set(scored.column_names):
        raise LingprofError(f"No column {min(missing)}. See `score_perplexity`.")
    kept = ("id", "text", "log_perplexity", "n_words", "is_random")
    features = schema.features_of(
        {name: schema.PERPLEXITY[name] for name in kept}
        | dict.fromkeys(all_features(), (schema.FLOAT, ""))
    )
    load = cache(lambda: load_parser(parser, language=language))

    def profile(batch: Batch) -> Batch:
        given = list(zip(batch["text"], trees_of(batch), strict=True))
        raw = [text for text, tree in given if not tree.heads]
        parsed = (tree for tree, _ in parse_cached(load(), raw)) if raw else iter(())
        trees = (checked(t, "The source") if t.heads else next(parsed) for _, t in given)
        profiles = (sentence_features(Syntax(tree)) if tree else {} for tree in trees)
        return as_batch(profiles, all_features(), absent=0)

    usable = where(scored, [value is not None for value in scored["log_perplexity"][:]])
    table = map_batches(usable, profile, features, "Profiling").to_pandas()
    table["duplicate"] = pd.factorize(table["text"].map(lambda text: sentence_key(text) or text))[0]
    if unparsed := int((table["n_tokens"] == 0).sum()):
        log.warning("Left out %d sentences that the parser failed on.", unparsed)
    return table[table["n_tokens"] > 0]
