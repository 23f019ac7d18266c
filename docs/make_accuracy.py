"""Write the measured accuracy into the tables of docs/, and draw the calibration plot."""

import runpy
from pathlib import Path

from lingprof.evaluation.formats import percent
from lingprof.evaluation.leaderboard import shipped_standings
from lingprof.languages.registry import known_languages, language_of
from lingprof.parsers.accuracy import is_rough, measurements
from lingprof.report.picture import COLOURS, new_figure
from lingprof.suites.files import default_suite, shipped_suite

DOCS = Path(__file__).parent
filled = runpy.run_path(str(DOCS / "make_leaderboard.py"))["filled"]


def judge(row):
    return row["parser"].partition("@")[0]


def name(row):
    return row["treebank"].partition(",")[0]


def rates(row, *keys):
    return [percent(row[key]) for key in keys]


def suites():
    for code in (code for code in known_languages() if code != "en"):
        suite = shipped_suite(f"{code}-2026")
        scripts = {r["model"]: r for r in shipped_standings() if suite.id in r["signature"]}
        lacking = [
            f"`{each}`" for each in default_suite().properties if each not in suite.properties
        ]
        yield [
            f"`{suite.name}`",
            language_of(code).name,
            str(len(suite.items)),
            ", ".join(lacking),
            *(percent(scripts[each]["success_rate"]) for each in ("parrot", "best fixed sentence")),
        ]


def pages():
    english = [row for row in measurements() if row["language"] == "en"]
    others = [row for row in measurements() if row["language"] != "en"]
    parsing = ("Words", "UPOS", "Lemmas", "LAS")
    tables = {
        "parser.md": {
            "parser": (
                [f"`{judge(r)}`", name(r), *rates(r, *parsing, "all_counts_exact")] for r in english
            )
        },
        "languages.md": {
            "test file": (
                [
                    name(r) + " ≈" * is_rough(r["parser"], r["language"]),
                    *rates(r, *parsing, "counts_exact", "inflections_accepted"),
                ]
                for r in others
            ),
            "suite": suites(),
        },
        "confidence.md": {
            "test file": (
                [
                    name(r),
                    f"`{judge(r)}`",
                    *rates(r, "right", "sure", "sure_right", "wrong_unsure"),
                    f"{r['calibration_error']:.3f}",
                ]
                for r in english + others
            )
        },
    }
    return {DOCS / page: filled(DOCS / page, each) for page, each in tables.items()}


def draw_calibration():
    figure = new_figure(3.6, 5.2)
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.6", lw=0.8, ls="--", label="perfect calibration")
    for colour, parser in zip(COLOURS, dict.fromkeys(map(judge, measurements())), strict=False):
        bins = {}
        for n, said, found in (p for r in measurements() if judge(r) == parser for p in r["curve"]):
            bins.setdefault(min(int(said * 10), 9), []).append((n, said, found))
        points = [
            [sum(p[0] * p[at] for p in each) / sum(p[0] for p in each) for at in (1, 2)]
            for _, each in sorted(bins.items())
        ]
        axes.plot(*zip(*points, strict=True), "o-", color=colour, ms=3, label=parser)
    axes.set(
        xlabel="the confidence that the judge gave", ylabel="the share of verdicts that were right"
    )
    axes.legend(frameon=False)
    figure.savefig(DOCS / "calibration.png", dpi=120)


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
    draw_calibration()
