"""A run's `metrics.csv`."""

import csv
from pathlib import Path

from lightning.pytorch.loggers.csv_logs import CSVLogger, ExperimentWriter
from lightning.pytorch.loggers.logger import rank_zero_experiment

from sgspen.files.writing import atomic_write


class _Writer(ExperimentWriter):
    def save(self) -> None:
        try:
            super().save()
        except OSError as error:  # a failed write doesn't say which file it was
            raise OSError(error.errno, error.strerror, self.metrics_file_path) from error

    def _rewrite_with_new_header(self, fieldnames: list[str]) -> None:
        """Lightning's own does it in place, where a full disk or a kill loses every row."""
        with Path(self.metrics_file_path).open(newline="") as stream:
            rows = list(csv.DictReader(stream))
        with atomic_write(self.metrics_file_path) as draft:
            writer = csv.DictWriter(draft, fieldnames)
            writer.writeheader()
            writer.writerows(rows)


class CurveLogger(CSVLogger):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, name=None, version="", flush_logs_every_n_steps=500)

    @property
    @rank_zero_experiment
    def experiment(self) -> _Writer:
        if not isinstance(self._experiment, _Writer):
            self._experiment = _Writer(self.log_dir)
        return self._experiment
