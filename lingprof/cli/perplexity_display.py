"""What the `perplexity` commands print."""

from itertools import islice
from operator import itemgetter

from datasets import Dataset

from lingprof.cli.display import print_table
from lingprof.evaluation.formats import decimal, with_interval
from lingprof.io.rows import Row, rows_of

_SHOWN_ROWS, _SHOWN_CHARACTERS = 20, 44
_TOP_FEATURES = 10
_ANALYSES = {
    "agreement": "the scores of {}",
    "length": "length alone",
    "all": "all features",
    "group": "the group {}",
    "shuffled": "all, target shuffled",
    "feature": "{}",
}


def print_sentences(split: str, scored: Dataset) -> None:
    shown = list(islice(rows_of(scored), _SHOWN_ROWS))
    print_table(
        f"perplexity/{split}: {len(shown)} of {len(scored):,} sentences",
        ["text", "words", "log_prob", "log_perplexity"],
        map(_cells, shown),
    )


def _cells(row: Row) -> list[object]:
    line = " ".join(row["text"].split())
    text = line if len(line) <= _SHOWN_CHARACTERS else line[: _SHOWN_CHARACTERS - 1] + "…"
    return [text, row["n_words"], decimal(row["log_prob"]), decimal(row["log_perplexity"])]


def print_regressions(name: str, rows: list[Row]) -> None:
    """The figures for all lengths or, without them, for each length that has any."""
    fitted = dict.fromkeys(row["length"] for row in rows if not row["declined"])
    for length in [None] if None in fitted else [None, *fitted]:
        here = [row for row in rows if row["length"] == length]
        shown = [row for row in here if row["analysis"] != "feature"]
        shown += sorted((row for row in here if row["rank"]), key=itemgetter("rank"))[
            :_TOP_FEATURES
        ]
        print_table(
            f"{name}, {f'at length {length}' if length else 'all lengths'}",
            ["predicted from", "n", "Spearman [95%]", "gain over length"],
            map(_fit_cells, shown if length in fitted else shown[:1]),
        )
    print(
        "\nMore of a feature raises (+) or lowers (-) perplexity. For every feature and\n"
        "length, pass --json or run `lingprof report`."
    )


def _fit_cells(row: Row) -> list[object]:
    direction = {1: " (+)", -1: " (-)"}.get(row["direction"], "")
    return [
        _ANALYSES[row["analysis"]].format(row["features"]) + direction,
        f"{row['n']:,}",
        row["declined"] or with_interval(row, "spearman", decimal),
        "" if row["gain"] is None else with_interval(row, "gain", decimal),
    ]
