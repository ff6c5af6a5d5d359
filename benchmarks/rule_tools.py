"""Times rule compilation and `rules check` on 1,000 citations.

python benchmarks/rule_tools.py
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from publishing import publish

from sgspen.data.citations import CitationFiles
from sgspen.errors import InputError
from sgspen.rules.loading import load_rules
from sgspen.search.tagging_reward import TaggingReward
from sgspen.tokens.splitting import tokenize


def compiling_seconds(pack: str, texts: list[str]) -> float:
    rules, started = load_rules(pack), time.perf_counter()
    TaggingReward(rules, tokenize(texts))
    return time.perf_counter() - started


def checking_seconds(pack: str, text: Path) -> float:
    command = [sys.executable, "-m", "sgspen", "rules", "check", pack, str(text)]
    for _ in range(2):  # the first run may have to compile the search
        started = time.perf_counter()
        subprocess.run([*command, "--layout", "plain"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main(folder: Path) -> None:
    texts = [example.text for example in CitationFiles().training_pool(everything=True)[:1000]]
    (folder / "real.txt").write_text("\n".join(texts), encoding="utf-8")
    rows = [
        [
            f"`{pack}`",
            f"{compiling_seconds(pack, texts):.2f}",
            f"{checking_seconds(pack, folder / 'real.txt'):.1f}",
        ]
        for pack in ("citations", "citations-plain")
    ]
    publish("rule-tools", ["On 1,000 real references", "Compiling (s)", "`rules check` (s)"], rows)


if __name__ == "__main__":
    try:
        with TemporaryDirectory() as scratch:
            main(Path(scratch))
    except InputError as error:
        print(f"The rule tools' benchmark was skipped, since it needs Cora: {error}")
