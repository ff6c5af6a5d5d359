"""The split of each method's training step, and how fast label sets are parsed, on one thread."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yaml
from lightning import Trainer
from lightning.pytorch.callbacks import LambdaCallback
from publishing import publish
from torch import Tensor

from sgspen import data, methods
from sgspen.errors import InputError
from sgspen.experiments.baselines import searcher
from sgspen.networks import crf
from sgspen.networks.policy import Policy
from sgspen.networks.spen import SPEN
from sgspen.networks.token_encoder import TokenEncoder
from sgspen.networks.whole_texts import BagEncoder
from sgspen.search.searches import Search
from sgspen.training.quiet import lightning_silenced

CONFIGS = Path(__file__).parents[1] / "configs"
NAMES = (
    *("sg_cora", "paper/sg_cora", "ge_cora", "ssvm_cora", "e2e_cora"),
    *(f"tuned/{method}_cora" for method in ("sg", "rspen", "dvn", "pg")),
    *("sg_icd9", "sg_bibtex", "ge_newsgroups"),
)
PARTS = {
    "Encoding": [(TokenEncoder, "forward"), (BagEncoder, "forward")],
    "Inference": [(SPEN, "descend"), (Policy, "unroll"), (crf, "log_marginals")],
    "Search": [(Search, "counted")],
    "Backward": [(Tensor, "backward")],
}
STEPS, WARM_UP = 70, 10


def configured(name: str, **data_settings: Any) -> tuple[methods.Method, data.TaskData]:
    """The config's method and data. A smaller pool gives the same step, and loads sooner."""
    config = yaml.safe_load((CONFIGS / f"{name}.yaml").read_bytes())
    kind, given = (
        config["data"]["class_path"].rpartition(".")[2],
        config["data"].get("init_args", {}),
    )
    given |= {"Cora": {"pool": "paper"}, "Icd9": {"reworded": 2000}}.get(kind, {}) | data_settings
    if (CONFIGS / given.get("rules", "")).is_file():
        given["rules"] = CONFIGS / given["rules"]
    method = getattr(methods, config["model"]["class_path"].rpartition(".")[2])
    return method(**config["model"].get("init_args", {})), getattr(data, kind)(**given)


def split_of_a_step(model: methods.Method, module: data.TaskData) -> dict[str, float]:
    """Milliseconds in each part. The rest is the loss, the optimiser, batching and Lightning."""
    spent, ends = Counter[str](), []

    def timed(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            started = time.process_time()
            result = function(*args, **kwargs)
            spent[part] += (time.process_time() - started) * (WARM_UP <= len(ends) < STEPS)
            return result

        return wrapper

    clock = LambdaCallback(on_train_batch_end=lambda *_: ends.append(time.process_time()))
    quiet = ("logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary")
    options: dict[str, Any] = {**dict.fromkeys(quiet, False), "limit_val_batches": 0}
    with ExitStack() as patches:
        for part, places in PARTS.items():
            for owner, name in places:
                patches.enter_context(patch.object(owner, name, timed(part, getattr(owner, name))))
        Trainer(accelerator="cpu", max_steps=STEPS, callbacks=[clock], **options).fit(model, module)
    whole = ends[-1] - ends[WARM_UP - 1]
    seconds = {
        **{part: spent[part] for part in PARTS},
        "Rest": whole - spent.total(),
        "Step": whole,
    }
    return {part: 1000 * value / (STEPS - WARM_UP) for part, value in seconds.items()}


def labelling_rates(model: methods.Method, module: data.TaskData) -> None:
    texts = list(dict.fromkeys(e.text for e in data.Icd9(reworded=50_000).examples("train")))
    classifier, exact = model.tagger(), searcher(module.rules, "exact", 6)
    ways = {
        "Exact search on the rules, to an array": (lambda: exact(texts[:5000]), 5000),
        f"`parse`, {len(texts):,} in one call": (lambda: classifier.parse(texts), len(texts)),
        "`parse`, one at a time": (lambda: [classifier.parse([t]) for t in texts[:1000]], 1000),
    }
    rows = []
    for name, (work, count) in ways.items():
        started = time.process_time()
        work()
        rows.append([name, f"{count / (time.process_time() - started):,.0f}"])
    publish("whole-text-rates", ["ICD-9 reports, from text to labels", "A second"], rows)


def main() -> None:
    trained = {name: configured(name) for name in NAMES}
    rows = [
        [f"`{name}`", *(f"{spent:.1f}" for spent in split_of_a_step(*trained[name]).values())]
        for name in NAMES
    ]
    publish("training-steps", ["Config", *PARTS, "Rest", "Step"], rows)
    labelling_rates(*trained["sg_icd9"])


if __name__ == "__main__":
    try:
        with lightning_silenced():
            main()
    except InputError as error:
        print(f"The training benchmark was skipped, since it needs the public data: {error}")
