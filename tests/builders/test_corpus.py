import csv
from pathlib import Path

import numpy as np
import pytest
from datasets import load_dataset

from lingprof import CorpusFigures, build_prompts
from lingprof.builders.exemplars import is_unfit
from lingprof.folder.store import DatasetFolder
from lingprof.io.rows import joined, rows_of
from lingprof.io.spelling import sentence_key
from lingprof.suites.files import default_suite
from lingprof.workflows.build import store_prompts, store_sentences
from tests.samples import files_of


@pytest.fixture(scope="module")
def built(treebanks, tmp_path_factory):
    folder = DatasetFolder(tmp_path_factory.mktemp("built"))
    store_sentences(folder)
    store_prompts(folder, [0, 5])
    return folder


def test_zero_shot_prompts_need_no_treebank(cli, monkeypatch):
    monkeypatch.setenv("LINGPROF_DATA", "nowhere")
    cli("build", "prompts", "--shots", "0", "-o", "prompts.csv")
    with Path("prompts.csv").open(encoding="utf-8") as file:
        prompts = {row["id"]: row["prompt"] for row in csv.DictReader(file)}
    assert len(prompts) == 100
    assert prompts["VERB-3-0shot"] == "Generate a sentence with 3 verbs"
    assert prompts["max_link-16-0shot"].endswith("with the longest dependency link of 16 words")
    cli("build", "prompts", refused=["en_ewt-ud-train.conllu", "LINGPROF_DATA"])


def test_an_unknown_treebank_lists_the_choices(cli):
    cli("build", "sentences", "--treebanks", "etw", refused="ewt, gum, partut")


@pytest.mark.slow
def test_the_corpus_has_the_papers_size(built):
    for config, size in {"sentences": 19_282, "sentences_all": 23_943}.items():
        loaded = load_dataset(str(built.path), config)
        assert list(loaded) == ["train", "validation", "test"]
        assert len({name for split in loaded.values() for name in split["id"][:]}) == size
    assert load_dataset(str(built.path))["test"].num_rows == 2378
    assert built.card().data.license == "cc-by-nc-sa-4.0"


@pytest.mark.slow
def test_the_shipped_figures_are_the_corpus_s(built):
    suite = default_suite()
    computed = CorpusFigures.from_corpus(built.read_config("sentences"), suite)
    assert CorpusFigures.shipped(suite).hashes == computed.hashes
    np.testing.assert_allclose(CorpusFigures.shipped(suite).matrix, computed.matrix, atol=1e-12)


@pytest.mark.slow
def test_exemplars_are_fit_distinct_and_have_the_target_count(built):
    corpus = joined(built.read_config("sentences"))
    by_id = {row["id"]: row for row in rows_of(corpus)}
    prompts = built.read("prompts", "five_shot")
    assert len(prompts) == 100
    for prompt in prompts:
        shown = [by_id[name] for name in prompt["exemplar_ids"]]
        assert [row[f"count_{prompt['property']}"] for row in shown] == [prompt["target"]] * 5
        assert len({sentence_key(row["text"]) for row in shown}) == 5
        assert all(row["text"] in prompt["messages"][0]["content"] for row in shown)
        if prompt["id"] != "NUM-6-5shot":  # That cell has only nine sentences to choose from.
            assert not any(map(is_unfit, shown))
            assert {row["treebank"] for row in shown} == {"ewt"}
    reordered = corpus.select(range(len(corpus) - 1, -1, -1))
    assert build_prompts(sentences=reordered)["five_shot"].to_list() == prompts.to_list()


@pytest.mark.slow
def test_an_ewt_build_is_free_of_non_commercial_terms_and_repeatable(cli, treebanks):
    for folder in ("one", "two"):
        built = cli("build", "sentences", "--treebanks", "ewt", "--dataset", folder, "--json").json
    assert files_of("one") == files_of("two")
    assert sum(built["rows"]["sentences"].values()) == 12_961
    result = cli("build", "prompts", "--dataset", "one", "--json")
    assert result.json["license"] == "cc-by-sa-4.0"
    assert "NUM = 6 has only 4 of 5 exemplars" in result.err
    assert "GUM" not in DatasetFolder("one").card().text
