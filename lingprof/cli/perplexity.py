"""Commands for the perplexity study."""

import logging
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from lingprof.cli import options
from lingprof.errors import LingprofError
from lingprof.perplexity.choices import Convention, Masking, Precision

log = logging.getLogger(__name__)

app = typer.Typer(no_args_is_help=True, help="Score sentences, and find what drives the scores.")


@app.command()
def score(
    model: options.Model,
    source: Annotated[
        Path | None,
        typer.Argument(help="Text (a sentence a line), CoNLL-U or a table. By default the corpus."),
    ] = None,
    convention: Annotated[
        Convention, typer.Option(help="How the first token and length are treated.")
    ] = "standard",
    masking: Annotated[Masking, typer.Option(help="For a masked model.")] = "subword",
    precision: Annotated[
        Precision,
        typer.Option(help="fast is bf16 or int8, whichever this hardware runs well."),
    ] = "fp32",
    sample: Annotated[
        int | None, typer.Option(min=1, help="Only a random sample this big.")
    ] = None,
    lengths: Annotated[
        str | None, typer.Option(metavar="10,16", help="Only sentences of so many words.")
    ] = None,
    seed: options.Seed = 0,
    surprisal: Annotated[bool, typer.Option("--surprisal", help="Give each word's too.")] = False,
    column: options.Columns = None,
    skip_invalid: options.SkipInvalid = False,
    batch_tokens: Annotated[int | None, typer.Option(min=1, help="Tokens in one pass.")] = None,
    revision: options.Revision = None,
    device: options.Device = None,
    num_proc: options.NumProc = None,
    ray: options.Ray = None,
    name: options.Name = None,
    overwrite: options.Overwrite = False,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Score each sentence under a causal or masked model. Run it again to resume."""
    from lingprof.cli import display
    from lingprof.cli.perplexity_display import print_sentences
    from lingprof.io.rows import rows_of
    from lingprof.io.workers import Workers
    from lingprof.perplexity.scorer import Scorer
    from lingprof.workflows.folders import open_folder
    from lingprof.workflows.perplexity import add_scores

    if (columns := options.column_map(column)).keys() - {"text", "sentence"}:
        raise LingprofError("Here --column takes only text=THEIRS.")
    options.keep_apart(output, source)
    skipped = Counter[str]() if skip_invalid else None
    split, scored = add_scores(
        open_folder(dataset, suite),
        Scorer(
            model,
            convention=convention,
            masking=masking,
            precision=precision,
            revision=revision,
            device=device,
            batch_tokens=batch_tokens,
            is_remote=bool(ray),
        ),
        source,
        sample=sample,
        lengths=options.numbers(lengths, "--lengths"),
        seed=seed,
        surprisal=surprisal,
        column=next(iter(columns.values()), None),
        skipped=skipped,
        workers=Workers(num_proc, ray),
        name=name,
        overwrite=overwrite,
    )
    display.report_skipped(skipped)
    unshown = ["lemmas", "upos", "xpos", "feats", "heads", "deprels", "position", "origin"]
    rows = scored.remove_columns(unshown + ([] if surprisal else ["tokens", "surprisal"]))
    if output:
        display.save_rows(rows, output)
    if json:
        display.print_json({"split": split, "sentences": list(rows_of(rows))})
    else:
        print_sentences(split, rows)


@app.command()
def regress(
    parser: options.Parser = "builtin",
    seed: options.Seed = 0,
    dataset: options.Dataset = options.DATASET,
    suite: options.Suite = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Predict each scored model's perplexity from linguistic features, as the 2021 paper does."""
    from lingprof.cli import display
    from lingprof.cli.perplexity_display import print_regressions
    from lingprof.io.rows import joined, rows_of
    from lingprof.workflows.folders import open_folder
    from lingprof.workflows.perplexity import store_regressions

    results = store_regressions(open_folder(dataset, suite), parser, seed)
    if output:
        display.save_rows(joined(results), output)
    if json:
        display.print_json({"regressions": list(rows_of(joined(results)))})
    for split, rows in () if json else results.items():
        print_regressions(split, list(rows_of(rows)))
