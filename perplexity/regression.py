"""The 2021 paper's analyses: which linguistic features predict a model's perplexity."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from datasets import Dataset, DatasetDict
from joblib import Parallel, delayed
from tqdm.auto import tqdm

from lingprof.errors import LingprofError
from lingprof.features.profile import sentence_features
from lingprof.features.syntax import Syntax
from lingprof.folder import schema
from lingprof.parsers.base import Parser, load_parser, parse_cached
from lingprof.perplexity.fits import assign_folds, fit_out_of_fold, gain, interval
from lingprof.rows import Batch, from_rows, map_batches, where
from lingprof.statistics import Labels, spearman
from lingprof.text import sentence_key
from lingprof.trees import Tree

LENGTHS = (10, 15, 20, 25, 30)
SINGLE_FEATURE_LENGTH = 16
MIN_ROWS_TO_CORRELATE = 30
MIN_ROWS_TO_FIT = 50
MIN_ROWS_PER_FEATURE = 3
# Below this many rows, starting worker processes costs more than they save.
_PARALLEL_ROWS = 2500

Row = dict[str, Any]


@cache
def feature_groups() -> dict[str, list[str]]:
    """The paper's 78 features, in its 9 groups."""
    groups: dict[str, list[str]] = yaml.safe_load(
        Path(__file__).with_name("feature-groups.yaml").read_bytes()
    )
    return groups


def all_features() -> list[str]:
    return [name for names in feature_groups().values() for name in names]


def regress(
    scored: Dataset | Mapping[str, Dataset],
    *,
    parser: str | Parser = "builtin",
    language: str = "en",
    seed: int = 0,
) -> DatasetDict:
    """Rows of `regressions` for each result of `score_perplexity`, by the same names.

    Sentences that came without a tree are parsed. Figures for all lengths use only rows marked
    `is_random`. A fit with too few rows is a row with `declined` set.
    """
    named = {"scored": scored} if isinstance(scored, Dataset) else scored
    tables = {name: _profiled(rows, parser, language) for name, rows in named.items()}
    results = DatasetDict()
    for name, table in tables.items():
        identity = {"scored": name} | {key: named[name][0][key] for key in ("model", "settings")}
        rows = [
            row
            for other in tables
            if other != name
            for row in _agreement(table, tables[other], other)
        ]
        rows += _fits(table, name, seed)
        results[name] = from_rows(
            (identity | row for row in rows), schema.features_of(schema.REGRESSIONS)
        )
    return results


def _profiled(scored: Dataset, parser: str | Parser, language: str) -> pd.DataFrame:
    """The sentences that have a score, with the paper's features."""
    if missing := set(schema.PERPLEXITY) - set(scored.column_names):
        raise LingprofError(f"No column {min(missing)}. See `score_perplexity`.")
    kept = ("id", "text", "log_perplexity", "n_words", "is_random")
    features = schema.features_of(
        {name: schema.PERPLEXITY[name] for name in kept}
        | dict.fromkeys(all_features(), (schema.FLOAT, ""))
    )

    load = cache(lambda: load_parser(parser, language=language))

    def profile(batch: Batch) -> Batch:
        rows = [dict(zip(batch, cells, strict=True)) for cells in zip(*batch.values(), strict=True)]
        trees = {}
        if raw := [row["text"] for row in rows if not row["heads"]]:
            trees = {
                text: tree for text, (tree, _) in zip(raw, parse_cached(load(), raw), strict=True)
            }
        profiles = [
            sentence_features(Syntax(Tree.from_row(row) if row["heads"] else trees[row["text"]]))
            for row in rows
        ]
        return {name: [each.get(name, 0) for each in profiles] for name in all_features()}

    usable = where(scored, [value is not None for value in scored["log_perplexity"][:]])
    table = map_batches(usable, profile, features, "Profiling").to_pandas()
    table["duplicate"] = pd.factorize(table["text"].map(lambda text: sentence_key(text) or text))[0]
    return table


def _at_length(table: pd.DataFrame, length: int | None) -> pd.DataFrame:
    """Lengths that were scored on purpose would skew a figure for all lengths."""
    return table[table["is_random"] if length is None else table["n_words"] == length]


def _duplicates(table: pd.DataFrame) -> Labels:
    labels: Labels = table["duplicate"].to_numpy(np.intp)
    return labels


def _too_few(table: pd.DataFrame, length: int | None, needed: int) -> str | None:
    distinct = table["duplicate"].nunique()
    if length is None and not distinct:
        return "needs a whole source or a random sample"
    return f"{distinct} distinct sentences, of {needed} needed" if distinct < needed else None


