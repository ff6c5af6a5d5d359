"""Started by torchrun: trains every method on two ranks and saves what each rank ends with."""

import sys
from pathlib import Path

import torch
from toy import METHODS, files_for, fit

from sgspen.data import TextFile


class OneRankWithoutPairs(TextFile):
    def setup(self, stage):
        if self.trainer.global_rank == 1:
            for table in (self.corpus.reward.tables.token, self.corpus.reward.tables.repeat):
                table[:] = 0


folder = Path(sys.argv[1])
files = {name: folder / f"{name}.txt" for name in ("rules", "train", "val")}
for method in METHODS:
    for kind in (TextFile, OneRankWithoutPairs):
        model, _, trainer = fit(
            method, kind(**files_for(method, files)), 6, strategy="ddp", devices=2
        )
        state = dict(model.state_dict())
        if method == "sg":
            state["memory"] = torch.tensor(model.memory.labels)
        torch.save(state, folder / f"{method}-{kind.__name__}-{trainer.global_rank}.pt")

# A pretrained encoder, frozen and fine-tuned, under a rule on the share of tokens.
files["rules"] = folder / "share.txt"
for fine_tune in (False, True):
    changes = {"network": {"pretrained": str(folder / "encoder"), "fine_tune": fine_tune}}
    model, _, trainer = fit("sg", files, 4, changes=changes, strategy="ddp", devices=2)
    state = {**model.state_dict(), "prices": torch.tensor(model.token_prices.in_training)}
    torch.save(state, folder / f"pretrained-{fine_tune}-{trainer.global_rank}.pt")

# Label sets, under a corpus-wide rule.
files = {name: folder / "sets" / f"{name}.txt" for name in ("rules", "train", "val")}
for method in ("sg", "rspen", "dvn", "pg", "ssvm", "end_to_end"):
    model, _, trainer = fit(method, files, 120 if method == "sg" else 4, strategy="ddp", devices=2)
    state = {**model.state_dict(), "prices": torch.tensor(model.prices.current())}
    torch.save(state, folder / f"{method}-sets-{trainer.global_rank}.pt")
