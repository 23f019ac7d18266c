"""The script that runs in Trankit's environment. It imports nothing from lingprof.

`worker.py name CODE` prints Trankit's name for a language. `worker.py serve NAME EMBEDDING cpu|gpu`
answers each line of stdin, a JSON list of texts, with a line of JSON.
"""

import gc
import json
import os
import re
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

# Past 510, Trankit cuts a sentence up and gives heads that point into the wrong piece.
_SUBWORDS = 500
# Its tokenizer cuts a text that comes within 10 subwords of the window.
_MARGIN = 20


def language_name(code: str) -> str:
    package = find_spec("trankit")
    assert package and package.origin
    # Importing Trankit takes many seconds, and this table needs none of it.
    table = runpy.run_path(str(Path(package.origin).parent / "utils" / "tbinfo.py"))
    return str(table["code2lang"].get({"no": "nb"}.get(code, code), ""))


def analyse(pipeline: Any, texts: list[str]) -> list[Any]:
    """All are split into words and then all tagged, since each change of task reloads weights."""
    sentences = [_words(pipeline, text) for text in texts]
    subwords = pipeline.master_config.wordpiece_splitter.tokenize
    fits = [sum(len(subwords(word)) or 1 for word in words) <= _SUBWORDS for words in sentences]
    fitting = [words for words, fit in zip(sentences, fits, strict=True) if fit]
    parsed = iter(pipeline(fitting)["sentences"] if fitting else ())
    return [next(parsed)["tokens"] if fit else None for fit in fits]


def _words(pipeline: Any, text: str) -> list[str]:
    """Trankit pads every text to its window, so the window is narrowed to what the text needs."""
    from trankit.utils.tbinfo import tbname2max_input_length as windows
    from trankit.utils.tokenizer_utils import split_to_substrings

    config = pipeline.master_config
    is_spaced = not re.search("Chinese|Japanese", config.treebank_name)
    parts = split_to_substrings(text) if is_spaced else text
    needed = sum(len(config.wordpiece_splitter.tokenize(part)) for part in parts) + _MARGIN
    windows[config.treebank_name] = min(needed, config.max_input_length)
    tokens = pipeline.tokenize(text, is_sent=True)["tokens"]
    return [word["text"] for token in tokens for word in token.get("expanded", [token])]


def serve(name: str, embedding: str, device: str) -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Trankit prints.
    import trankit

    trankit.langwithner.discard(name)  # Entities are not needed.
    pipeline = trankit.Pipeline(name, "models", gpu=device == "gpu", embedding=embedding)
    gc.freeze()  # Trankit collects garbage after every call.
    print(json.dumps({"result": "ready"}), file=replies)
    for line in sys.stdin:
        try:
            reply: dict[str, Any] = {"result": analyse(pipeline, json.loads(line))}
        except Exception as error:
            reply = {"error": repr(error)[:200]}
        print(json.dumps(reply), file=replies)


if __name__ == "__main__":
    if sys.argv[1] == "name":
        print(language_name(sys.argv[2]))
    else:
        serve(*sys.argv[2:])
