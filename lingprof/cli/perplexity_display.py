"""What the `perplexity` commands print."""

from itertools import islice
from operator import itemgetter
from pathlib import Path
from textwrap import fill

from datasets import Dataset, DatasetDict

from lingprof.cli.display import print_json, print_table, save_rows
from lingprof.evaluation.formats import decimal, percent, with_interval
from lingprof.io.rows import Row, joined, rows_of
from lingprof.io.spelling import visible

_SHOWN_ROWS, _SHOWN_WORDS, _SHOWN_CHARACTERS = 20, 40, 44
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


def print_words(words: Dataset) -> None:
    shown = list(islice(rows_of(words), _SHOWN_WORDS))
    print_table(
        f"Surprisal in {shown[0]['unit']}: {len(shown)} of {len(words):,} words",
        ["word", "position", "surprisal", "subword_surprisal"],
        (
            [(row["word"] or "")[:_SHOWN_CHARACTERS], row["position"] or ""]
            + [decimal(row[name]) for name in ("surprisal", "subword_surprisal")]
            for row in shown
        ),
    )
    if len(words) > len(shown):
        print("\nFor all of them, pass -o FILE or --json.")


def print_pairs(groups: Dataset) -> None:
    print_table(
        "How often the acceptable sentence is likelier",
        ["group", "pairs", "accuracy % [95%]"],
        (
            [
                {None: "all", "": "(blank)"}.get(row["group"], row["group"]),
                f"{row['n']:,}",
                with_interval(row, "accuracy", percent),
            ]
            for row in rows_of(groups)
        ),
    )
    if ties := groups[0]["ties"]:
        print(f"\nIn {ties:,} pairs the two scores are equal, which counts as wrong.")


def show_regressions(results: DatasetDict, output: Path | None, json: bool) -> None:
    if output:
        save_rows(joined(results), output)
    if json:
        print_json({"regressions": list(rows_of(joined(results)))})
    for name, rows in () if json else results.items():
        _print_regressions(name, list(rows_of(rows)))


def _print_regressions(name: str, rows: list[Row]) -> None:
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
    target = visible(rows[0]["target"] or "perplexity")
    note = (
        f"More of a feature goes with more (+) or less (-) {target}. For every feature and length, "
        "pass --json or see the report."
    )
    print(f"\n{fill(note, 80)}")


def _fit_cells(row: Row) -> list[object]:
    direction = {1: " (+)", -1: " (-)"}.get(row["direction"], "")
    return [
        _ANALYSES[row["analysis"]].format(row["features"]) + direction,
        f"{row['n']:,}",
        row["declined"] or with_interval(row, "spearman", decimal),
        "" if row["gain"] is None else with_interval(row, "gain", decimal),
    ]
