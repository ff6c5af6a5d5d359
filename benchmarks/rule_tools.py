"""Times rule compilation and `rules check` on 1,000 citations.

python benchmarks/rule_tools.py
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sgspen.data.citations import CitationFiles
from sgspen.errors import InputError
from sgspen.rules.loading import load_rules
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tokens.splitting import tokenize


def time_compilation(texts: list[str]) -> None:
    for pack in ("citations", "citations-plain"):
        rules, started = load_rules(pack), time.perf_counter()
        TaggingReward(rules, tokenize(texts))
        print(
            f"compiling {pack}: {len(texts) / (time.perf_counter() - started):,.0f} texts a second"
        )


def time_check(text: Path) -> None:
    for pack in ("citations", "citations-plain"):
        command = [sys.executable, "-m", "sgspen", "rules", "check", pack, str(text)]
        for _ in range(2):  # the first run may have to compile the search
            started = time.perf_counter()
            subprocess.run([*command, "--layout", "plain"], check=True, stdout=subprocess.DEVNULL)
        print(f"rules check {pack}: {time.perf_counter() - started:.1f} s")


def main(folder: Path) -> None:
    texts = [example.text for example in CitationFiles().training_pool(everything=True)[:1000]]
    (folder / "real.txt").write_text("\n".join(texts), encoding="utf-8")
    time_compilation(texts)
    time_check(folder / "real.txt")


if __name__ == "__main__":
    try:
        with TemporaryDirectory() as scratch:
            main(Path(scratch))
    except InputError as error:
        print(f"The rule tools' benchmark was skipped, since it needs Cora: {error}")
