"""The two papers' figures, redrawn. Colours are Okabe and Ito's, or colour-blind-safe maps."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from lingprof.evaluation.report.results import Row, Run, Section
from lingprof.statistics import Floats, is_significant
from lingprof.suites.suite import Suite

STYLE: dict[Any, Any] = {
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "text.parse_math": False,  # A model's name may hold dollar signs.
    "savefig.dpi": 200,
}
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "osD^vP"
_WIDTH = 7.2
_TOP_FEATURES = 20


@dataclass(frozen=True)
class Picture:
    name: str
    title: str
    caption: str
    figure: Figure

    def save(self, folder: Path) -> bytes:
        """Write the PDF and the PNG, and return the PNG."""
        self.figure.savefig(folder / f"{self.name}.png")
        self.figure.set_layout_engine("none")  # The layout is settled; solving it again is slow.
        self.figure.savefig(folder / f"{self.name}.pdf", metadata={"CreationDate": None})
        return (folder / f"{self.name}.png").read_bytes()


def leaderboard(section: Section) -> Picture:
    heights = [len(board.rows) + 0.6 for board in section.boards]
    figure = _figure(0.55 + 0.2 * sum(heights) + 0.25 * len(heights))
    panels = figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    for axes, board in zip(panels, section.boards, strict=True):
        for place, row in enumerate(board.rows):
            rate, low, high = (100 * row[key] for key in ("success_rate", "ci_low", "ci_high"))
            face = "white" if row["partial"] else _COLOURS[0]
            errors = [[rate - low], [high - rate]]
            axes.errorbar(
                rate, place, xerr=errors, fmt="o", color=_COLOURS[0], mfc=face, ms=4, capsize=2
            )
            axes.vlines(100 * row["floor"], place - 0.5, place + 0.5, "0.45", linewidth=1)
            if (row["copy_rate"] or 0) >= 0.005:
                axes.plot(100 * row["novel_success_rate"], place, "x", color=_COLOURS[1], ms=5)
        axes.set_yticks(range(len(board.rows)), [_wrap(row["label"], 60) for row in board.rows])
        axes.set(ylim=(len(board.rows) - 0.4, -0.6), title=f"{board.shots}-shot")
        axes.grid(axis="x", color="0.92")
    panels[-1].set(xlabel="success rate (%)", xlim=(0, None))
    caption = (
        "Success rate with its 95% interval. The grey line is the floor. A cross marks the novel "
        "success rate where at least 0.5% of outputs are copies. A hollow point is a partial run."
    )
    return Picture("leaderboard", "Success rate", caption, figure)


def success_by_value(section: Section, suite: Suite) -> Iterator[Picture]:
    styles = dict(zip(section.labels, zip(cycle(_COLOURS), cycle(_MARKERS)), strict=False))
    for shots in section.shots:
        runs = section.at(shots)
        names = [name for name in suite.properties if any(name in run.properties for run in runs)]
        figure, panels = _grid(len(names), 5, 1.2, extra=0.6 + 0.15 * math.ceil(len(runs) / 3))
        lines = {}
        for axes, name in zip(panels, names, strict=True):
            values = sorted({value for run in runs for prop, value in run.values if prop == name})
            for run in runs:
                rows = [run.values.get((name, value)) for value in values]
                rates = [100 * row["success_rate"] if row else np.nan for row in rows]
                colour, marker = styles[run.label]
                (lines[run.label],) = axes.plot(rates, color=colour, marker=marker, ms=2.5, lw=1)
            axes.set_xticks(range(len(values)), map(str, values))
            axes.set_yticks([0, 50, 100])
            axes.set(title=name, ylim=(-6, 106))
        figure.supylabel("success rate (%)", size=8)
        figure.supxlabel("target value", size=8)
        labels = [_wrap(label, 45) for label in lines]
        figure.legend(
            list(lines.values()), labels, loc="outside upper center", ncols=3, frameon=False
        )
        title = f"Success by target value, {shots}-shot (Figure 2)"
        yield Picture(f"success-by-value-{shots}shot", title, "", figure)


def control_matrices(section: Section, suite: Suite) -> Iterator[Picture]:
    caption = (
        "Spearman between each controlled property's target (rows) and the counts of the outputs "
        "(columns). Grey cells are not significant or undefined."
    )
    for shots in section.shots:
        matrices = {run.label: _control_matrix(run, suite) for run in section.at(shots)}
        title = f"Control matrices, {shots}-shot (Figure 3)"
        yield Picture(f"control-matrices-{shots}shot", title, caption, _matrices(matrices, suite))


def treebank_matrix(sections: Sequence[Section], suite: Suite) -> Iterator[Picture]:
    runs = [run for section in sections for run in section.runs]
    known = {name: row["treebank_row"] for run in runs for name, row in run.properties.items()}
    if any(known.values()):
        blank = [None] * (len(suite.properties) + 1)
        matrix = np.array([known.get(name) or blank for name in suite.properties], float)
        caption = "The same in the corpus, over sentences whose count is one of the row's values."
        yield Picture(
            "treebank-matrix",
            "Treebank matrix (Figure 4)",
            caption,
            _matrices({"treebank": matrix}, suite),
        )


def perplexity_groups(rows: list[Row]) -> Iterator[Picture]:
    fits = [row for row in rows if row["analysis"] in ("length", "all", "group")]
    if all(row["declined"] for row in fits):
        return
    models, groups, lengths = (
        list(dict.fromkeys(r[key] for r in fits)) for key in ("scored", "features", "length")
    )
    rho = {(row["scored"], row["features"], row["length"]): row["spearman"] for row in fits}
    figure, panels = _grid(len(models), 2, 3.0)
    for axes, model in zip(panels, models, strict=True):
        matrix = np.array([[rho.get((model, g, n)) for n in lengths] for g in groups], float)
        names = [{"n_tokens": "length alone", "all": "all 78 features"}.get(g, g) for g in groups]
        _annotated(axes, matrix, names, [str(n or "all") for n in lengths])
        axes.set(title=_wrap(model, 45), xlabel="sentence length")
    caption = "Out-of-fold Spearman × 100 of LinearSVR predictions. Grey cells were not fitted."
    yield Picture(
        "perplexity-groups", "Perplexity from groups of features (Figure 1)", caption, figure
    )


def perplexity_features(rows: list[Row]) -> Iterator[Picture]:
    fits = [row for row in rows if row["rank"]]
    if not fits:
        return
    lengths = list(dict.fromkeys(row["length"] for row in fits))
    figure, panels = _grid(len(lengths), 2, 4.9)
    for axes, length in zip(panels, lengths, strict=True):
        found = {(r["features"], r["scored"]): r for r in fits if r["length"] == length}
        models = list(dict.fromkeys(model for _, model in found))
        first = sorted(
            (r for r in found.values() if r["scored"] == models[0]), key=lambda r: r["rank"]
        )
        names = [row["features"] for row in first[:_TOP_FEATURES]]
        cells = [[found.get((name, model)) for model in models] for name in names]
        matrix = np.array([[r and r["spearman"] for r in line] for line in cells], float)
        notes = [
            [f" {'↑' if r['direction'] > 0 else '↓'} ({r['rank']})" if r else "" for r in line]
            for line in cells
        ]
        _annotated(
            axes, matrix, names, [_wrap(model, 36 // len(models)) for model in models], notes
        )
        axes.set_title(f"length {length}" if length else "all lengths")
    caption = (
        "The first model's top features: Spearman × 100, whether more of the feature raises (↑) or "
        "lowers (↓) perplexity, and its rank for each model."
    )
    yield Picture(
        "perplexity-features", "Perplexity from single features (Figure 2)", caption, figure
    )


def _figure(height: float, width: float = _WIDTH) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def _grid(
    panels: int, across: int, row_height: float, extra: float = 0
) -> tuple[Figure, list[Any]]:
    columns, rows = min(panels, across), math.ceil(panels / across)
    figure = _figure(rows * row_height + extra, max(_WIDTH * columns / across, 4.6))
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(panels)]


def _wrap(label: str, width: int) -> str:
    return textwrap.fill(label, max(width, 8), max_lines=4)


def _control_matrix(run: Run, suite: Suite) -> Floats:
    matrix = np.full((len(suite.properties), len(suite.properties) + 1), np.nan)
    for place, name in enumerate(suite.properties):
        if row := run.properties.get(name):
            cells = zip(row["control"], row["control_p_values"], strict=True)
            matrix[place] = [rho if is_significant(p) else np.nan for rho, p in cells]
    return matrix


def _matrices(matrices: dict[str, Floats], suite: Suite) -> Figure:
    across = 3 if len(matrices) > 4 else 2
    figure, panels = _grid(
        len(matrices), across, 4.0 if len(matrices) == 1 else 6.9 / across + 0.45
    )
    names = list(suite.properties)
    colours = mpl.colormaps["RdBu_r"].with_extremes(bad="0.8")
    for place, (axes, (label, matrix)) in enumerate(zip(panels, matrices.items(), strict=True)):
        image = axes.imshow(
            matrix, cmap=colours, vmin=-1, vmax=1, aspect="auto", interpolation="none"
        )
        axes.set_xticks(range(len(names) + 1), [*names, "n_tokens"], rotation=90)
        if place % across:
            axes.set_yticks([])
        else:
            axes.set_yticks(range(len(names)), names)
        axes.tick_params(length=0, labelsize=5.5 if across == 3 else 6.5)
        axes.spines[:].set_visible(False)
        axes.set_title(_wrap(label, 100 // across))
    figure.colorbar(image, ax=panels, shrink=0.5, aspect=30, pad=0.02, label="Spearman")
    return figure


def _annotated(
    axes: Any,
    matrix: Floats,
    rows: list[str],
    columns: list[str],
    notes: list[list[str]] | None = None,
) -> None:
    colours = mpl.colormaps["Blues"].with_extremes(bad="0.88")
    axes.imshow(matrix, cmap=colours, vmin=0, vmax=0.9, aspect="auto", interpolation="none")
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    for (row, column), value in np.ndenumerate(matrix):
        if not np.isnan(value):
            text = f"{100 * value:z.0f}" + (notes[row][column] if notes else "")
            axes.text(
                column,
                row,
                text,
                ha="center",
                va="center",
                color="white" if value > 0.55 else "black",
            )
