"""Commands for trees: profile and parse."""

import logging
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from lingprof.cli import options

log = logging.getLogger(__name__)


def profile(
    files: Annotated[
        list[Path],
        typer.Argument(help="CoNLL-U in any language, or English text, a sentence a line."),
    ],
    level: Annotated[
        Literal["sentence", "document"], typer.Option(help="A row for each sentence, or each file.")
    ] = "sentence",
    skip_invalid: options.SkipInvalid = False,
    parser: options.Parser = "builtin",
    suite: options.Suite = None,
    num_proc: options.NumProc = None,
    ray: options.Ray = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Profiling-UD's features and the suite's counts, to a file or as TSV on stdout."""
    from lingprof.cli.display import report_skipped
    from lingprof.io.tables.write import write_table, write_text_table
    from lingprof.io.workers import Workers
    from lingprof.suites.files import read_suite
    from lingprof.suites.loading import load_suite
    from lingprof.texts.profiling import profile_tables

    skipped = Counter[str]() if skip_invalid else None
    options.keep_apart(output, *files)
    chosen = read_suite(suite) if suite and Path(suite).is_file() else load_suite(suite)
    features, tables = profile_tables(files, level, chosen, parser, skipped, Workers(num_proc, ray))
    if output:
        write_table(tables, features.arrow_schema, output)
        log.info("Wrote %d columns to %s.", len(features), output)
    else:
        write_text_table(tables, list(features), "json" if json else "tsv", sys.stdout)
    report_skipped(skipped)


def parse(
    file: Annotated[Path, typer.Argument(help="Text, a sentence a line.")],
    split: Annotated[
        bool, typer.Option("--split", help="Split each line into sentences, as English.")
    ] = False,
    parser: options.Parser = "builtin",
    language: options.Language = "en",
    device: options.Device = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Parse text to CoNLL-U on stdout, one tree a line; or to a table with -o or --json."""
    from lingprof.cli.display import print_json, save_rows
    from lingprof.parsers.registry import load_parser
    from lingprof.texts.parsing import named_sentences, parse_in_chunks, tree_rows
    from lingprof.ud.conllu import format_conllu

    options.keep_apart(output, file)
    trees = parse_in_chunks(named_sentences(file, split), load_parser(parser, device, language))
    if output:
        save_rows(tree_rows(trees), output)
    elif json:
        print_json(tree_rows(trees).to_list())
    else:
        sys.stdout.writelines(map(format_conllu, trees))
