"""Trains the model that finds references among lines, on generated documents alone.

    python -m scripts.finder.train     # needs pandoc

It uses the text of the unlabeled citation pool and of some abstracts, and none of their labels.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.numpy import save_file

from scripts.finder.bibliographies import bibliographies, without_marker
from scripts.finder.documents import make_document
from scripts.finder.prose import Prose
from sgspen.citations.lists import network
from sgspen.citations.lists.cues import LAST_TOKENS, SHAPES, TOKEN, Cues, describe
from sgspen.citations.lists.habits import ROLES, habits
from sgspen.data.citations import CitationFiles
from sgspen.data.downloads import fetch
from sgspen.files.decoding import read_text

STYLED_LISTS, DOCUMENTS, WORDS = 700, 12_000, 1000
TOKEN_SIZE, STATE_SIZE, HIDDEN_SIZE = 16, 96, 128
BATCH, EPOCHS, LEARNING_RATE = 512, 4, 4e-3
_RUN = 8
"""A batch is made of runs of so many neighbouring lines, whose states they share."""


class Document(NamedTuple):
    cues: Cues
    roles: list[int]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=network.WEIGHTS)
    parser.add_argument(
        "--lists", type=Path, help="keep pandoc's lists in this file, for next time"
    )
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    pool = [example.text for example in CitationFiles().training_pool(everything=True)]
    lists, sentences = styled_lists(pool, options.lists, options.seed), real_sentences()
    pool = [text for text in map(without_marker, pool) if len(text) > 20]
    words = common_words(pool, sentences)
    vocabulary, rng = network.numbered_words(words), random.Random(options.seed)

    # The revisions must learn from guesses as fallible as those on unseen text.
    def share(items: Sequence, held_out: bool) -> list:
        return [item for at, item in enumerate(items) if (at % 3 == 0) == held_out]

    first, later = (
        documents(share(lists, held), share(pool, held), share(sentences, held), vocabulary, rng)
        for held in (False, True)
    )
    weights = train_first_reading(first, len(words))
    finder = network.Finder(weights, vocabulary)
    for count, stage in enumerate(network.REVISIONS):
        weights.update(train_revision(stage, later, finder, network.REVISIONS[:count]))
    halves = {name: value.astype(np.float16) for name, value in weights.items()}
    save_file(halves, options.output, {"words": json.dumps(words)})


def styled_lists(pool: list[str], kept: Path | None, seed: int) -> list[list[str]]:
    if kept and kept.exists():
        return json.loads(kept.read_bytes())
    lists = bibliographies(pool, STYLED_LISTS, random.Random(seed))
    if kept:
        kept.write_text(json.dumps(lists))
    return lists


def real_sentences() -> list[str]:
    """Of medical abstracts, and of posts on baseball."""
    abstracts = json.loads(fetch("bc5cdr/train.json").read_bytes()).values()
    text = " ".join(word for abstract in abstracts for word in abstract["data"]["text"])
    text = re.sub(r" (?=[-.,;:)%/])|(?<=[-(/]) ", "", text)
    text += read_text(fetch("newsgroups/baseball.txt"))[:600_000].replace(">", " ")
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", " ".join(text.split()))
    return [sentence for sentence in sentences if 20 < len(sentence) < 400]


def common_words(references: list[str], sentences: list[str]) -> list[str]:
    """The words of references, and the few of prose that aren't about its subject."""

    def commonest(texts: list[str], count: int) -> list[str]:
        words = Counter(word for text in texts for word in TOKEN.findall(text.lower()))
        return [word for word, _ in words.most_common() if word.isalpha() and word[1:]][:count]

    parts_of_papers = "figure fig table appendix received accepted mail degree chapter doi arxiv"
    parts_of_papers += " https url acknowledgments acknowledgements downloaded retrieved accessed"
    chosen = parts_of_papers.split() + commonest(sentences, 200) + commonest(references, WORDS)
    return list(dict.fromkeys(chosen))[:WORDS]


