"""The shape of each task's output."""

from sgspen.rules.kinds import CLASSIFICATION, MULTILABEL, TAGGING


def output_shape(task: str, labels: int) -> tuple[int, int]:
    """A text's variables, or 0 for one a token, and the states of each."""
    return {TAGGING: (0, labels), MULTILABEL: (labels, 2), CLASSIFICATION: (1, labels)}[task]
