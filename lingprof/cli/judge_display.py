"""What the `parser` commands print."""

from lingprof.cli.display import print_table
from lingprof.evaluation.agreement import Agreement
from lingprof.evaluation.formats import decimal, percent, with_interval
from lingprof.io.rows import Row
from lingprof.report.judge_tables import agreement_tables, ceiling


def print_parser_scores(results: Row) -> None:
    inputs = [name for name in ("gold_words", "raw_text", "usual_lengths") if name in results]
    figures = results["ceiling"]
    print_table(
        f"{results['parser']} on {figures['treebank']}, in percent",
        ["measure", *inputs],
        ([m, *(f"{100 * results[name][m]:.2f}" for name in inputs)] for m in results["raw_text"]),
    )
    if not figures["by_value"]:
        return
    table = ceiling(figures)
    print_table(f"{table.title}, as value: percent right (sentences)", table.header, table.cells)
    print(f"\nAccuracy, over the cells with a sentence: {with_interval(figures, 'rate', percent)}")


def print_agreement(found: Agreement) -> None:
    overall = found.overall
    print(
        f"\n{' and '.join(found.judges)}, on {overall['n']:,} outputs: the same verdict on "
        f"{percent(overall['same_verdict'])}% (kappa {decimal(overall['kappa'])}), "
        f"the same count on {percent(overall['same_count'])}%."
    )
    for table in agreement_tables(found):
        if table.name != "disagreements":
            print_table(table.title, table.header, table.cells)
    print()
    for swap in found.swaps:
        print("At {shots} shots, the judge decides between {ahead} and {behind}.".format(**swap))
    print(f"For the {len(found.disagreements):,} disagreements, pass --json or see the report.")
