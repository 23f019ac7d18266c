"""The reward's share of a GRPO step with SmolLM2-135M-Instruct, once the judge has loaded."""

import tempfile

from measure import timed
from trl import GRPOConfig, GRPOTrainer

import lingprof

reward, seconds = lingprof.Reward(partial=True), []
reward.judge.check("She ran home again.", "VERB = 1")


def timed_reward(**batch):
    took, rewards = timed(lambda: reward(**batch))
    seconds.append(took)
    return rewards


with tempfile.TemporaryDirectory() as folder:
    sizes = {"num_generations": 4, "per_device_train_batch_size": 4, "max_completion_length": 64}
    config = GRPOConfig(folder, max_steps=2, use_cpu=True, bf16=False, save_strategy="no", **sizes)
    items = lingprof.build_training_prompts(2)
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    whole, _ = timed(GRPOTrainer(model, timed_reward, config, train_dataset=items).train)
print(
    f"The reward takes {sum(seconds):.2f} s of two steps' {whole:.1f} s: {sum(seconds) / whole:.1%}"
)
