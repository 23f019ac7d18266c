"""How long the report takes to answer a filter at 100,000 outputs, in Chromium."""

import json
import shutil
import tempfile
from pathlib import Path

from measure import timed
from playwright.sync_api import sync_playwright

import lingprof
from lingprof.io.rows import joined

EXAMPLE = Path(__file__).parent.parent / "docs" / "examples" / "smollm2-135m.jsonl"
FILTER = """async ([name, value]) => {
  const start = performance.now(), field = document.querySelector(`[name=${name}]`);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return Math.round(performance.now() - start);
}"""

judged = lingprof.evaluate(list(map(json.loads, EXAMPLE.read_bytes().splitlines()))[:250])
with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    path = lingprof.write_report(folder, lingprof.score(judged), joined([judged] * 400))
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    seconds, _ = timed(
        lambda: (page.goto(f"{path.as_uri()}#outputs"), page.wait_for_selector(".output"))
    )
    filters = [("verdict", "failure"), ("bound", "missed"), ("text", "the"), ("property", "VERB")]
    slowest = max(page.evaluate(FILTER, each) for each in filters)
    size = path.stat().st_size / 1e6
    print(f"{size:.0f} MB load in {seconds:.1f} s, and a filter takes at most {slowest} ms")
