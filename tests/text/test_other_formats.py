import pytest

from sgspen.errors import InputError
from sgspen.text.entries import split_entries


@pytest.mark.parametrize("name", ["list.txt", "list.ris"])
@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("BibTeX", "% Encoding: UTF-8\n" * 40 + "\n@article{h,\n  author = {Hallam, D.},\n}"),
        ("BibTeX", '@string{sb = "Service Behaviour"}\n'),
        ("RIS", "Provider: A Library\nContent: text/plain\n\nTY  - JOUR\nAU  - Hallam, D.\nER  - "),
        ("MEDLINE", "Search of 3 May\n\nPMID- 123456\nTI  - Waiting as work.\n"),
        ("EndNote", "My export\n\n%0 Journal Article\n%A Hallam, D.\n"),
        ("Web of Science", "FN An export\nVR 1.0\nPT J\nAU Hallam, D\n"),
    ],
)
def test_records_are_refused_by_the_name_of_their_format(name, format, text):
    with pytest.raises(InputError, match=f"{name}: this is {format} already"):
        split_entries(text, name)
    assert split_entries(text, name, layout="plain")
