"""What the `perplexity` commands print."""

from itertools import islice

from datasets import Dataset

from lingprof.cli.display import print_table
from lingprof.formats import decimal, with_interval
from lingprof.rows import Row, rows_of

_SHOWN_ROWS, _SHOWN_CHARACTERS = 20, 44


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
    """The figures for all lengths. The rest are in the folder, the report and `--json`."""
    overall = [row for row in rows if row["length"] is None]
    shown = [row for row in overall if row["analysis"] != "feature"]
    shown += sorted(
        (row for row in overall if 0 < (row["rank"] or 0) <= 10), key=lambda r: r["rank"]
    )
    if all(row["declined"] for row in shown):
        shown = shown[:1] + [
            row for row in rows if row["analysis"] != "feature" and not row["declined"]
        ]
    print_table(
        name,
        ["analysis", "features", "length", "n", "Spearman [95%]", "gain over length", "direction"],
        (
            [
                row["analysis"],
                row["features"],
                row["length"] or "all",
                f"{row['n']:,}",
                row["declined"] or with_interval(row, "spearman", decimal),
                "" if row["gain"] is None else with_interval(row, "gain", decimal),
                {1: "+", -1: "-"}.get(row["direction"], ""),
            ]
            for row in shown
        ),
    )
