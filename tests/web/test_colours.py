"""The labels' colours can be told apart, and text on them can be read."""

import re
from itertools import combinations
from math import dist
from pathlib import Path

import sgspen

SHARED = Path(sgspen.__file__).parent / "web/static/shared"
PALETTE = re.findall(r"#\w{6}", (SHARED / "colours.js").read_text().partition("];")[0])
STYLE = (SHARED / "base.css").read_text()


def channels(colour):
    return bytes.fromhex(colour[1:])


def contrast(ink, ground):
    """As WCAG 2 defines it."""

    def luminance(colour):
        shares = [value / 255 for value in channels(colour)]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    return (luminance(ground) + 0.05) / (luminance(ink) + 0.05)


def test_the_citation_labels_get_clearly_different_colours():
    pairs = combinations(map(channels, PALETTE[:13]), 2)
    assert min(dist(*pair) for pair in pairs) > 30


def test_text_is_readable_on_every_ground():
    named = dict(re.findall(r"--([\w-]+): (#\w{6})", STYLE))
    grounds = [colour for name, colour in named.items() if name.endswith("ground")]
    inks = [named[name] for name in ("ink", "muted", "accent", "bad", "good", "warn")]
    assert min(contrast(ink, ground) for ink in inks for ground in grounds) >= 4.5
    label_ink = re.search(r"\.span::after \{[^}]*color: (#\w{6})", STYLE)[1]
    assert min(contrast(label_ink, ground) for ground in PALETTE) >= 4.5
