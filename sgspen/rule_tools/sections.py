"""A report as titled tables of plain values, which a terminal, a file or a page can show."""

from collections.abc import Sequence
from typing import NamedTuple, TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sgspen.files.escaping import one_line
from sgspen.tasks.task import Piece

Cell = str | list[Piece]
_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")
_WIDTH_OF_FILES = 110


class Section(NamedTuple):
    """With no rows, a section is just its title."""

    title: str
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()


def percent(share: float | None) -> str:
    """A dash where there was nothing to count. Only none is 0%, and only all is 100%."""
    if share is None:
        return "-"
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def signed(score: float) -> str:
    return f"{score:+.2f}" if round(score, 2) else "0"


def print_sections(sections: Sequence[Section], labels: Sequence[str], stream: TextIO) -> None:
    """Cells become `Text`, so that nothing in them is read as markup."""
    console = Console(file=stream, width=None if stream.isatty() else _WIDTH_OF_FILES)

    def shown(cell: Cell) -> Text:
        if isinstance(cell, str):
            return Text(one_line(cell))
        if not cell:
            return Text("no label")
        return Text(" ").join(
            Text.assemble(
                (f"<{label}> ", "dim"),
                one_line(text),
                (f" </{label}>", "dim"),
                style=_COLOURS[labels.index(label) % len(_COLOURS)],
            )
            for label, text in cell
        )

    for title, headers, rows in sections:
        console.print(Text(one_line(title), "bold" if rows else ""))
        if rows:
            table = Table(box=box.SIMPLE_HEAD, show_edge=False, show_header=any(headers))
            for header in headers:
                table.add_column(header, overflow="fold")
            for row in rows:
                table.add_row(*map(shown, row))
            console.print(table)
        console.print()
