"""Commands for trees: profile, parse, and training and scoring the parser."""

import logging
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from lingprof.cli import options

log = logging.getLogger(__name__)

parser_app = typer.Typer(no_args_is_help=True, help="Train the built-in parser, or measure one.")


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
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Profiling-UD's features and the suite's counts, to a file or as TSV on stdout."""
    from lingprof.cli.display import report_skipped
    from lingprof.profiling import profile_tables
    from lingprof.suites.suite import default_suite, read_suite
    from lingprof.tables.write import write_table, write_text_table

    skipped = Counter[str]() if skip_invalid else None
    chosen = read_suite(suite) if suite else default_suite()
    features, tables = profile_tables(files, level, chosen, parser, skipped)
    if output:
        write_table(tables, features.arrow_schema, output)
    else:
        write_text_table(tables, list(features), "json" if json else "tsv", sys.stdout)
    report_skipped(skipped)


def parse(
    file: Annotated[Path, typer.Argument(help="English text, a sentence a line.")],
    split: Annotated[bool, typer.Option("--split", help="Split each line into sentences.")] = False,
    parser: options.Parser = "builtin",
    device: options.Device = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Parse English text to CoNLL-U on stdout, one tree a line; or to a table with -o or --json."""
    from lingprof.cli.display import print_json, save_rows
    from lingprof.conllu import format_conllu
    from lingprof.parsers.base import load_parser
    from lingprof.profiling import parse_file, tree_rows

    trees = parse_file(file, load_parser(parser, device), split)
    if output:
        save_rows(tree_rows(trees), output)
    elif json:
        print_json(tree_rows(trees).to_list())
    else:
        sys.stdout.writelines(map(format_conllu, trees))


@parser_app.command()
def train(
    output: Annotated[
        Path, typer.Option("-o", "--output", help="The folder for the weights.")
    ] = Path("lingprof-parser"),
    train: Annotated[
        Path | None, typer.Option(help="English CoNLL-U, instead of EWT train.")
    ] = None,
    dev: Annotated[Path | None, typer.Option(help="English CoNLL-U, instead of EWT dev.")] = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training set.")] = 7,
    layers: Annotated[int, typer.Option(min=1, max=12, help="RoBERTa layers to keep.")] = 8,
    seed: options.Seed = 0,
    device: options.Device = None,
) -> None:
    """Train a parser as the built-in one was. Run it again to resume."""
    from lingprof.builders.treebanks import read_gold
    from lingprof.parsers.training import Recipe, train_parser

    recipe = Recipe(epochs=epochs, layers=layers, seed=seed)
    train_parser(read_gold(train, "train"), read_gold(dev, "validation"), output, recipe, device)
    log.info("Use it with --parser %s.", output)


@parser_app.command()
def score(
    treebank: Annotated[
        Path | None, typer.Argument(help="Gold CoNLL-U. By default EWT test.")
    ] = None,
    parser: options.Parser = "builtin",
    device: options.Device = None,
    json: options.Json = False,
) -> None:
    """A parser's CoNLL 2018 scores, and how often it gets each count exactly right."""
    from lingprof.builders.treebanks import read_gold
    from lingprof.cli.display import print_json, print_table
    from lingprof.parsers.base import load_parser
    from lingprof.parsers.scoring import score_parser
    from lingprof.suites.suite import default_suite

    loaded = load_parser(parser, device)
    results = score_parser(loaded, read_gold(treebank, "test"), default_suite())
    judge = f"{loaded.name}@{loaded.version}"
    if json:
        print_json({"parser": judge} | results)
    else:
        rows = ([m, *(f"{100 * r[m]:.2f}" for r in results.values())] for m in results["raw_text"])
        print_table(
            f"{judge} on {treebank or 'EWT 2.4 test'}, in percent", ["measure", *results], rows
        )
