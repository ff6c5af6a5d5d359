"""Lets a job that SLURM has requeued find the checkpoint of its earlier attempt."""

import hashlib
import os
from pathlib import Path


def job_suffix(arguments: list[str]) -> str:
    """The end of a run folder's name; empty outside SLURM. One job may run several commands."""
    job = os.environ.get("SLURM_JOB_ID")
    if not job:
        return ""
    command = hashlib.sha256(repr(arguments).encode()).hexdigest()
    return f"-job{job}-{command[:8]}"


def requeued_checkpoint(root: Path, suffix: str) -> Path | None:
    """The newest one. A command that is typed again in the same job starts afresh."""
    if not suffix or os.environ.get("SLURM_RESTART_COUNT", "0") == "0":
        return None
    checkpoints = root.glob(f"fit-*{suffix}/checkpoints/last.ckpt")
    return max(checkpoints, key=lambda path: path.stat().st_mtime_ns, default=None)
