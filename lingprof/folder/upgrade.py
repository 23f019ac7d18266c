"""Let a config gain columns: a read fills in what is missing, and a write levels the splits."""

from collections.abc import Mapping

from datasets import Dataset

from lingprof.configs.filling import filled
from lingprof.io.hashing import digest
from lingprof.io.rows import Row, all_features_of
from lingprof.suites.suite import Suite

_INTERVALS = (
    *("spearman_raw", "copy_rate", "novel_success_rate", "no_answer_rate", "fluent_rate"),
    "fluent_success_rate",
)
_FORMAT_1_SCORES = (
    *("model", "shots", "group", "property", "target", "n", "success_rate", "ci_low", "ci_high"),
    *("floor", "partial", "spearman", "p_value", "cosine_distance", "distinct_rate"),
    *("cut_off_rate", "unparsed_rate", "mean_signed_miss", "mean_absolute_miss"),
    *("peaks_at_property", "peaks_at_length", "control", "control_p_values", "treebank_row"),
    *("from_paper", "evaluation", "judge", "signature", "fluency_model", "settings"),
    *(name + end for name in _INTERVALS for end in ("", "_ci_low", "_ci_high")),
)


def current_rows(config: str, rows: Dataset, suite: Suite) -> Dataset:
    """Stored rows with the columns that their config has today."""
    is_ours = {"id", "model"} & set(rows.column_names)
    return filled(config, rows, known={"suite": suite.id}) if is_ours else rows


def levelled(config: str, splits: Mapping[str, Dataset]) -> dict[str, Dataset]:
    """Every split with the columns that any has, without which `load_dataset` would fail."""
    features = all_features_of(rows.features for rows in splits.values())
    return {
        split: filled(config, rows, features).select_columns(list(features))
        for split, rows in splits.items()
    }


def scores_version(scores: Mapping[str, list[Row]]) -> str:
    """A digest of one evaluation's scores that columns added since format 1 do not move."""
    return digest(
        {
            level: [{name: row[name] for name in _FORMAT_1_SCORES} for row in rows]
            for level, rows in scores.items()
        }
    )
