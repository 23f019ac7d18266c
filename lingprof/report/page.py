"""Assemble the report: one self-contained HTML page, and its figures and tables as files."""

import base64
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl
from datasets import Dataset, DatasetDict

from lingprof.configs.signature import Signature
from lingprof.errors import LingprofError
from lingprof.evaluation.agreement import Agreement, agreements
from lingprof.evaluation.formats import decimal, percent, with_interval
from lingprof.evaluation.frames import suite_of
from lingprof.evaluation.leaderboard import describe_settings, marks_of, shipped_standings
from lingprof.folder.manifest import split_name
from lingprof.io.hashing import digest
from lingprof.io.rows import rows_of
from lingprof.parsers.ceiling import known_ceiling
from lingprof.report import (
    control_figures,
    control_tables,
    judge_tables,
    perplexity_figures,
    perplexity_tables,
)
from lingprof.report.contrast import contrast_plot, contrast_table, findings
from lingprof.report.files import PAGE, check_folder, replace_files
from lingprof.report.languages import side_by_side
from lingprof.report.levels import by_level
from lingprof.report.outputs import pack_outputs
from lingprof.report.picture import STYLE, Picture
from lingprof.report.results import Section, Study, key_of, sections_of
from lingprof.report.stories import stories_of
from lingprof.report.table import Table
from lingprof.suites.suite import Suite
from lingprof.version import __version__

_Item = Picture | Table
_WEB = Path(__file__).with_name("web")


def write_report(
    folder: str | Path,
    scores: DatasetDict | None = None,
    evaluations: Dataset | Mapping[str, Dataset] | None = None,
    regressions: Mapping[str, Dataset] | None = None,
    suite: Suite | str | None = None,
    *,
    contrast: DatasetDict | None = None,
    shipped: bool = True,
) -> Path:
    """Write `index.html`, `figures/` and `tables/` into `folder`, and return the page's path.

    The page shows whichever results it is given: those of `score`, `evaluate`, `regress` and
    `contrast`. Without `shipped`, it leaves out the scores that come with lingprof.
    """
    judged = {"evaluations": evaluations} if isinstance(evaluations, Dataset) else evaluations or {}
    scores = scores or DatasetDict()
    study = Study(
        suite_of([*scores.values(), *judged.values()], suite), scores, judged, regressions or {}
    )
    return write_studies(Path(folder), [study], contrast=contrast, shipped=shipped)


def write_studies(
    folder: Path,
    studies: list[Study],
    newest: Iterable[str] = (),
    contrast: DatasetDict | None = None,
    shipped: bool = True,
) -> Path:
    """The page opens with a run of the first study: one of the `newest` splits, if there is one."""
    published = shipped_standings() if shipped else []
    sections = [section for study in studies for section in sections_of(study, published)]
    fits = {
        s.suite.name: [r for rows in s.regressions.values() for r in rows_of(rows)] for s in studies
    }
    fits = {name: rows for name, rows in fits.items() if rows}
    if not (sections or fits or contrast):
        raise LingprofError(
            "Nothing to report. Run `lingprof evaluate` or `lingprof perplexity regress` "
            "first, with the same --dataset."
        )
    check_folder(folder)
    pairs = [pair for study in studies for pair in agreements(study.evaluations, study.suite)]
    disputed = {row["id"] for pair in pairs for row in pair.disagreements}
    fixed = [section for section in sections if not section.suite.constraints]
    fixed = [section for section in fixed if section.suite is fixed[0].suite]
    stories, has_outputs = stories_of(sections, list(newest)), any(s.evaluations for s in studies)

    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix=".lingprof-") as scratch,
        mpl.rc_context(STYLE),
    ):
        files = _Files(Path(scratch))
        context = {
            "stories": stories,
            "fixed": fixed,
            "sections": [_section(each, files, len(sections) > 1, pairs) for each in sections],
            "languages": files.save(side_by_side(sections)),
            "judges": [_judges(pair, files) for pair in pairs],
            "treebank": files.save(
                control_figures.treebank_matrix(fixed, fixed[0].suite) if fixed else ()
            ),
            "regressions": {
                name: files.save(_regressions(rows), subfolder=name * (len(fits) > 1))
                for name, rows in fits.items()
            },
            "target": next(map(perplexity_tables.target_of, fits.values()), None),
            "findings": list(findings(contrast)) if contrast else [],
            "contrast": files.save(_contrast(contrast)) if contrast else [],
            "outputs": pack_outputs(studies, stories, disputed) if has_outputs else None,
            "notices": [notice for study in studies for notice in study.notices],
        }
        html = _environment().get_template("page.html.jinja").render(context, version=__version__)
        (Path(scratch) / PAGE).write_text(html, encoding="utf-8")
        replace_files(Path(scratch), folder)
    return folder / PAGE


