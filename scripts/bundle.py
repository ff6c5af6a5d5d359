"""The last step of `make model`: put a trained model into the package, at half precision."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from sgspen.tagger.tagger import BUNDLED, Tagger

MAX_BYTES = 5_000_000


def bundle(source: str) -> None:
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "model")
        Tagger.load(source).save(draft, torch.float16)
        if (size := sum(path.stat().st_size for path in draft.iterdir())) > MAX_BYTES:
            sys.exit(f"{source} takes {size:,} bytes, over {MAX_BYTES:,}; raise data.min_count")
        shutil.copytree(draft, BUNDLED, dirs_exist_ok=True)
    print(f"Wrote {size:,} bytes to {BUNDLED}. Commit it only if it is better on validation.")


if __name__ == "__main__":
    bundle(sys.argv[1])
