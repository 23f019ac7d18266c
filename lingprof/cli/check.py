"""The `check` command."""

import sys
from typing import Annotated

import typer

from lingprof.cli import options


def check(
    output: Annotated[str, typer.Argument(help="A model's reply, or - to read it from stdin.")],
    constraint: Annotated[str, typer.Argument(help='Such as "VERB = 3 and ADJ <= 1".')],
    suite: options.Suite = None,
    parser: options.Parser = "builtin",
    device: options.Device = None,
    json: options.Json = False,
) -> None:
    """Judge one output, and show the words that were counted."""
    from lingprof.cli.display import print_json
    from lingprof.evaluation.judge import Judge

    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if output == "-" else output
    judge = Judge(suite, parser, device=device)
    verdict = judge.check(text, constraint)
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