def _agreement(table: pd.DataFrame, other: pd.DataFrame, other_name: str) -> Iterator[Row]:
    """Spearman between two models' log-perplexities, on the sentences that both scored."""
    theirs = other[["id", "text", "log_perplexity", "is_random"]]
    both = table.merge(theirs, on=["id", "text"], suffixes=("", "_other"))
    both["is_random"] &= both["is_random_other"]
    for length in (None, *LENGTHS) if len(both) else ():
        part = _at_length(both, length)
        row = {"analysis": "agreement", "features": other_name, "length": length, "n": len(part)}
        found = spearman(part["log_perplexity"].to_numpy(), part["log_perplexity_other"].to_numpy())
        if (declined := _too_few(part, length, MIN_ROWS_TO_CORRELATE)) or not found:
            yield row | {"declined": declined or "the scores are constant"}
        else:
            yield row | interval(found.rho, found.influence, _duplicates(part)).columns("spearman")


@dataclass(frozen=True)
class _Plan:
    analysis: str
    label: str
    length: int | None
    columns: tuple[str, ...]

    @property
    def fit(self) -> tuple[int | None, tuple[str, ...], bool]:
        return self.length, self.columns, self.analysis == "shuffled"

    @property
    def with_length(self) -> tuple[None, tuple[str, ...], bool] | None:
        """The fit whose gain over length alone is reported, where there is one."""
        if self.length is not None or self.analysis not in ("all", "group"):
            return None
        return (
            None,
            self.columns if "n_tokens" in self.columns else ("n_tokens", *self.columns),
            False,
        )


def _plans() -> Iterator[_Plan]:
    yield _Plan("length", "n_tokens", None, ("n_tokens",))
    for length in (None, *LENGTHS):
        yield _Plan("all", "all", length, tuple(all_features()))
        for group, names in feature_groups().items():
            yield _Plan("group", group, length, tuple(names))
        yield _Plan("shuffled", "all", length, tuple(all_features()))
    for length in (None, SINGLE_FEATURE_LENGTH):
        yield from (_Plan("feature", name, length, (name,)) for name in all_features())


def _fits(table: pd.DataFrame, name: str, seed: int) -> list[Row]:
    plans = list(_plans())
    parts = {length: _at_length(table, length) for length in {plan.length for plan in plans}}
    declined = {plan: _obstacle(parts[plan.length], plan) for plan in plans}
    wanted = [key for p in plans if not declined[p] for key in (p.fit, p.with_length) if key]
    keys = list(
        dict.fromkeys([*wanted, *([plans[0].fit] if any(k[0] is None for k in wanted) else [])])
    )
    folds = {
        length: assign_folds(_duplicates(parts[length]), seed)
        for length in {key[0] for key in keys}
    }

    def job(length: int | None, columns: tuple[str, ...], shuffled: bool) -> Any:
        y = parts[length]["log_perplexity"].to_numpy()
        y = np.random.default_rng(seed).permutation(y) if shuffled else y
        return delayed(fit_out_of_fold)(parts[length][list(columns)].to_numpy(), y, folds[length])

    workers = Parallel(-1 if len(table) >= _PARALLEL_ROWS else 1, return_as="generator")
    finished = tqdm(workers(job(*key) for key in keys), f"Fitting {name}", len(keys), unit="fit")
    fits = dict(zip(keys, finished, strict=True))

    rows = []
    for plan in plans:
        part = parts[plan.length]
        row: Row = {"analysis": plan.analysis, "features": plan.label, "length": plan.length}
        row |= {"n": len(part), "declined": declined[plan]}
        if not declined[plan]:
            fit, duplicates = fits[plan.fit], _duplicates(part)
            row |= interval(fit.rho, fit.influence, duplicates).columns("spearman")
            if len(plan.columns) == 1:
                row["direction"] = 1 if fit.slope > 0 else -1
            if plan.with_length:
                gained = gain(fits[plan.with_length], fits[plans[0].fit], duplicates)
                row |= schema.interval_columns("gain", gained)
        rows.append(row)
    for length in (None, SINGLE_FEATURE_LENGTH):
        single = [
            r
            for r in rows
            if (r["analysis"], r["length"]) == ("feature", length) and not r["declined"]
        ]
        for rank, row in enumerate(sorted(single, key=lambda row: -row["spearman"]), 1):
            row["rank"] = rank
    return rows


def _obstacle(part: pd.DataFrame, plan: _Plan) -> str | None:
    needed = max(MIN_ROWS_TO_FIT, MIN_ROWS_PER_FEATURE * len(plan.columns))
    if reason := _too_few(part, plan.length, needed):
        return reason
    return "constant in these sentences" if part[list(plan.columns)].nunique().max() < 2 else None
