"""Lightning's advice about workers, samplers and syncing doesn't apply here."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_NOISE = (
    ".*does not have many workers",
    ".*LightningCLI's args parameter",
    ".*sync_dist=True",
    ".*in eval mode at the start of training",
    ".*DistributedSampler",
    ".*LeafSpec",
    "Grad strides do not match",
    "The AccumulateGrad node's stream",  # Lightning sets DDP up on a CUDA stream of its own
    ".*exists and is not empty",
    ".*The dirpath has changed",
    ".*Please add the following callbacks",
    ".*resuming from a checkpoint that ended before the epoch ended",
    "(?s).*(v5.0.0|JsonargparseDeprecationWarning)",
)


@contextmanager
def lightning_silenced() -> Iterator[None]:
    with warnings.catch_warnings(), ExitStack() as undo:
        for message in _NOISE:
            warnings.filterwarnings("ignore", message)
        for logger in map(logging.getLogger, ("lightning.pytorch", "lightning.fabric")):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.WARNING)
        yield
