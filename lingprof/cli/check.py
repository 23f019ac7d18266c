"""The `check` command."""

import sys
from typing import Annotated

import typer

from lingprof.cli import options


def check(
    output: Annotated[str, typer.Argument(help="A model's reply, or - to read it from stdin.")],
    constraint: Annotated[str, typer.Argument(help='Such as "VERB = 3 and ADJ <= 1".')],
    suite: options.Suite = None,
    language: options.TextLanguage = None,
    parser: options.Parser = "builtin",
    device: options.Device = None,
    json: options.Json = False,
) -> None:
    """Judge one output, and show the words that were counted."""
    from lingprof.cli.display import print_json
    from lingprof.evaluation.confidence import SURE
    from lingprof.evaluation.judge import Judge
    from lingprof.languages.detection import warn_of_language
    from lingprof.parsers.accuracy import ROUGH_NOTE, is_rough

    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if output == "-" else output
    judge = Judge(suite, parser, language=language, device=device)
    verdict = judge.check(text, constraint)
    warn_of_language([verdict.reading.text], judge.language, "The reply")
    if json:
        print_json(verdict.to_dict())
        return
    print(
        f"{'PASS' if verdict.success else 'FAIL'}: {verdict.reading.text[:2000] or '(no answer)'}"
    )
    counts = {str(b): verdict.counts.get(b.name) for b in judge.suite.constraint(constraint).bounds}
    for clause, is_met in verdict.met.items() if verdict.counts else ():
        found = [counts.get(clause), ", ".join(verdict.counted[clause])]
        shown = ": ".join(str(part) for part in found if part not in (None, ""))
        print(f"  {'✓' if is_met else '✗'} {clause}" + f"  (found {shown})" * bool(shown))
    print(*verdict.reasons, sep="\n", end="\n" * bool(verdict.reasons))
    if verdict.confidence is not None and verdict.confidence < SURE:
        print(
            f"The judge is unsure, with a confidence of {verdict.confidence:.2f}.", *verdict.doubts
        )
    if is_rough(judge.signature.judge, judge.language.code):
        print(ROUGH_NOTE)
