"""The cost of a gazetteer of 100,000 invented entries: `python benchmarks/gazetteers.py`."""

import random
import resource
import string
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sgspen.rules.loading import parse_rules
from sgspen.rules.matching import Matcher
from sgspen.rules.tables import compile_rules
from sgspen.tokens.features import Vocabulary
from sgspen.tokens.splitting import tokenize

USES = {
    "in a rule": "rules:\n  x: {gazetteer: names.txt, label: a}",
    "in a regex": "patterns:\n  x: {gazetteer: names.txt}\nrules:\n  x: {match: '{{x}}', label: a}",
}


def invented_name(chance: random.Random) -> str:
    lengths = [chance.randint(4, 10) for _ in range(chance.randint(1, 3))]
    return " ".join("".join(chance.choices(string.ascii_lowercase, k=n)) for n in lengths).title()


def main() -> None:
    chance = random.Random(0)
    names = [invented_name(chance) for _ in range(100_000)]
    tokens = tokenize([f"a ticket to {name} for two" for name in names[:1000]])
    with TemporaryDirectory() as folder:
        Path(folder, "names.txt").write_text("\n".join(names))
        for use, text in USES.items():
            started = time.process_time()
            rules = parse_rules(f"labels: [a, b]\n{text}", Path(folder, "rules.yaml"))
            compile_rules(rules.rules, rules.labels, Matcher(tokens))
            seconds = time.process_time() - started
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{use}: {seconds:.2f} s to read and match 1,000 texts; peak {peak:.0f} MB")
    started = time.process_time()
    Vocabulary.build(tokens.words, rules.all_word_lists())
    print(f"a network's vocabulary: {time.process_time() - started:.2f} s")


if __name__ == "__main__":
    main()
