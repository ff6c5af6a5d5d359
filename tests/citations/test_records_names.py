import pytest

from sgspen.citations import Name
from sgspen.citations.name_lists import split_names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Osei, M., Lund, K.W., & Park, J.-P.", "Osei, M.|Lund, K. W.|Park, J.-P."),
        ("Osei M, Lund KW, Park J-P:", "Osei, M.|Lund, K. W.|Park, J.-P."),
        ("Osei M., Lund K.W., Park J.-P.", "Osei, M.|Lund, K. W.|Park, J.-P."),
        ("M. Osei; K.W.Lund; and J.-P. Park:", "Osei, M.|Lund, K. W.|Park, J.-P."),
        ("Osei, M., K. W. Lund, and J.-P. Park.", "Osei, M.|Lund, K. W.|Park, J.-P."),
        ("Osei M Lund KW Park J-P.", "Osei, M.|Lund, K. W.|Park, J.-P."),
        ("Osei (M.), Lund (K. W.),", "Osei, M.|Lund, K. W."),
        ("Osei, Mara, Karl Emil Lund, and Ji Park.", "Osei, Mara|Lund, Karl Emil|Park, Ji"),
        ("Osei, Mara/Lund, Karl (Hrsg.):", "Osei, Mara|Lund, Karl"),
        ("OSEI Mara, LUND Karl et PARK Ji (dir.),", "Osei, Mara|Lund, Karl|Park, Ji"),
        ("OSEI, IAN; WU, X.", "Osei, Ian|Wu, X."),
        ("MCKAY-O'NEIL D, VAN DER LUND K W, 等.", "McKay-O'Neil, D.|van der Lund, K. W."),
        ("OSEI JR, J.W. & LUND, K.", "Osei, J. W., Jr.|Lund, K."),
        ("Osei JR, Lund KW van der, Park J de.", "Osei, J. R.|van der Lund, K. W.|de Park, J."),
        ("M. Osei and G. Arriaga Lemos", "Osei, M.|Arriaga Lemos, G."),
        ("Mara Osei and G. Emil Lund", "Osei, Mara|Lund, G. Emil"),
        ("Zhao Jianhong, Liu Yang.", "Zhao, Jianhong|Liu, Yang"),
        ("Jianhong Zhao, Yang Liu.", "Zhao, Jianhong|Liu, Yang"),
        ("Yang Liu, Wei Chen", "Liu, Yang|Chen, Wei"),
        ("Yang Sha.", "Sha, Yang"),
        ("Yang Shasha.", "Yang, Shasha"),
        ("Long Farrance, Yi Lund", "Farrance, Long|Lund, Yi"),
        ("王五,赵六、孙七.", "王五|赵六|孙七"),
        ("/ под ред. М. Осеи.", "Осеи, М."),
        ("Osei, Lund and Park", "Osei|Lund|Park"),
        ("Arriaga Lemos, Gabriel.", "Arriaga Lemos, Gabriel"),
        ("Osei MD, Lund ED, Al Basri N", "Osei, M. D.|Lund, E. D.|Al Basri, N."),
        ("Ed Lund and Ben Park", "Lund, Ed|Park, Ben"),
        ("In: K. Lund, Ed.,", "Lund, K."),
        ("edited by Mara Osei and Karl Lund,", "Osei, Mara|Lund, Karl"),
        ("Press, W. H., & Board, J.", "Press, W. H.|Board, J."),
        ("Жельмаров А.В., Осеи М.", "Жельмаров, А. В.|Осеи, М."),
        ("Mu\u0308ller,\u00a0E\u0301.", "Müller, É."),
    ],
)
def test_orders(text, expected):
    assert "|".join(name.inverted() for name in split_names(text).names) == expected


@pytest.mark.parametrize(
    "text",
    [
        "K. van der Dalen, Jr.",
        "K. van der Dalen Jr",
        "van der Dalen, K., Jr.",
        "van der Dalen, Jr., K.",
        "van der Dalen Jr., K.",
        "van der Dalen K Jr",
        "Dalen, K. van der, Jr.",
    ],
)
def test_particle_and_suffix(text):
    assert split_names(text).names == [Name("Dalen", "K.", "van der", "Jr.")]


@pytest.mark.parametrize(
    "name",
    [
        "Coastal Health Organization",
        "Department of Tides and Inland Waters",
        "Salt and Grain Administration",
        "Harrowgate Systems, Inc.",
        "Ministry of Ferries, State of Altenau (MFA)",
        "NOLCMM",
    ],
)
def test_organisations_stay_whole(name):
    assert split_names(f"{name.rstrip('.')}.").names == [Name(literal=name)]
    assert split_names(f"Osei, M., & {name}").names == [Name("Osei", "M."), Name(literal=name)]


@pytest.mark.parametrize(
    "text", ["Osei M, et al.", "M. Osei et al.,", "Osei M. и др.", "Osei, M. and others"]
)
def test_et_al(text):
    found = split_names(text)
    assert found.names == [Name("Osei", "M.")] and found.et_al