def _environment() -> jinja2.Environment:
    def verbatim(name: str) -> str:
        return (_WEB / name).read_text("utf-8")

    loader = jinja2.FileSystemLoader(_WEB)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    shown = (percent, decimal, with_interval, key_of, describe_settings, verbatim)
    environment.globals.update({function.__name__: function for function in shown})
    return environment


class _Files:
    def __init__(self, root: Path) -> None:
        self.root = root

    def save(
        self, items: Iterable[_Item], signature: str = "", subfolder: str = ""
    ) -> list[dict[str, Any]]:
        """Save each figure or table, and return what the template needs to show and offer it."""
        shown = []
        for item in items:
            place = Path("tables" if isinstance(item, Table) else "figures", subfolder)
            (self.root / place).mkdir(parents=True, exist_ok=True)
            block: dict[str, Any] = {
                "item": item,
                "file": (place / item.name).as_posix(),
                "width": None,
            }
            if isinstance(item, Table):
                item.save(self.root / place, signature)
            else:
                with warnings.catch_warnings():
                    warnings.filterwarnings("ignore", "Glyph .* missing from font")
                    item.save(self.root / place)
                block["width"] = round(item.figure.get_figwidth() * 130)
            saved = (self.root / place).glob(f"{item.name}.*")
            block["files"] = {
                p.suffix[1:]: base64.b64encode(p.read_bytes()).decode() for p in saved
            }
            shown.append(block)
        return shown


def _section(
    section: Section, files: _Files, one_of_several: bool, pairs: list[Agreement]
) -> dict[str, Any]:
    suite, first = section.suite, section.runs[0].overall
    judge, signature = Signature.read(first["signature"]).judge, first["signature"]
    subfolder = (
        f"{suite.name}-{split_name(first['judge'])}-{digest(section.signature)[:6]}"
        * one_of_several
    )
    ceiling = known_ceiling(suite, judge)
    unsteady = {
        (swap[place], swap["shots"])
        for pair in pairs
        if {judge, section.signature} & set(pair.judges)
        for swap in pair.swaps
        for place in ("ahead", "behind")
    }
    levels = [row for run in section.runs for row in run.levels.values()]
    items: list[_Item] = [
        *(control_tables.leaderboard(board, unsteady) for board in section.boards),
        control_figures.leaderboard(section),
        *(item for board in section.boards for item in by_level(board, levels)),
        control_tables.diagnostics(section),
        *control_tables.paper_tables(section, suite),
        *control_figures.success_by_value(section, suite),
        *(() if suite.constraints else control_figures.control_matrices(section, suite)),
    ]
    return {
        "section": section,
        "judge": first["judge"],
        "signature": signature,
        "ceiling": ceiling,
        "accuracy": files.save(
            [judge_tables.ceiling(ceiling)] if ceiling else [], signature, subfolder
        ),
        "unsteady": unsteady,
        "marks": marks_of(section.boards),
        "fluency_models": sorted({run.overall["fluency_model"] for run in section.runs} - {None}),
        "blocks": files.save(items, signature, subfolder),
    }


def _judges(pair: Agreement, files: _Files) -> dict[str, Any]:
    signed, subfolder = " and ".join(pair.judges), f"judges-{digest(pair.judges)[:6]}"
    return vars(pair) | {
        "tables": files.save(judge_tables.agreement_tables(pair), signed, subfolder)
    }


def _contrast(result: DatasetDict) -> list[_Item]:
    return [contrast_plot(result), contrast_table(result)] if len(result["features"]) else []


def _regressions(fits: list[dict[str, Any]]) -> list[_Item]:
    fits = perplexity_tables.with_readable_names(fits)
    lengths = dict.fromkeys(row["length"] for row in fits if row["analysis"] == "feature")
    rankings = filter(None, (perplexity_tables.feature_ranking(fits, length) for length in lengths))
    pictures = [*perplexity_figures.by_group(fits), *perplexity_figures.by_feature(fits)]
    return [*pictures, perplexity_tables.regression_summary(fits), *rankings]
