"""Tasks that any method should learn in seconds: names then numbers, and colours in a text."""

import gc
import json
import random
from pathlib import Path

import lightning
import yaml

from sgspen import methods
from sgspen.data import TextFile
from sgspen.networks.inputs import TokenInputs
from sgspen.tokens.features import Vocabulary

gc.freeze()  # spares the scripts that tests start from searching torch for garbage

RULES = """
labels: [name, number, unit]
rules:
  names: {match: '\\b[A-Z]\\w+', label: name, weight: 2}
  numbers: {match: '\\d+', label: number, weight: 2}
  units: {words: [kg, cm, ml], label: unit, weight: 2}
  one name: {contiguous: name, weight: 0.25}
"""
DOCUMENT_RULES = """
task: %s
labels: [red, green, blue]
rules:
  red: {words: [ruby, cherry], label: red, weight: 2}
  green: {words: [lime, moss], label: green, weight: 2}
  blue: {words: [navy, sky], label: blue, weight: 2}
  few: {price: [red, green, blue]}
"""
COLOURS = {"red": ["ruby", "cherry"], "green": ["lime", "moss"], "blue": ["navy", "sky"]}
SCORES = {"tagging": "token_accuracy", "multilabel": "example_f1", "classification": "accuracy"}
SMALL = {"masking": 0.1, "width": 16, "lstm_width": 8, "energy_width": 16}
QUICK = {"learning_rate": 0.02, "averaging": 0.5}
CNN = {"energy": "cnn", "warm_start": False, "decay": 1.0, "step_size": 4.0, "boundary": 0.0}
RECIPE = {"anchor": 0.5, "memory": True}
METHODS = {
    "sg": ("SGSPEN", {"search": {"budget": 50}, "with_rules": False}),
    "sg_paper": (
        "SGSPEN",
        {
            "search": {"moves": "token", "budget": 30},
            "hinge": 1.0,
            "anchor": 0.0,
            "with_rules": False,
            "memory": False,
            "blend": 0.0,
            "network": CNN,
        },
    ),
    "rspen": ("RSPEN", {"network": {"noise": 1.5}}),
    "rspen_tuned": ("RSPEN", {"network": {"noise": 1.0}, "hinge": 0.1, "noise_run": 4.0} | RECIPE),
    "dvn": ("DVN", {}),
    "dvn_tuned": ("DVN", {"regression": 0.01, "noise_run": 4.0} | RECIPE),
    "pg": ("PG", {"baseline": "parametric", "entropy": 0.2, "samples": 4}),
    "pg_ema": ("PG", {"baseline": "ema", "entropy": 0.2, "samples": 4}),
    "pg_tuned": (
        "PG",
        {"baseline": "samples", "entropy": 0.2, "samples": 4, "boundary": 0.5} | RECIPE,
    ),
    "ge": ("GE", {}),
    "ge_squared": ("GE", {"score": "squared"}),
    "ssvm": ("SSVM", {}),
    "end_to_end": ("EndToEnd", {}),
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


def labelled_documents(count, seed, task):
    rng = random.Random(seed)
    for _ in range(count):
        labels = rng.sample(list(COLOURS), rng.randint(1, 2 if task == "multilabel" else 1))
        words = [rng.choice(COLOURS[label]) for label in labels]
        words += rng.sample(["old", "new", "hat", "car"], 2)
        rng.shuffle(words)
        yield " ".join(words), json.dumps({"text": " ".join(words), "labels": labels})


def write_files(folder, rules=None, task="tagging"):
    """Returns the arguments of `TextFile`. Beside them lies the supervised methods' file."""

    def lines(count, seed):
        return (
            tagged_lines(count, seed)
            if task == "tagging"
            else labelled_documents(count, seed, task)
        )

    contents = {
        "rules": rules or (RULES if task == "tagging" else DOCUMENT_RULES % task),
        "train": "\n".join(text for text, _ in lines(64, 0)),
        "val": "\n".join(tagged for _, tagged in lines(21, 1)),
        "test": "\n".join(tagged for _, tagged in lines(31, 2)),
    }
    (folder / "labeled.txt").write_text("\n".join(tagged for _, tagged in lines(64, 0)))
    for name, text in contents.items():
        (folder / f"{name}.txt").write_text(text)
    return {name: str(folder / f"{name}.txt") for name in contents}


def files_for(method, files):
    supervised = getattr(methods, METHODS[method][0]).supervised
    return (
        {**files, "labeled": str(Path(files["train"]).with_name("labeled.txt"))}
        if supervised
        else files
    )


def settings(method):
    name, given = METHODS[method]
    return name, {**given, "network": SMALL | given.get("network", {}), "optimization": QUICK}


def write_config(folder, method="sg", steps=20, task="tagging"):
    name, arguments = settings(method)
    config = {
        "model": {"class_path": name, "init_args": arguments},
        "data": {
            "class_path": "TextFile",
            "init_args": files_for(method, write_files(folder, task=task)),
        },
        "trainer": {
            "max_steps": steps,
            "default_root_dir": str(folder / "runs"),
            "accelerator": "cpu",
        },
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    return str(folder / "config.yaml")


def fit(method, files, steps, seed=0, ckpt_path=None, changes=None, **options):
    lightning.seed_everything(seed, verbose=False)
    name, arguments = settings(method)
    for key, value in (changes or {}).items():
        arguments[key] = arguments[key] | value if isinstance(value, dict) else value
    model = getattr(methods, name)(**arguments)
    data = TextFile(**files_for(method, files), batch_size=16) if isinstance(files, dict) else files
    quiet = dict.fromkeys(
        ["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False
    )
    trainer = lightning.Trainer(max_steps=steps, **{"accelerator": "cpu"} | quiet | options)
    trainer.fit(model, data, ckpt_path=ckpt_path)
    return model, data, trainer


def same_weights(a, b):
    return a.keys() == b.keys() and all(a[name].equal(b[name]) for name in a)


def token_inputs(features):
    """Inputs with so many feature ids."""
    spare = features - len(Vocabulary([], {}))
    return TokenInputs(
        vocabulary=Vocabulary([f"w{number}" for number in range(spare)], {}), pattern=r"\S+"
    )
