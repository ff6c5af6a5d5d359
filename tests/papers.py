"""An invented paper, as lines and as a PDF."""

import io
import textwrap

from reportlab.pdfgen.canvas import Canvas

ROWS = 24
PARAGRAPHS = [
    "Ferries that cross a tidal estuary can sail only while the channel is deep enough, so their "
    "timetables drift by almost an hour a day. Hallam et al. (2003) showed that passengers mind an "
    "irregular wait more than a long one, and later surveys agree (Ostrander, 1994; van Dalen, "
    "1979). We ask whether a planner can keep departures regular without leaving boats idle.",
    "Our model treats each crossing as a job whose window is set by the tide. The planner first "
    "fixes the departures that have the least room, and then fills the gaps between them. Unlike "
    "the method of Adeyinka and Morrell [3], it never revisits a choice, which makes it fast "
    "enough to run again whenever the weather changes.",
    "We tested it on three years of logs from two harbours. Waiting fell by a fifth in 2019 and by "
    "a quarter in 2020, while fuel use stayed the same. The gain was largest at neap tides, when "
    "the old timetable left long gaps in the middle of the day. Crews found the new rosters no "
    "harder to follow, although they asked for earlier notice of changes.",
]
APPENDIX = (
    "The depth of the channel was read from the harbour gauge every ten minutes. Where the gauge "
    "failed, we used the predicted tide and marked the crossing as uncertain. Leaving those "
    "crossings out changes none of the results by more than one percent."
)
REFERENCES = [
    "Adeyinka, F., & Morrell, G. (2002). Tuning the cache planner. In Proceedings of the Workshop "
    "on Storage (pp. 52-61). Lisbon: Quay Press.",
    "Brandvold, K. (2008). Knee strain in roof thatchers. Occupational Health Reports, 31(2), "
    "77-83.",
    "Ferrante, L. (1997). Maps of the drowned villages. PhD thesis, University of Westmere.",
    "Hallam, D., Oyelar, B., & Strick, W. (2003). Waiting as work: How queue length shapes a sense "
    "of fairness. Service Behaviour, 8(3), 211–236.",
    "Harbour Safety Council. (2016). Guidance for passenger vessels in shallow water. Retrieved "
    "from https://example.org/guidance",
    "Müller, J., & Sørensen, A. (2011). Silt under lake ice. Boreal Hydrology, 12, 55-71.",
    "Ostrander, K. W. (1994). Seasonal patterns of wrist strain in orchard workers and their "
    "families. Rural Ergonomics, 17, 3-41.",
    "Pell, O. R. (1999). A dictionary of moths. Oxford: Lamp Press.",
    "Tolliver, E. (1984). A short history of the windmill in the eastern counties. London: "
    "Saltmarsh Press.",
    "van Dalen, K. (1979). Salt roads of the upland parishes, with a gazetteer. Leeds: Harrowgate "
    "& Finch.",
]


def paper(references, width, heading="References", hanging="    "):
    """Its lines."""

    def wrap(text, first="", rest=""):
        indents = {"initial_indent": first, "subsequent_indent": rest}
        return textwrap.wrap(text, width, break_on_hyphens=False, **indents)

    lines = [line for text in PARAGRAPHS for line in wrap(text, first="  ")]
    lines += ["", heading] if heading else [""]
    lines += [line for text in references for line in wrap(text, rest=hanging)]
    return [*lines, "", "Appendix A", *wrap(APPENDIX)]


def pdf(lines, columns=1, across=False, line_numbers=False, **options):
    """With a running head and page numbers. `across` draws the columns' lines in turn."""
    stream = io.BytesIO()
    canvas = Canvas(stream, **options)
    for page, start in enumerate(range(0, len(lines), ROWS * columns), 1):
        canvas.setFont("Times-Roman", 9)
        canvas.drawString(60, 790, "T. Osei et al. / Harbour Logistics 42 (2021) 1-15")
        placed = list(enumerate(lines[start : start + ROWS * columns]))
        for at, line in sorted(placed, key=lambda pair: pair[0] % ROWS) if across else placed:
            left = 60 + 250 * (at // ROWS) + 3 * (len(line) - len(line.lstrip()))
            if line_numbers:
                canvas.drawString(25, 760 - 11 * at, str(start + at + 1))
            canvas.drawString(left, 760 - 11 * (at % ROWS), line.strip())
        canvas.drawString(295, 40, str(page))
        canvas.showPage()
    canvas.save()
    return stream.getvalue()
