"""Read and write CoNLL-U, a sentence at a time."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lingprof.errors import LingprofError
from lingprof.io.text import read_lines
from lingprof.ud.trees import UPOS_TAGS, Tree, spaces_before

SUFFIXES = (".conllu", ".conll")
# A sentence's number in its file, the number of its first line, and its lines.
Block = tuple[int, int, list[str]]


class _InvalidSentenceError(Exception):
    def __init__(self, line: int, reason: str, detail: str) -> None:
        self.line, self.reason, self.detail = line, reason, detail


def is_conllu(path: str | Path) -> bool:
    """Whether a file is CoNLL-U, by its name or by a first row of ten tab-separated columns."""
    if Path(path).suffix.lower() in SUFFIXES:
        return True
    if Path(path).is_fifo():  # Looking at its first rows would use them up.
        raise LingprofError(f"{path} is a pipe, which cannot be read twice. Save it to a file.")
    rows = (line for line in read_lines(path) if line.strip() and not line.startswith("#"))
    first = next(rows, "")
    return first.startswith(("1\t", "1-")) and first.count("\t") >= 9


def read_conllu(path: str | Path, skipped: Counter[str] | None = None) -> Iterator[Tree]:
    """The sentences of a file, each with an id that is unique within it.

    An invalid sentence is refused by file and line. With `skipped`, it is counted there by reason.
    """
    return with_unique_ids(trees_in(path, read_blocks(path), skipped), {})


def unique_id(original: str, seen: dict[int, int]) -> str:
    """`original`, with `~2`, `~3` and so on added if it has come before.

    `seen` starts empty and is shared between calls. It holds hashes, not a whole corpus's ids.
    """
    name = original
    while hash(name) in seen:
        seen[hash(original)] += 1
        name = f"{original}~{seen[hash(original)]}"
    seen[hash(name)] = 1
    return name


def with_unique_ids(trees: Iterable[Tree], seen: dict[int, int]) -> Iterator[Tree]:
    for tree in trees:
        tree.id = unique_id(tree.id, seen)
        yield tree


def format_conllu(tree: Tree) -> str:
    """One sentence as CoNLL-U, with its closing blank line."""
    spaces_after = [*spaces_before(tree.text, tree.tokens)[1:], True]
    lines = [f"# sent_id = {tree.id}", f"# text = {' '.join(tree.text.split())}"]
    for number, word in enumerate(zip(*tree.columns().values(), strict=True), 1):
        misc = "_" if spaces_after[number - 1] else "SpaceAfter=No"
        lines.append("\t".join(map(str, (number, *word, "_", misc))))
    return "\n".join(lines) + "\n\n"


def read_blocks(path: str | Path) -> Iterator[Block]:
    """Each sentence's lines, as yet unchecked."""
    runs = (run for run in _runs(Path(path)) if not all(line[0] == "#" for line in run[1]))
    return ((number, *run) for number, run in enumerate(runs, 1))


def trees_in(
    path: str | Path, blocks: Iterable[Block], skipped: Counter[str] | None
) -> Iterator[Tree]:
    """The trees in `blocks`, which were read from `path`. Their ids may repeat."""
    stem = Path(path).stem
    for number, start, lines in blocks:
        try:
            tree = _sentence(start, lines)
        except _InvalidSentenceError as error:
            if skipped is None:
                raise LingprofError(
                    f"{path}, line {error.line}: {error.reason} ({error.detail}). "
                    "Mend the sentence, or pass --skip-invalid to leave out such sentences."
                ) from None
            skipped[error.reason] += 1
        else:
            tree.id = tree.id or f"{stem}-{number}"
            yield tree


def _runs(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Runs of non-blank lines, each with the number of its first line."""
    lines: list[str] = []
    number = 0
    for number, raw in enumerate(read_lines(path), 1):
        # Joining files with `cat` leaves a BOM inside.
        if line := raw.lstrip("\ufeff").strip():
            lines.append(unicodedata.normalize("NFC", line))
        elif lines:
            yield number - len(lines), lines
            lines = []
    if lines:
        yield number + 1 - len(lines), lines


def _sentence(start: int, lines: list[str]) -> Tree:
    comments: dict[str, str] = {}
    rows, words = [], []
    word_lines: list[int] = []
    for number, line in enumerate(lines, start):
        if line[0] == "#":
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
            continue
        row = line.split("\t")
        if len(row) != 10:
            reason = "short row" if len(row) < 10 else "long row"
            raise _InvalidSentenceError(number, reason, f"{len(row)} of 10 tab-separated columns")
        rows.append(row)
        if row[0] == str(len(word_lines) + 1):
            words.append(row)
            word_lines.append(number)
        elif "-" not in row[0] and "." not in row[0]:
            detail = f"{row[0]!r} where {len(words) + 1} is due; a blank line ends a sentence"
            raise _InvalidSentenceError(number, "id out of order", detail)
    if not words:
        raise _InvalidSentenceError(start, "no root", "the sentence has no words")
    _, tokens, lemmas, upos, xpos, feats, head_column, deprels, _, _ = zip(*words, strict=True)
    heads = _heads(head_column, word_lines)
    for tag, deprel, number in zip(upos, deprels, word_lines, strict=True):
        if tag not in UPOS_TAGS:
            raise _InvalidSentenceError(number, "unknown UPOS", f"{tag!r} is no UD 2 tag")
        if deprel in ("_", "") or not deprel.islower():
            raise _InvalidSentenceError(number, "unknown relation", f"{deprel!r} is no UD relation")
    text = comments.get("text") or _surface_text(rows)
    return Tree(
        tokens, lemmas, upos, xpos, feats, heads, deprels, text, comments.get("sent_id", "")
    )


def _heads(column: Sequence[str], lines: list[int]) -> list[int]:
    """The head column as numbers, checked to form one tree."""
    heads = []
    for head, line in zip(column, lines, strict=True):
        if not head.removeprefix("-").isdecimal() or len(head) > 9:
            raise _InvalidSentenceError(line, "missing head", f"{head[:20]!r} is no word number")
        heads.append(int(head))
        if not 0 <= heads[-1] <= len(column):
            raise _InvalidSentenceError(line, "head out of range", f"{head} in {len(column)} words")
    if 0 not in heads:
        raise _InvalidSentenceError(
            lines[0], "no root", "no word has head 0, so heads form a cycle"
        )
    if heads.count(0) > 1:
        second = heads.index(0, heads.index(0) + 1)
        raise _InvalidSentenceError(lines[second], "several roots", "a second word has head 0")
    reached_from = [-1] + [0] * len(heads)
    for first in range(1, len(heads) + 1):
        word = first
        while not reached_from[word]:
            reached_from[word] = first
            word = heads[word - 1]
        if reached_from[word] == first:
            raise _InvalidSentenceError(
                lines[word - 1], "cycle", f"word {word} is its own ancestor"
            )
    return heads


def _surface_text(rows: list[list[str]]) -> str:
    """The text that the forms spell. A multiword token stands for the words in its range."""
    parts, covered = [], 0
    for row in rows:
        if "." in row[0] or (row[0].isdecimal() and int(row[0]) <= covered):
            continue
        last = row[0].rpartition("-")[2]
        covered = int(last) if last.isdecimal() else covered
        parts.append(row[1] if "SpaceAfter=No" in row[9] else row[1] + " ")
    return "".join(parts).rstrip()
