import csv
import shutil
from pathlib import Path

import pytest
from datasets import Dataset
from playwright.sync_api import expect, sync_playwright

from lingprof import evaluate, score, write_report
from lingprof.io.rows import joined
from lingprof.report import outputs
from tests.conftest import unavailable
from tests.samples import counted_rows, write_csv

HOSTILE = "</script><img src=x onerror=\"document.title='hacked'\">"
MODEL = "=50% of $a_b$ <b>"


@pytest.fixture
def open_page():
    """Open a report offline in headless Chromium. Any request or script error fails the test."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        unavailable("needs chromium on the PATH")
    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(offline=True)
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "request",
            lambda r: r.url.startswith(("file:", "data:", "blob:")) or problems.append(r.url),
        )

        def visit(path):
            page.goto(Path(path).resolve().as_uri())
            return page

        yield visit
    assert problems == []


@pytest.fixture
def spreadsheet():
    rows = [
        {
            "Model": MODEL,
            "Property": "VERB",
            "Target": 1,
            "Output": "Sure! Dogs bark and cats purr.",
        },
        {"Model": MODEL, "Property": "ADJ", "Target": 1, "Output": "A red door opened."},
        {"Model": MODEL, "Property": "ADJ", "Target": 0, "Output": ""},
        {"Model": "other", "Property": "NOUN", "Target": 7, "Output": HOSTILE},
    ]
    return write_csv("sheet.csv", rows, delimiter=";")


def test_a_spreadsheet_becomes_a_report_in_two_commands(cli, spreadsheet):
    assert f"{MODEL} (partial)" in cli("evaluate", spreadsheet).out
    report = Path(cli("report").out.strip()).parent
    assert "<b>" not in (report / "index.html").read_text("utf-8")
    assert "<b>" not in Path("lingprof-dataset/README.md").read_text("utf-8").split("\n---\n")[1]
    for name in (
        "leaderboard",
        "success-by-value-0shot",
        "control-matrices-0shot",
        "treebank-matrix",
    ):
        assert (report / f"figures/{name}.png").read_bytes().startswith(b"\x89PNG")
        assert b"/Type3" not in (report / f"figures/{name}.pdf").read_bytes()
    with (report / "tables/leaderboard-0shot.csv").open(encoding="utf-8") as file:
        first = next(row for row in csv.DictReader(file) if row["published"].lower() == "false")
    assert (first["model"], float(first["success_rate"]), first["rank"]) == (f"'{MODEL}", 1 / 3, "")
    assert r"=50\% of \$a\_b\$ $<$b$>$" in (report / "tables/leaderboard-0shot.tex").read_text(
        "utf-8"
    )


def test_a_report_replaces_only_its_own_files(cli):
    cli("report", refused="Nothing to report")
    for shots in (5, 0):
        write_csv("r.csv", counted_rows(shots=shots)[:1])
        cli("evaluate", "r.csv", "--parser", "stored", "--overwrite")
        cli("report")
        Path("lingprof-report/figures/mine.png").touch()
    assert not list(Path("lingprof-report").rglob("*5shot*"))
    assert Path("lingprof-report/figures/mine.png").exists()
    Path("index.html").write_text("my site", "utf-8")
    cli("report", "-o", ".", refused="no other index.html")


@pytest.mark.slow
def test_the_browser_shows_why_an_output_failed(cli, spreadsheet, open_page):
    cli("evaluate", spreadsheet)
    page = open_page(cli("report").out.strip())
    expect(page.locator(".output")).to_have_count(4)
    expect(page.locator(".output").last).to_contain_text("onerror")
    assert page.title() == "lingprof report"
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 500)")
    page.select_option("[name=run]", MODEL)
    page.select_option("[name=verdict]", "failure")
    expect(page.locator(".output")).to_have_count(1)
    expect(page.locator(".output mark")).to_have_text(["bark", "purr"])
    page.click(".output summary")
    expect(page.locator("svg .relation")).to_have_count(6)
    expect(page.locator(".output pre")).to_have_text("Sure! Dogs bark and cats purr.")
    page.select_option("[name=property]", "ADJ")
    expect(page.locator("#position")).to_have_text("No output matches.")


@pytest.mark.slow
def test_50000_outputs_are_paged_and_a_sample_says_so(parser, open_page, monkeypatch):
    rows = [
        {"property": "VERB", "target": n % 2, "sentence": f"We saw {n % 7} owls."}
        for n in range(1000)
    ]
    judged = evaluate(Dataset.from_list(rows), parser)
    monkeypatch.setattr(outputs, "MAX_OUTPUTS", 50_000)
    page = open_page(write_report("report", score(judged), joined([judged] * 51)))
    expect(page.locator("#outputs")).to_contain_text("random sample of 50,000 of the 51,000")
    expect(page.locator("#position")).to_have_text("1 to 20 of 50,000", timeout=30_000)
    page.click("#next")
    expect(page.locator("#position")).to_have_text("21 to 40 of 50,000")
    page.fill("[name=text]", "3 OWLS")
    expect(page.locator(".output .sentence")).to_have_text(["We saw 3 owls."] * 20)
