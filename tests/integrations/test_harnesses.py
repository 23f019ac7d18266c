"""Inspect and lm-evaluation-harness give `evaluate`'s verdicts, and `evaluate` reads their logs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from datasets import load_dataset

from tests.samples import SMOL

pytestmark = pytest.mark.slow
REPLY = "Sure!\n\n**The {} surprised everyone in the room.**\n\nIt has one verb."


def verdicts_of(cli, log, suite):
    cli("evaluate", log, "--suite", suite)
    (rows,) = load_dataset("lingprof-dataset", "evaluations").values()
    return rows


@pytest.mark.parametrize(
    ("suite", "options", "form"), [("en-2024", {}, "eval"), ("en-2026", {"quick": True}, "json")]
)
def test_inspect(cli, suite, options, form):
    import inspect_ai
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def reply(messages, *_):
        asked = messages[-1].text.rpartition('the word "')[2].partition('"')[0]
        output = ModelOutput.from_content("m", REPLY.format(asked if asked.isalpha() else "news"))
        return output.model_copy(update={"usage": ModelUsage(output_tokens=9)})

    model, task = get_model("mockllm/m", custom_outputs=reply), suite.replace("-", "_")
    (log,) = inspect_ai.eval(
        f"lingprof/{task}", model, task_args=options, log_format=form, display="none"
    )
    theirs = {each.id: each.scores["constraint_met"].value == "C" for each in log.samples}
    assert len(theirs) == 100 and 0 < sum(theirs.values()) < 50
    rows = verdicts_of(cli, log.location, suite)
    assert dict(zip(rows["prompt_id"], rows["success"], strict=True)) == theirs
    assert set(rows["model"]) == {"mockllm/m"}


@pytest.mark.parametrize(("suite", "n"), [("en-2024", 8), ("en-2026", 2)])
def test_lm_eval(cli, suite, n):
    cli("build", "lm-eval", "tasks")
    task = f"lingprof_{suite.replace('-', '_')}"
    command = (
        f"run --model hf --model_args pretrained={SMOL},dtype=float32 --device cpu --tasks {task} "
        f"--include_path tasks --apply_chat_template --log_samples --output_path logs --limit {n} "
        "--batch_size 8 --gen_kwargs max_gen_toks=24"
    )
    subprocess.run([sys.executable, "-m", "lm_eval", *command.split()], check=True)
    (log,) = Path("logs").rglob("samples_*.jsonl")
    samples = [json.loads(line) for line in log.open("rb")]
    theirs = {each["doc"]["prompt_id"]: each["success"] == 1 for each in samples}
    rows = verdicts_of(cli, "logs", suite)
    assert len(rows) == n and any(rows["sentence"]) and set(rows["model"]) == {SMOL}
    assert dict(zip(rows["prompt_id"], rows["success"], strict=True)) == theirs


def test_a_task_file_that_is_not_lingprofs_is_kept(cli):
    Path("tasks").mkdir()
    Path("tasks/lingprof_en_2024.yaml").write_text("task: mine\n")
    cli("build", "lm-eval", "tasks", refused="not lingprof's")
    assert Path("tasks/lingprof_en_2024.yaml").read_text() == "task: mine\n"
