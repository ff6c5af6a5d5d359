"""Which differences between a table's rows are beyond the noise of their seeds."""

from collections.abc import Sequence
from statistics import mean

import numpy as np

from sgspen.experiments.tables import Summary, markdown_grid

LEVEL, _SHUFFLES = 0.05, 20_000
FEWEST_SEEDS = 4
"""With fewer, no difference can reach that level."""


def p_value(first: Sequence[float], second: Sequence[float]) -> float:
    """How often the means lie as far apart when the scores are dealt out to the two at random.

    A t-test would assume bell-shaped scores, but a run that locks into a wrong label is far off.
    """
    scores = np.tile(np.sort([*first, *second]), (_SHUFFLES, 1))
    ours, theirs = np.split(np.random.default_rng(0).permuted(scores, axis=1), [len(first)], 1)
    gaps = np.abs(ours.mean(1) - theirs.mean(1))
    return float(np.mean(gaps >= abs(mean(first) - mean(second)) - 1e-9))


def ranking(blocks: Sequence[Sequence[Summary]]) -> str:
    """In Markdown: each block's rows, best first, beside those that they can't be told from."""
    lines = [["Method", "Mean", "Within noise of"]]
    for summaries in blocks:
        scores = {summary.row.name: summary.headline() for summary in summaries}
        names = sorted(scores, key=lambda name: -mean(scores[name]))
        lines.append([f"**{summaries[0].row.block}**", "", ""])
        for name in names:
            alike = [o for o in names if o != name and p_value(scores[name], scores[o]) >= LEVEL]
            lines.append([name, f"{mean(scores[name]):.1f}", " · ".join(alike) or "-"])
    return (
        f"{markdown_grid(lines)}\nTwo rows are within noise unless a permutation test over their "
        f"{len(blocks[0][0].runs)} seeds gives p < {LEVEL}, with no correction for the number of "
        "pairs. All seeds share one test set.\n"
    )
