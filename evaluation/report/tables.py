"""The report's tables. Each is shown on the page and saved as CSV and LaTeX."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pandas as pd
import pyarrow as pa

from lingprof.evaluation.report.results import Row, Section
from lingprof.folder.schema import interval_columns
from lingprof.formats import NOT_SIGNIFICANT, UNDEFINED, decimal, percent, with_interval
from lingprof.leaderboard import Board, describe_settings
from lingprof.statistics import Estimate, difference, is_significant
from lingprof.suites.suite import Suite
from lingprof.tables.write import write_table

_LATEX_SIGNS = {"†": r"$^\dagger$", UNDEFINED: "--", "<": "$<$", ">": "$>$", "|": r"\textbar{}"}


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    caption: str
    header: list[str]
    cells: list[list[str]]
    records: list[Row]
    """The figures behind the cells, unrounded, for the CSV file."""
    first_mean: int | None = None
    """The row from which the cells are means."""

    def save(self, folder: Path, signature: str) -> None:
        data = pa.Table.from_pylist(self.records)
        write_table([data], data.schema, folder / f"{self.name}.csv")
        frame = pd.DataFrame(self.cells, columns=self.header)
        style = (
            frame.style.hide(axis="index")
            .format(escape="latex")
            .format_index(escape="latex", axis=1)
        )
        latex = style.to_latex(hrules=True, column_format="l" + "r" * (len(self.header) - 1))
        for sign, command in _LATEX_SIGNS.items():
            latex = latex.replace(sign, command)
        comment = f"% {self.title}. Needs booktabs.\n% {' '.join(signature.split())}\n"
        (folder / f"{self.name}.tex").write_text(comment + latex, encoding="utf-8")


def leaderboard(board: Board) -> Table:
    leads = [_lead(row, following) for row, following in pairwise([*board.rows, None]) if row]
    unused = {"group", "property", "target", "p_value", "control", "control_p_values"}
    unused |= {"treebank_row", "label"}
    return Table(
        f"leaderboard-{board.shots}shot",
        f"Leaderboard, {board.shots}-shot",
        "Rates in percent. A lead whose interval holds 0 may be chance.",
        [
            *("model", "rank", "outputs", "success [95%]", "floor", "lead on next [95%]"),
            *("novel", "Spearman", "settings"),
        ],
        [
            [
                row["label"],
                str(row["rank"] or UNDEFINED),
                f"{row['n']:,}",
                with_interval(row, "success_rate", percent),
                percent(row["floor"]),
                with_interval(lead, "lead", percent),
                percent(row["novel_success_rate"]),
                decimal(row["spearman"]),
                describe_settings(row),
            ]
            for row, lead in zip(board.rows, leads, strict=True)
        ],
        [
            {key: value for key, value in row.items() if key not in unused} | lead
            for row, lead in zip(board.rows, leads, strict=True)
        ],
    )


def diagnostics(section: Section) -> Table:
    rates = {"copies": "copy_rate", "distinct": "distinct_rate", "no answer": "no_answer_rate"}
    rates["cut off"] = "cut_off_rate"
    misses = {"signed miss": "mean_signed_miss", "absolute miss": "mean_absolute_miss"}
    intervals = {"raw Spearman [95%]": ("spearman_raw", decimal)}
    if any(run.overall["fluency_model"] for run in section.runs):
        rates["fluent"] = "fluent_rate"
        intervals["success if fluent [95%]"] = ("fluent_success_rate", percent)
    columns = [*rates.values(), *misses.values(), *(name for name, _ in intervals.values())]
    return Table(
        "diagnostics",
        "What the success rate hides",
        "Rates in percent. A miss is count minus target. The raw mean Spearman keeps "
        "correlations that are not significant.",
        ["model", "shots", *rates, *misses, *intervals],
        [
            [
                run.label,
                str(run.shots),
                *(percent(run.overall[name]) for name in rates.values()),
                *(decimal(run.overall[name]) for name in misses.values()),
                *(with_interval(run.overall, *how) for how in intervals.values()),
            ]
            for run in section.runs
        ],
        [_record(run.overall, columns) for run in section.runs],
    )


def _lead(row: Row, following: Row | None) -> Row:
    """How far a run is ahead of the next ranked one."""
    if not (following and following["rank"]):
        return interval_columns("lead", Estimate())
    rates = (Estimate(r["success_rate"], r["ci_low"], r["ci_high"]) for r in (row, following))
    return interval_columns("lead", difference(*rates))


def paper_tables(section: Section, suite: Suite) -> Iterator[Table]:
    def spearman(row: Row) -> str:
        weak = (
            row["property"] and row["spearman"] is not None and not is_significant(row["p_value"])
        )
        return NOT_SIGNIFICANT if weak else decimal(row["spearman"])

    yield _by_property(
        section,
        suite,
        (
            "success-rate",
            "Success rate (Table 1)",
            "Percent of outputs whose count equals the target.",
        ),
        ["success_rate", "ci_low", "ci_high", "floor"],
        lambda row: percent(row["success_rate"]),
    )
    yield _by_property(
        section,
        suite,
        (
            "spearman",
            "Spearman (Table 1)",
            "Target against count. Means take n.s. (p > 0.05) as 0.",
        ),
        ["spearman", "p_value", "spearman_raw", "spearman_raw_ci_low", "spearman_raw_ci_high"],
        spearman,
    )
    yield _by_property(
        section,
        suite,
        (
            "naturalness",
            "Distance from the treebank (Tables 3 and 6)",
            "Cosine distance between control and treebank matrix rows; lower is more natural. "
            "The last row is Table 3. A row with no significant cell is undefined and left out.",
        ),
        ["cosine_distance"],
        lambda row: decimal(row["cosine_distance"]),
    )
    peaks = ["peaks_at_property", "peaks_at_length"]
    yield Table(
        "peaks",
        "Where the control matrix peaks (Table 2)",
        "How many properties move their own count the most, and how many move sentence length.",
        ["model", "shots", "own count", "length"],
        [
            [
                run.label,
                str(run.shots),
                *(UNDEFINED if run.overall[k] is None else str(run.overall[k]) for k in peaks),
            ]
            for run in section.runs
        ],
        [_record(run.overall, peaks) for run in section.runs],
    )


def feature_ranking(rows: list[Row], length: int | None) -> Table | None:
    """Each feature alone, in the order of the first model's ranking."""
    fits = [r for r in rows if (r["analysis"], r["length"]) == ("feature", length) and r["rank"]]
    if not fits:
        return None
    models = list(dict.fromkeys(row["scored"] for row in fits))
    cell = {
        (row["features"], row["scored"]): f"{with_interval(row, 'spearman', decimal)} "
        f"{'+' if row['direction'] > 0 else '-'} ({row['rank']})"
        for row in fits
    }
    ordered = sorted(fits, key=lambda row: (models.index(row["scored"]), row["rank"]))
    features = dict.fromkeys(row["features"] for row in ordered)
    return Table(
        f"perplexity-features-{length or 'all'}",
        f"Each feature alone, {f'at length {length}' if length else 'all lengths'}",
        "Out-of-fold Spearman [95%], whether more of the feature raises (+) or lowers (-) "
        "perplexity, and its rank.",
        ["feature", *models],
        [[name, *(cell.get((name, model), UNDEFINED) for model in models)] for name in features],
        ordered,
    )


