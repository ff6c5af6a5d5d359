"""A task that any method should learn in seconds: names, then numbers."""

import random

import lightning
import yaml

from sgspen import methods
from sgspen.data import TextFile

RULES = """
labels: [name, number, unit]
rules:
  names: {match: '\\b[A-Z]\\w+', label: name, weight: 2}
  numbers: {match: '\\d+', label: number, weight: 2}
  units: {words: [kg, cm, ml], label: unit, weight: 2}
  one name: {contiguous: name, weight: 0.25}
"""
SMALL = {"width": 16, "lstm_width": 8, "energy_width": 16}
QUICK = {"learning_rate": 0.02, "averaging": 0.5}
CNN = {"energy": "cnn", "warm_start": False, "decay": 1.0, "step_size": 4.0}
METHODS = {
    "sg": ("SGSPEN", {"search": {"budget": 50}}),
    "sg_paper": (
        "SGSPEN",
        {
            "search": {"moves": "token", "budget": 30},
            "anchor": 0.0,
            "memory": False,
            "blend": 0.0,
            "network": CNN,
        },
    ),
    "rspen": ("RSPEN", {"network": {"noise": 1.5}}),
    "dvn": ("DVN", {}),
    "pg": ("PG", {"baseline": "parametric", "entropy": 0.2, "samples": 4}),
    "pg_ema": ("PG", {"baseline": "ema", "entropy": 0.2, "samples": 4}),
    "ge": ("GE", {}),
    "ge_squared": ("GE", {"score": "squared"}),
}


def tagged_lines(count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        name = " ".join(rng.choices(["Ada", "Bo", "Cy", "Dee", "Eli"], k=rng.randint(1, 3)))
        number, unit = rng.randint(1, 999), rng.choice(["kg", "cm", "ml"])
        yield (
            f"{name} {number} {unit}",
            f"<name> {name} </name> <number> {number} </number> <unit> {unit} </unit>",
        )


def write_files(folder, rules=RULES):
    """Returns the arguments of `TextFile`."""
    contents = {
        "rules": rules,
        "train": "\n".join(text for text, _ in tagged_lines(64, 0)),
        "val": "\n".join(tagged for _, tagged in tagged_lines(21, 1)),
        "test": "\n".join(tagged for _, tagged in tagged_lines(31, 2)),
    }
    for name, text in contents.items():
        (folder / f"{name}.txt").write_text(text)
    return {name: str(folder / f"{name}.txt") for name in contents}


def settings(method):
    name, given = METHODS[method]
    return name, {**given, "network": SMALL | given.get("network", {}), "optimization": QUICK}


def write_config(folder, method="sg", steps=20):
    name, arguments = settings(method)
    config = {
        "model": {"class_path": name, "init_args": arguments},
        "data": {"class_path": "TextFile", "init_args": write_files(folder)},
        "trainer": {
            "max_steps": steps,
            "default_root_dir": str(folder / "runs"),
            "accelerator": "cpu",
        },
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    return str(folder / "config.yaml")


def fit(method, files, steps, seed=0, ckpt_path=None, **options):
    lightning.seed_everything(seed, verbose=False)
    name, arguments = settings(method)
    model = getattr(methods, name)(**arguments)
    data = TextFile(**files, batch_size=16) if isinstance(files, dict) else files
    quiet = dict.fromkeys(
        ["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False
    )
    trainer = lightning.Trainer(max_steps=steps, accelerator="cpu", **quiet | options)
    trainer.fit(model, data, ckpt_path=ckpt_path)
    return model, data, trainer


def same_weights(a, b):
    return a.keys() == b.keys() and all(a[name].equal(b[name]) for name in a)
