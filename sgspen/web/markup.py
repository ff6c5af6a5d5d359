"""The studio's HTML. Everything that comes from a user passes through `_text`."""

import html
from collections.abc import Mapping, Sequence

from sgspen.files.escaping import one_line
from sgspen.rule_tools.sections import Cell, Section
from sgspen.tasks.task import Piece

STYLE = """
body { font-size: 13px; color: #1c2430 }
.nicegui-content { padding: 0; gap: 0; height: 100vh }
.bar { display: flex; gap: 12px; align-items: center; width: 100%; padding: 6px 12px;
       border-bottom: 1px solid #d5dae1; background: #f4f6f8 }
.bar .status { flex: 1 } .bar .name { font-weight: 700 } .problem { color: #b3261e }
.panes { display: grid; grid-template: 55fr 45fr / 1fr 1fr; width: 100%; flex: 1; min-height: 0 }
.pane { overflow: auto; min-width: 0; height: 100%; width: 100%; border: solid #d5dae1;
        border-width: 0 1px 1px 0 }
.example { padding: 4px 10px; border-bottom: 1px solid #eceff2; cursor: pointer; line-height: 1.7;
           content-visibility: auto; contain-intrinsic-size: auto 50px }
.example:hover, .example:focus { background: #eef3fa; outline: none }
.changed { border-left: 4px solid #e8710a } .was { opacity: .6 }
.piece { border-radius: 3px; padding: 1px 3px; overflow-wrap: anywhere;
         background: hsl(var(--hue) 75% 88%) }
.piece::after { content: attr(data-label); font-size: 9px; margin-left: 4px; color: #4a5563 }
.report { padding: 4px 10px } .report .title { font-weight: 700; margin: 8px 0 2px }
.report table { border-collapse: collapse; width: 100% }
.report th { text-align: left; color: #5b6675 }
.report td, .report th { padding: 2px 10px 2px 0; border-bottom: 1px solid #eceff2;
                         vertical-align: top }
"""
_GOLDEN_ANGLE = 137.5  # keeps neighbouring labels' hues apart, however many there are


def _text(text: str) -> str:
    return html.escape(one_line(text))


def _cell(cell: Cell, labels: Sequence[str]) -> str:
    if isinstance(cell, str):
        return _text(cell)
    hues = {label: number * _GOLDEN_ANGLE % 360 for number, label in enumerate(labels)}
    return " ".join(
        f'<span class="piece" data-label="{_text(label)}" style="--hue:{hues.get(label, 0)}">'
        f"{_text(text)}</span>"
        for label, text in cell
    )


def sample_html(
    pieces: Sequence[list[Piece]], changed: Mapping[int, list[Piece]], labels: Sequence[str]
) -> str:
    """The changed examples come first, each above its old labelling."""
    rows = []
    for example in sorted(range(len(pieces)), key=lambda example: example not in changed):
        classes, body = "example", _cell(pieces[example], labels)
        if example in changed:
            classes += " changed"
            body += f'<div class="was">was {_cell(changed[example], labels)}</div>'
        rows.append(f'<div class="{classes}" data-example="{example}" tabindex="0">{body}</div>')
    return "".join(rows)


def sections_html(sections: Sequence[Section], labels: Sequence[str]) -> str:
    parts = []
    for title, headers, rows in sections:
        head = "".join(f"<th>{_text(header)}</th>" for header in headers if rows and any(headers))
        body = "".join(
            "<tr>" + "".join(f"<td>{_cell(cell, labels)}</td>" for cell in row) + "</tr>"
            for row in rows
        )
        parts.append(f'<div class="title">{_text(title)}</div><table><tr>{head}</tr>{body}</table>')
    return "".join(parts)
