import json
import random

import pytest
import torch
from datasets import load_dataset
from scipy.stats import chisquare
from tokenizers.processors import TemplateProcessing
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoTokenizer,
    TopPLogitsWarper,
)

from lingprof import LingprofError, Sampling, build_prompts, generate
from lingprof.generation import local
from lingprof.generation.chat import ChatFormat
from lingprof.generation.decoding import decode, next_tokens
from tests.samples import GPT2, SMOL, files_of

HELLO = [{"role": "user", "content": "Hello"}]
SMALL = ["--shots", "0", "--properties", "ADJ", "--max-new-tokens", "3"]


@pytest.fixture(scope="module")
def prompts():
    return build_prompts(shots=[0])["zero_shot"].select([0, 27, 72])


@pytest.fixture
def tokenizer(tiny_model):
    return AutoTokenizer.from_pretrained(tiny_model)


def test_greedy_batches_equal_generate_on_each_prompt_alone(prompts):
    model = AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(SMOL)
    model.generation_config.repetition_penalty = 5.0  # Must not be inherited.
    rows = generate(model, prompts, samples=2, sampling=Sampling(0, max_new_tokens=20))
    assert set(rows["finish_reason"][:]) == {"stop", "length"}
    for index, prompt in enumerate(prompts):
        inputs = tokenizer.apply_chat_template(
            prompt["messages"], add_generation_prompt=True, return_tensors="pt"
        )
        ids = model.generate(**inputs, do_sample=False, max_new_tokens=20, repetition_penalty=1.0)
        expected = tokenizer.decode(
            ids[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True
        )
        assert rows["output"][2 * index : 2 * index + 2] == [expected] * 2


ATTENTION = {"num_attention_heads": 2, "num_key_value_heads": 1, "intermediate_size": 16}


@pytest.mark.parametrize(
    ("architecture", "options"),
    [
        ("mamba", {}),
        ("gpt2", {"n_head": 2}),
        ("mistral", ATTENTION | {"sliding_window": 4}),
        ("gemma2", ATTENTION | {"sliding_window": 4, "head_dim": 8}),
    ],
)
def test_other_architectures_decode_as_generate_does(architecture, options):
    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 16, "num_hidden_layers": 2, "initializer_range": 0.5}
    config = AutoConfig.for_model(architecture, tie_word_embeddings=False, **sizes, **options)
    model, prompts = (
        AutoModelForCausalLM.from_config(config).eval(),
        [(5, 6, 7, 8, 9), (3, 4), (3, 4)],
    )
    alone = [
        model.generate(torch.tensor([p]), max_new_tokens=8, eos_token_id=None)[0, len(p) :].tolist()
        for p in prompts
    ]
    stop = alone[0][3]  # So that a row leaves the batch midway.
    finished = {}
    for rows in decode(model, prompts, [0] * 3, Sampling(0, max_new_tokens=8), frozenset([stop])):
        finished |= rows
    for row, tokens in enumerate(alone):
        assert finished[row][0] == tokens[: [*tokens, stop].index(stop)]


@pytest.mark.parametrize("top_p", [1.0, 0.8, 0.3])
def test_sampling_follows_the_tempered_nucleus(top_p):
    logits, n = torch.linspace(0, 2.5, 12)[torch.randperm(12)][None], 20_000
    drawn = next_tokens(
        logits.expand(n, -1), Sampling(0.7, top_p), [random.Random(i) for i in range(n)]
    )
    expected = TopPLogitsWarper(top_p)(None, logits / 0.7).double().softmax(-1)[0] * n
    counts = drawn.bincount(minlength=12)
    assert counts[expected == 0].sum() == 0
    assert chisquare(counts[expected > 0], expected[expected > 0]).pvalue > 1e-4


def test_a_sample_depends_on_its_seed_and_not_on_its_batch(tiny_model, prompts):
    def outputs(seed=0, **options):
        rows = generate(
            tiny_model, prompts, sampling=Sampling(seed=seed, max_new_tokens=2), **options
        )
        return dict(zip(rows["id"][:], rows["output"][:], strict=True))

    three = outputs(samples=3)
    assert len(set(three.values())) == 9
    assert outputs(samples=2, batch_size=1).items() <= three.items()
    assert not set(outputs(seed=1, samples=3).values()) & set(three.values())


