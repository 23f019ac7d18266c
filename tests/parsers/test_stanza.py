"""The real Stanza, with a toy pipeline."""

import json
import socket
from functools import partial
from pathlib import Path

import pytest

from lingprof.parsers.registry import load_parser
from tests.parsers.toy import write_toy_treebank
from tests.samples import write_csv

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    from stanza.models import lemmatizer, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    folder = tmp_path_factory.mktemp("stanza")
    write_toy_treebank(folder)
    text, gold, labels, words = (folder / f"toy.{x}" for x in ("txt", "conllu", "labels", "json"))
    prepare_tokenizer_data.main(f"{text} {gold} -o {labels} -m {words}".split())
    data = f"--train_file {gold} --eval_file {gold} --hidden_dim 32"
    small = f"{data} --lang en --no_pretrain --no_char --num_layers 1 --word_cutoff 1 --dropout 0"
    small += " --word_dropout 0 --lr 0.02 --max_steps 40 --eval_interval 40 --no_second_optim"
    longer = "--max_steps 700 --eval_interval 100"  # Arcs take some 300 steps to learn.
    recipes = {
        "tokenize": (
            tokenizer,
            f"--lang en --txt_file {text} --label_file {labels} --mwt_json_file {words} "
            f"--dev_txt_file {text} --dev_label_file {labels} --dev_conll_gold {gold} "
            f"--conll_file {folder}/out --steps 60 --eval_steps 60 --lr0 0.01 --batch_size 8",
        ),
        "pos": (tagger, f"{small} --deep_biaff_hidden_dim 16"),
        "lemma": (lemmatizer, f"{data} --dict_only"),
        "depparse": (parser, f"{small} --deep_biaff_hidden_dim 16 --no_checkpoint {longer}"),
    }
    for name, (trainer, options) in recipes.items():
        saving = f"--shorthand en_toy --save_dir {folder}/en/{name} --save_name toy.pt"
        trainer.main(f"{options} {saving}".split())
    english = {name: {"toy": {}} for name in recipes}
    english["packages"] = {"default": dict.fromkeys(recipes, "toy")}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return folder


def test_stanza_judges_a_file(cli, resources):
    sentences = ["The otters chase crabs .", "The gulls watch seals . The seals find crabs ."]
    write_csv("mine.csv", [{"property": "VERB", "target": 1, "sentence": s} for s in sentences])
    result = cli(
        "evaluate", "mine.csv", "--parser", f"stanza:{resources}", "-o", "rows.json", "--json"
    )
    assert "|judge:stanza@" in result.json["signature"]
    one, two = json.loads(Path("rows.json").read_text())
    assert one["upos"] == ["DET", "NOUN", "VERB", "NOUN", "PUNCT"]
    assert one["heads"] == [2, 3, 0, 3, 3]
    assert (one["feats"][1], one["success"]) == ("Number=Plur", True)
    assert (len(two["tokens"]), two["heads"].count(0)) == (10, 1)


def test_long_text_is_parsed_in_pieces(resources):
    stanza = load_parser(f"stanza:{resources}")
    (tree,) = stanza.parse(["The otters chase crabs . " * 70])
    assert (len(tree), tree.heads.count(0), stanza.fits(tree)) == (350, 1, False)


def test_missing_models_and_a_failed_download_name_the_command(cli, empty_cache, monkeypatch):
    import stanza

    mend = "lingprof parser setup stanza --language it"
    Path("in.txt").write_text("Le lontre nuotano.")
    cli("parse", "in.txt", "--parser", "stanza", "--language", "it", refused=mend)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setattr(stanza, "download", partial(stanza.download, resources_url=url))
        cli("parser", "setup", "stanza", "--language", "it", refused=mend)
