"""The real Trankit, in the environment that `parser setup` makes, with a toy pipeline."""

import json
import os
import signal
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest
from huggingface_hub.errors import LocalEntryNotFoundError

from lingprof import LingprofError
from lingprof.parsers import external
from lingprof.parsers.registry import load_parser
from lingprof.parsers.trankit import parser as worker_module
from lingprof.parsers.trankit import setup
from lingprof.ud.conllu import format_conllu, read_conllu
from tests.parsers.toy import write_toy_treebank
from tests.samples import write_csv

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def toy(tmp_path_factory, private_caches):
    """Set up Trankit with a toy pipeline in the place, and the format, of its English archive."""
    folder = tmp_path_factory.mktemp("trankit")

    def unreachable(repository, file):
        raise LocalEntryNotFoundError(f"no way to {repository}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(setup, "hf_hub_download", unreachable)
        with pytest.raises(LingprofError, match=r"setup trankit --language en`.*--from english"):
            setup.set_up("en")
        write_toy_treebank(folder)
        (folder / "xlm-roberta-base").symlink_to(setup.encoder_folder("xlm-roberta-base"))
        script = Path(__file__).with_name("train_trankit.py")
        offline = os.environ | {"HF_HUB_OFFLINE": "1"}
        subprocess.run(setup.command(str(script)), cwd=folder, env=offline, check=True)
        with ZipFile(folder / "english.zip", "w") as archive:
            for file in folder.glob("toy/*/customized/customized*"):
                archive.write(file, file.name.replace("customized", "english"))
        hosted = {("uonlp/trankit", "models/v1.0.0/xlm-roberta-base/english.zip"): archive.filename}
        patch.setattr(setup, "hf_hub_download", lambda *asked: hosted[asked])
        setup.set_up("en")
    return folder


@pytest.fixture(scope="module")
def trankit(toy):
    return load_parser(f"trankit:{toy / 'toy'}", "cpu")


def test_a_trankit_that_is_not_set_up_names_the_command(cli, empty_cache):
    refusal = "lingprof parser setup trankit --language en"
    cli("run", "no-model", "--quick", "--parser", "trankit", refused=refusal)


@slow
def test_one_file_is_judged_by_both_parsers_and_reported(cli, toy):
    sentences = ["The otters chase crabs .", "Gulls watch while the seals sleep.", "", "Go!"]
    write_csv("mine.csv", [{"property": "VERB", "target": 1, "sentence": s} for s in sentences])
    cli("parser", "setup", "trankit")
    builtin = cli("evaluate", "mine.csv", "--json").json
    theirs = cli("evaluate", "mine.csv", "--parser", "trankit", "--json", "-o", "rows.json").json
    assert "|judge:trankit@" in theirs["signature"] != builtin["signature"]
    assert (theirs["summary"][0]["no_answer_rate"], theirs["summary"][0]["unparsed_rate"]) == (
        0.25,
        0,
    )
    rows = json.loads(Path("rows.json").read_text())
    spelled = ["".join(row["tokens"] or []).replace(" ", "") for row in rows]
    assert spelled == [sentence.replace(" ", "") for sentence in sentences]
    assert cli("parser", "agreement", "--json").json["agreements"][0]["overall"]["n"] == 4
    cli("report")
    assert "Success rate under each judge" in Path("lingprof-report/index.html").read_text()


@slow
def test_set_up_refuses_what_is_no_model(cli, toy):
    Path("bad.zip").write_text("<html>")
    cli("parser", "setup", "trankit", "--from", "bad.zip", refused="damaged")
    cli("parser", "setup", "trankit", "--language", "xx", refused="no model for the language")
    cli(
        "parser",
        "setup",
        "trankit",
        "--language",
        "it",
        "--from",
        toy / "english.zip",
        refused="italian",
    )
    assert load_parser("trankit").language == "en"
    with pytest.raises(LingprofError, match="--language it"):
        load_parser("trankit", language="it")


@slow
def test_text_of_any_length_gives_one_valid_tree(trankit, monkeypatch):
    assert trankit.analyse(["7 ? " * 300]) == [None]
    monkeypatch.setattr(external, "PIECE_CHARACTERS", 60)  # A toy is slow on long sentences.
    texts = ["Otters\tswim.\n\nGulls fly.", "the seals find crabs and " * 5, "7" * 70, "ツ"]
    trees = trankit.parse(texts)
    assert list(map(trankit.fits, trees)) == [True, False, False, True]
    assert ["".join("".join(t.tokens).split()) for t in trees] == [
        "".join(t.split()) for t in texts
    ]
    Path("all.conllu").write_text("".join(map(format_conllu, trees)), "utf-8")
    assert len(list(read_conllu("all.conllu"))) == 4
    with pytest.raises(LingprofError, match="empty"):
        trankit.parse([" "])


@slow
def test_a_dead_or_hung_worker_is_replaced(trankit, monkeypatch):
    expected = trankit.parse(["The gulls watch seals ."])
    trankit._worker.process.kill()
    assert trankit.parse(["The gulls watch seals ."]) == expected
    trankit._worker.process.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(worker_module, "PATIENCE_SECONDS", 0.5)
    assert trankit._worker.ask(["Otters swim."]) is None
