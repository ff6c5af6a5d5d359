"""Reads the cells of an Excel workbook as text."""

import datetime
import warnings
from pathlib import Path
from typing import Any

from sgspen.files.archives import is_zip, opened_archive
from sgspen.files.rows import Row
from sgspen.files.sources import Source

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")


def is_workbook(source: Source) -> bool:
    if not is_zip(source):
        return False
    suffix = Path(source.name).suffix.lower()
    return suffix in WORKBOOK_SUFFIXES or (suffix != ".docx" and b"xl/work" in source.opening())


def read_sheets(source: Source) -> dict[str, list[Row]]:
    """The rows of each sheet that is neither hidden nor empty. A formula gives its last value."""
    import openpyxl

    sheets = {}
    with opened_archive(source, "an Excel workbook") as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions, which aren't read
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = list(enumerate(map(_cells, sheet.iter_rows(values_only=True)), 1))
            if any(cells for _, cells in rows):
                sheets[sheet.title] = rows
    return sheets


def _cells(values: tuple[Any, ...]) -> list[str]:
    cells = [_text(value) for value in values]
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, str):
        return value.replace("_x000D_", "").replace("\r\n", "\n")  # Excel's escape for a return
    return str(value)
