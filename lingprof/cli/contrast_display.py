"""What `contrast` prints."""

from textwrap import fill

from datasets import DatasetDict

from lingprof.cli.display import print_table
from lingprof.io.spelling import visible
from lingprof.report.contrast import contrast_table, findings

_SHOWN = 15


def print_contrast(result: DatasetDict) -> None:
    table = contrast_table(result)
    if table.cells:
        title = f"The {min(_SHOWN, len(table.cells))} features that differ most, with their means"
        print_table(title, table.header, table.cells[:_SHOWN])
    print(f"\n{fill(visible(' '.join(findings(result))), 80)}")
