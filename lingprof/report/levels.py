"""Success by the number of bounds, for each run beside the shipped ones and the baselines."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import Any

from lingprof.evaluation.formats import UNDEFINED, percent, with_interval
from lingprof.evaluation.leaderboard import Board, levels_of
from lingprof.io.rows import Row
from lingprof.report.picture import COLOURS, Picture, new_figure, wrap
from lingprof.report.table import Table


def by_level(board: Board, own: Iterable[Row]) -> Iterator[Picture | Table]:
    levels, runs = levels_of(board, own)
    if not levels:
        return
    figure = new_figure(3.0)
    axes, colours, markers = figure.subplots(), cycle(COLOURS), cycle("osD^vP")
    for row, scores in runs:
        held = [(levels.index(level), score) for level, score in scores.items()]
        places, rates = [at for at, _ in held], [100 * s["success_rate"] for _, s in held]
        is_own, is_script = not row["published"], row["origin"] == "baseline"
        colour = "0.45" if is_script else next(colours)
        style: dict[str, Any] = {
            "lw": 2 if is_own else 0.9,
            "ls": ":" if is_script else "-",
            "ms": 5 if is_own else 3,
        }
        axes.plot(
            places, rates, color=colour, marker=next(markers), label=wrap(row["label"], 40), **style
        )
        if is_own:
            low, high = ([100 * s[end] for _, s in held] for end in ("ci_low", "ci_high"))
            axes.fill_between(places, low, high, color=colour, alpha=0.12, lw=0)
    axes.set_xticks(range(len(levels)), map(str, levels))
    axes.set(xlabel="bounds in the constraint", ylabel="success rate (%)", ylim=(-1, None))
    figure.legend(loc="outside right upper", frameon=False)
    name, title = f"success-by-level-{board.shots}shot", "Success by the number of bounds"
    yield Picture(
        name, title, "Thick lines are this dataset's runs, with their 95% intervals.", figure
    )
    yield Table(
        name,
        title,
        "The percentage of items that were fully met, with a 95% interval.",
        ["model", *(f"{level} bound{'s' * (level != 1)}" for level in levels)],
        [
            [row["label"]]
            + [
                with_interval(s[n], "success_rate", percent) if n in s else UNDEFINED
                for n in levels
            ]
            for row, s in runs
        ],
        [
            {
                key: score[key]
                for key in ("model", "level", "n", "success_rate", "ci_low", "ci_high", "signature")
            }
            for _, scores in runs
            for score in scores.values()
        ],
    )
