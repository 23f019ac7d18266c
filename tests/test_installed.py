"""The product as others meet it: from a wheel, and its dataset without lingprof at all."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import duckdb
import pytest

import lingprof
from lingprof.folder.schema import CONFIGS
from lingprof.folder.store import DatasetFolder
from tests.samples import ROOT, SMOL

STAGES = ["builders", "dataset_cards", "evaluation", "generation", "perplexity"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_public_name_imports_and_is_documented():
    assert all(getattr(lingprof, name).__doc__ for name in lingprof.__all__)


def test_help_loads_no_heavy_library():
    code = (
        "import sys, lingprof.cli; print(sorted({'torch', 'datasets', 'numpy'} & set(sys.modules)))"
    )
    assert run(sys.executable, "-c", code).strip() == "[]"


@pytest.mark.slow
def test_the_wheel_holds_every_file_of_the_source():
    ignored = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "lingprof-*")
    shutil.copytree(ROOT, "source", symlinks=True, ignore=ignored)
    run(sys.executable, "-m", "build", "source", "--outdir", "dist")
    expected = {
        f"lingprof/{path.relative_to('source').as_posix().removeprefix('lingprof/')}"
        for package in ["lingprof", *STAGES]
        for path in Path("source", package).rglob("*")
        if path.is_file()
    }
    names = zipfile.ZipFile(next(Path("dist").glob("*.whl"))).namelist()
    assert {name for name in names if "dist-info" not in name} == expected


LOAD_ALL = """
import datasets, importlib.util, json
assert importlib.util.find_spec("lingprof") is None
names = datasets.get_dataset_config_names("lingprof-dataset")
print(json.dumps({n: datasets.load_dataset("lingprof-dataset", n).num_rows for n in names}))
"""


@pytest.mark.slow
def test_every_config_of_a_real_run_opens_with_datasets_alone_and_in_duckdb(
    cli, treebanks, tiny_model
):
    options = ["--properties", "VERB", "--samples", "1", "--max-new-tokens", "24", "--json"]
    result = cli("run", SMOL, *options).json
    assert [(row["shots"], row["n"]) for row in result["summary"]] == [(0, 5), (5, 5)]
    assert Path("lingprof-report/index.html").is_file()
    cli("perplexity", "score", tiny_model, "--sample", "60", "--surprisal")
    cli("perplexity", "regress")
    configs = DatasetFolder().manifest().configs
    expected = {
        config: {split: e.rows for split, e in configs[config].items()} for config in CONFIGS
    }

    run(sys.executable, "-m", "venv", "bare")
    run("bare/bin/pip", "install", "--no-compile", f"datasets=={version('datasets')}")
    assert json.loads(run("bare/bin/python", "-c", LOAD_ALL)) == expected

    for config, splits in expected.items():
        table = duckdb.read_parquet(f"lingprof-dataset/{config}/*.parquet")
        duckdb.register(config, table)
        assert len(table.fetchall()) == sum(splits.values())
    joins = {
        "evaluations JOIN generations g USING (id) JOIN prompts p ON g.prompt_id = p.id": 10,
        "(SELECT unnest(exemplar_ids) AS id FROM prompts) JOIN sentences USING (id)": 500,
        "perplexity JOIN sentences_all USING (id, text)": 60,
    }
    assert {
        join: duckdb.sql(f"SELECT count(*) FROM {join}").fetchall()[0][0] for join in joins
    } == joins

    card = DatasetFolder().card().text
    example = re.search(r"```python\n(.*?)```", card, re.DOTALL)[1]
    run("bare/bin/python", "-c", example.replace("path/to/this/folder", "lingprof-dataset"))
    assert "**model-labelled**" in card
    assert "Silveira et al. (2014)" in card