def test_a_template_that_adds_bos_gets_exactly_one(tokenizer):
    bos = (tokenizer.bos_token, tokenizer.bos_token_id)
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing(
        f"{bos[0]} $A", special_tokens=[bos]
    )
    tokenizer.chat_template = "{{ bos_token }}{{ messages[0].content }}"
    assert tokenizer("Hello").input_ids[0] == bos[1]
    assert ChatFormat(tokenizer, None).encode(HELLO).count(bos[1]) == 1


@pytest.mark.parametrize(
    "on_system", ["{{ raise_exception('no system role') }}", ""], ids=["rejected", "dropped"]
)
def test_a_system_prompt_reaches_a_model_without_that_role(tokenizer, on_system):
    tokenizer.chat_template = (
        "{% for m in messages %}{% if m.role == 'system' %}" + on_system
        + "{% else %}[{{ m.content }}]{% endif %}{% endfor %}"
    )  # fmt: skip
    chat = ChatFormat(tokenizer, "Be brief.")
    assert chat.render(HELLO) == "[Be brief.\n\nHello]"
    assert chat.describe()["system_placement"] == "merged into the user message"


def test_reasoning_that_the_template_opens_is_part_of_the_output(tiny_model, tokenizer, prompts):
    tokenizer.chat_template = "{{ messages[0].content }}<think>"
    rows = generate(
        tiny_model, prompts, samples=1, tokenizer=tokenizer, sampling=Sampling(max_new_tokens=1)
    )
    assert all(output.startswith("<think>") for output in rows["output"])


def test_a_model_without_template_or_pad_token_works_and_says_so(prompts):
    rows = generate(GPT2, prompts, samples=1, sampling=Sampling(max_new_tokens=3))
    settings = json.loads(rows[0]["settings"])
    assert all(rows["output"])
    assert (settings["chat_template"], settings["prompt_format"]) == (False, "{prompt}:\n")
    assert len(settings["revision"]) == 40
    with pytest.raises(LingprofError, match="window of 1024"):
        generate(GPT2, prompts, sampling=Sampling(max_new_tokens=1020))


def test_a_run_extends_and_never_mixes_settings(cli, tiny_model):
    def stored():
        return load_dataset("lingprof-dataset", "generations", split="tiny").to_list()

    assert "hit the limit of 3 tokens" in cli("generate", tiny_model, *SMALL, "--samples", "1").err
    first, before = stored(), files_of("lingprof-dataset")
    assert "Generating" not in cli("generate", tiny_model, *SMALL, "--samples", "1").err
    cli("generate", tiny_model, *SMALL, "--seed", "1", refused=["seed 0", "--name", "--overwrite"])
    assert files_of("lingprof-dataset") == before
    cli("generate", tiny_model, *SMALL, "--samples", "2")
    assert stored()[::2] == first
    assert str(tiny_model).encode() not in b"".join(files_of("lingprof-dataset").values())
    cli("generate", tiny_model, *SMALL, "--samples", "1", "--seed", "1", "--overwrite")
    assert [json.loads(row["settings"])["seed"] for row in stored()] == [1] * 5


def test_an_interrupted_run_repeats_no_finished_output(cli, tiny_model, monkeypatch):
    batches = []

    def interrupted(model, prompts, *rest):
        batches.append(len(prompts))
        if len(batches) == 2:
            raise torch.OutOfMemoryError
        return decode(model, prompts, *rest)

    monkeypatch.setattr(local, "decode", interrupted)
    command = ["generate", tiny_model, *SMALL, "--samples", "2", "--batch-size", "4", "--json"]
    cli(*command, refused="--batch-size")
    assert cli(*command).json["rows"] == {"generations": {"tiny": 10}}
    assert batches == [4, 4, 4, 2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--properties", "adjective"], "Use one of ADJ"),
        (["--shots", "five"], "whole numbers"),
        (["--top-p", "0"], "top-p"),
        (["--dtype", "int3"], "float32"),
        (["--device", "tpu9"], "--device cpu"),
    ],
)
def test_a_bad_option_names_the_way_out(cli, tiny_model, options, words):
    cli("generate", tiny_model, "--quick", *options, refused=words)


def test_a_model_that_cannot_generate_is_refused(cli):
    cli("generate", "./no/such/folder", "--quick", refused="neither a local folder nor a model")
    cli("generate", "FacebookAI/roberta-base", "--quick", refused="not a causal language model")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_cuda_gives_the_cpus_greedy_output(prompts):
    options = {"samples": 1, "sampling": Sampling(0, max_new_tokens=8), "dtype": "float32"}
    on_gpu, on_cpu = (generate(SMOL, prompts, device=name, **options) for name in ("cuda", "cpu"))
    assert on_gpu["output"][:] == on_cpu["output"][:]