def regression_summary(rows: list[Row]) -> Table:
    shown = [
        r
        for r in rows
        if r["analysis"] == "agreement" or (r["analysis"] != "feature" and r["length"] is None)
    ]
    return Table(
        "perplexity-summary",
        "Agreement, baselines and groups",
        "Spearman [95%]. A shuffled target should come out near 0. The gain is that of the "
        "features with length, over length alone.",
        ["scores", "analysis", "features", "length", "sentences", "Spearman [95%]", "gain [95%]"],
        [
            [
                *(row[key] for key in ("scored", "analysis", "features")),
                str(row["length"] or "all"),
                f"{row['n']:,}",
                row["declined"] or with_interval(row, "spearman", decimal),
                with_interval(row, "gain", decimal),
            ]
            for row in shown
        ],
        [row for row in rows if row["analysis"] != "feature"],
    )


def _by_property(
    section: Section,
    suite: Suite,
    names: tuple[str, str, str],
    columns: list[str],
    show: Callable[[Row], str],
) -> Table:
    runs = section.runs
    lines = {name: [run.properties.get(name) for run in runs] for name in suite.properties}
    lines = {name: rows for name, rows in lines.items() if any(rows)}
    first_mean = len(lines)
    lines |= {f"mean: {group}": [run.groups.get(group) for run in runs] for group in suite.groups}
    lines["mean: all"] = [run.overall for run in runs]
    return Table(
        *names,
        ["property", *(f"{run.label}, {run.shots}-shot" for run in runs)],
        [
            [name, *(show(row) if row else UNDEFINED for row in rows)]
            for name, rows in lines.items()
        ],
        [
            {"property": name} | _record(row, columns)
            for name, rows in lines.items()
            for row in rows
            if row
        ],
        first_mean,
    )


def _record(row: Row, columns: list[str]) -> Row:
    return {
        key: row[key]
        for key in ("model", "shots", "n", *columns, "partial", "evaluation", "signature")
    }
