"""Train a toy pipeline on the toy treebank in the working folder. Run in Trankit's environment."""

from pathlib import Path

from trankit import TPipeline

FILES = {
    f"{part}_{kind}_fpath": f"toy.{kind}" for part in ("train", "dev") for kind in ("txt", "conllu")
}

for task in ("tokenize", "posdep", "lemmatize"):
    options = {"category": "customized", "save_dir": "toy", "gpu": False, "batch_size": 8}
    TPipeline(FILES | options | {"task": task, "max_epoch": 3, "max_input_length": 40}).train()
    for predicted in Path("toy").glob("*/*/preds/*.dev.conllu"):
        predicted.unlink()
