"""Token accuracy of search alone on the address pack, and of any trained models beside it.

python benchmarks/addresses.py [MODEL ...]
"""

import sys

import numpy as np

import sgspen
from sgspen.data import Addresses
from sgspen.search.searches import search_alone
from sgspen.search.tagging_reward import TaggingReward
from sgspen.text.examples import token_labels
from sgspen.tokens.splitting import tokenize

data = Addresses()
for split in ("val", "test"):
    examples = data.examples(split)
    tokens = tokenize([example.text for example in examples], data.rules.tokens)
    gold, ids = token_labels(tokens, examples, data.rules.labels), np.arange(len(examples))
    reward, mask = TaggingReward(data.rules, tokens), tokens.grid(ids)[1]
    found = {
        f"search, {budget:,} queries": search_alone(reward, ids, budget)[0][mask]
        for budget in (3000, 200_000)
    }
    found |= {model: sgspen.load(model).label_tokens(tokens)[0] for model in sys.argv[1:]}
    for name, labels in found.items():
        print(f"{split:<5}{np.mean(labels == gold):7.1%} of {len(gold):,} tokens  {name}")
