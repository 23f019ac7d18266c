"""Commands for trees: profile and parse."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from lingprof.cli import options


def profile(
    files: Annotated[
        list[str],
        typer.Argument(
            help="Text, CoNLL-U, a table with a text in each row, a folder or a Hub id."
        ),
    ],
    level: Annotated[
        Literal["sentence", "document"],
        typer.Option(help="A row for each sentence, or for each whole text or file."),
    ] = "sentence",
    split: options.Splitting = None,
    column: options.TextColumn = None,
    language: options.TextLanguage = None,
    skip_invalid: options.SkipInvalid = False,
    parser: options.Parser = "builtin",
    suite: options.Suite = None,
    num_proc: options.NumProc = None,
    ray: options.Ray = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Profiling-UD's features and the suite's counts, to a file or as TSV on stdout."""
    from lingprof.cli.display import report_skipped, show_rows
    from lingprof.suites.files import read_suite
    from lingprof.suites.loading import load_suite
    from lingprof.texts import profiling
    from lingprof.workflows.texts import locate

    skipped = Counter[str]() if skip_invalid else None
    options.keep_apart(output, *files)
    text = options.text_column(column).get("text")
    rows = profiling.profile(
        [found for file in files for found in locate(file, text)],
        level,
        split=split,
        language=language,
        suite=(suite and (read_suite(suite) if Path(suite).is_file() else load_suite(suite)))
        or None,
        parser=parser,
        skipped=skipped,
        num_proc=num_proc,
        ray_address=ray,
    )
    show_rows(rows, output, json)
    report_skipped(skipped)


def parse(
    file: Annotated[Path, typer.Argument(help="Text, a sentence a line.")],
    split: Annotated[
        bool, typer.Option("--split", help="Read running text, and split it into sentences.")
    ] = False,
    parser: options.Parser = "builtin",
    language: options.Language = "en",
    device: options.Device = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Parse text to CoNLL-U on stdout, one tree a line; or to a table with -o or --json."""
    from lingprof.cli.display import print_json, save_rows
    from lingprof.languages.registry import language_of
    from lingprof.parsers.registry import load_parser
    from lingprof.suites.loading import suite_in
    from lingprof.texts.parsing import named_sentences, parse_in_chunks, tree_rows
    from lingprof.ud.conllu import format_conllu

    options.keep_apart(output, file)
    code = suite_in(language, None).language
    sentences = named_sentences(file, split, language_of(code))
    trees = parse_in_chunks(sentences, load_parser(parser, device, code), str(file))
    if output:
        save_rows(tree_rows(trees), output)
    elif json:
        print_json(tree_rows(trees).to_list())
    else:
        sys.stdout.writelines(map(format_conllu, trees))