def documents(
    lists: list[list[str]],
    pool: list[str],
    sentences: list[str],
    vocabulary: dict[str, int],
    rng: random.Random,
) -> list[Document]:
    def draw_list() -> list[str]:
        """In one style, or real strings, of which neighbours are often from one source."""
        if rng.random() < 0.6:
            return rng.choice(lists)
        start = rng.randrange(len(pool) - 50)
        references = pool[start : start + 50] if rng.random() < 0.7 else rng.sample(pool, 50)
        return sorted(references, key=str.lower) if rng.random() < 0.7 else references

    prose, made = Prose(sentences, pool, rng), []
    for _ in range(DOCUMENTS):
        page = make_document(draw_list, prose, rng)
        cues = describe(page.lines, vocabulary)
        # Unknown words stand for other subjects and languages.
        unknown = rng.choice([0, 0.1, 0.1, 0.3, 0.3, 0.9])
        cues.words[
            np.random.default_rng(rng.getrandbits(32)).random(cues.words.shape) < unknown
        ] = 0
        made.append(Document(cues, page.roles))
    return made


def train_first_reading(made: list[Document], word_count: int) -> dict[str, np.ndarray]:
    inputs = [[getattr(d.cues, name) for d in made] for name in ("shapes", "words", "wording")]
    sizes: dict[str, tuple[int, ...]] = {
        "shapes": (len(SHAPES), TOKEN_SIZE),
        "words": (word_count + 1, TOKEN_SIZE),
        "phrases": (network.PHRASE_BUCKETS, TOKEN_SIZE),
        "leading": (network.LEADING_TOKENS * TOKEN_SIZE, STATE_SIZE),
        "last": (LAST_TOKENS * TOKEN_SIZE, STATE_SIZE),
        "bag": (TOKEN_SIZE, STATE_SIZE),
        "phrase_bag": (TOKEN_SIZE, STATE_SIZE),
    }
    return fit("first", sizes, network.line_states, inputs, made)


def train_revision(
    stage: str, made: list[Document], finder: network.Finder, earlier: Sequence[str]
) -> dict[str, np.ndarray]:
    def states(weights: network.Weights, found: torch.Tensor) -> torch.Tensor:
        return network.revision_states(weights, stage, found)

    rng = np.random.default_rng(torch.initial_seed() + len(earlier))
    found = [habits(cues, blurred(finder.guess(cues, earlier), rng)) for cues, _ in made]
    return fit(stage, {}, states, [found], made)


def blurred(guess: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Real documents mislead the network more often than generated ones do."""
    is_misled = rng.random((len(guess), 1)) < rng.choice([0, 0.03, 0.1])
    misled = rng.dirichlet([0.3, 0.3, 0.1, 0.2], len(guess))
    return np.where(is_misled, misled, guess).astype(np.float32)


def fit(
    stage: str,
    sizes: dict[str, tuple[int, ...]],
    states_of: Callable[..., torch.Tensor],
    inputs: list[list[np.ndarray]],
    made: list[Document],
) -> dict[str, np.ndarray]:
    """`inputs` has, for each argument of `states_of`, an array for each document."""
    arrays = [torch.from_numpy(np.concatenate(parts)) for parts in inputs]
    roles = torch.tensor([role for document in made for role in document.roles])
    owners = torch.tensor([at for at, document in enumerate(made) for _ in document.roles])
    sizes = sizes | {
        f"{stage}.input": (arrays[-1].shape[1], STATE_SIZE),
        f"{stage}.mix": (len(network.NEIGHBOURS), STATE_SIZE, HIDDEN_SIZE),
        f"{stage}.bias": (HIDDEN_SIZE,),
        f"{stage}.output": (HIDDEN_SIZE, len(ROLES)),
    }
    weights = {name: (0.08 * torch.randn(size)).requires_grad_() for name, size in sizes.items()}
    steps = EPOCHS * len(roles) // BATCH
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=steps)
    reach, losses = max(network.NEIGHBOURS), []
    own = slice(reach, reach + _RUN)
    for _ in range(steps):
        starts = torch.randint(len(roles), (BATCH // _RUN, 1))
        rows = (starts + torch.arange(_RUN + 2 * reach)) % len(roles)
        states = states_of(weights, *(array[rows.flatten()] for array in arrays))
        states = torch.dropout(states, 0.1, train=True).unflatten(0, rows.shape)
        neighbours = []
        for distance in network.NEIGHBOURS:
            there = slice(own.start - distance, own.stop - distance)
            is_same_document = owners[rows[:, there]] == owners[rows[:, own]]
            neighbours.append(states[:, there] * is_same_document[..., None])
        logits = network.role_logits(weights, stage, neighbours)
        loss = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), roles[rows[:, own]].flatten()
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
    print(f"{stage} reading: {len(roles):,} lines, last loss {np.mean(losses[-200:]):.4f}")
    return {name: value.detach().numpy() for name, value in weights.items()}


if __name__ == "__main__":
    main()
