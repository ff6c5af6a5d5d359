"""What the command says on standard error: progress, findings and unparsed entries."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sgspen.cli.parsing.tagging import Tagged
from sgspen.files.escaping import one_line


def tell(sentence: str) -> None:
    print(f"sgspen: {one_line(sentence)}", file=sys.stderr)


class Report:
    """`total` is the number of entries, which is not known of a long input."""

    def __init__(self, total: int | None) -> None:
        self.all_parsed = True
        self._total = total
        self._unparsed: list[str] = []

    def drafts(self, chunks: Iterable[Tagged], advance: Callable[[int], None]) -> Iterator[Any]:
        """Passes on each chunk's draft, and reports the rest."""
        for draft, entries, unparsed in chunks:
            yield draft
            advance(entries)
            self._unparsed += unparsed
            self.all_parsed = self.all_parsed and not unparsed
            if self._total is None:  # the end may never come
                self.list_unparsed()

    def list_unparsed(self) -> None:
        for message in self._unparsed:
            tell(message)
        self._unparsed.clear()

    @contextmanager
    def progress(self, shown: bool) -> Iterator[Callable[[int], None]]:
        """Yields a function that moves the bar on."""
        if not shown:
            yield lambda _: None
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
            task = bar.add_task("Parsing", total=self._total)
            yield lambda count: bar.advance(task, count)
            bar.update(task, total=bar.tasks[0].completed)
