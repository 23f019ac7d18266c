"""A suite that extends a shipped one, and a comparison across wordings."""

from pathlib import Path

import pytest

from lingprof import load_suite
from tests.samples import write_csv

OWN = "name: {name}\nextend: en-2024\nconstraints: [{constraints}]\n"


def test_the_shipped_suites_are_listed(cli):
    shown = cli("suites").out
    assert "en-2024" in shown and "en-2026" in shown and "500" in shown


def test_a_suite_does_not_take_the_description_of_the_one_that_it_extends(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN.format(name="own", constraints="VERB = 1"))
    assert load_suite(tmp_path / "own.yaml").description is None


@pytest.mark.parametrize(
    ("constraints", "causes"),
    [
        ("VERB = 1, VREB = 2", ["constraints.1", "VREB", "VERB"]),
        ("VERB >= 3 and VERB <= 2", ["constraints.0", "VERB"]),
        ("NOUN = 5 and words <= 3", ["constraints.0", "need 5 words"]),
        ("subord_pre = 2 and subord_prop = 1", ["constraints.0", "add up"]),
    ],
)
def test_a_constraint_that_cannot_be_met_is_refused_with_its_key(cli, constraints, causes):
    Path("own.yaml").write_text(OWN.format(name="own", constraints=constraints))
    cli("build", "prompts", "--suite", "own.yaml", refused=causes)


def test_two_wordings_are_compared_item_by_item_with_no_treebank(cli, monkeypatch, empty_cache):
    monkeypatch.setenv("LINGPROF_DATA", "nowhere")
    items = [f"VERB = 1 and words <= {n}" for n in range(5, 17)]
    for name, prompt, output in [
        ("plain", "{instruction}", "Dogs bark at night."),
        ("polite", "Please. {instruction}", "Dogs bark and howl."),
    ]:
        suite = OWN.format(name=name, constraints=", ".join(items)) + f"prompt: '{prompt}'\n"
        Path(f"{name}.yaml").write_text(suite)
        write_csv("m.csv", [{"constraint": item, "output": output} for item in items])
        cli("build", "prompts", "--suite", f"{name}.yaml")
        cli("evaluate", "m.csv", "--suite", f"{name}.yaml")
    (result,) = cli("compare", "plain:m", "polite:m", "--json").json["comparisons"]
    verb, words = result["properties"]
    assert (result["cells"], result["differences"][0]["difference"]) == (12, 1)
    assert (verb["property"], verb["difference"], words["difference"]) == ("VERB", 1, 0)
    assert 0 < verb["ci_low"] < 1
    assert verb["p_value"] < verb["p_holm"] < 0.01 < words["p_holm"]
