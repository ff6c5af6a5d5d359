import pytest

from scripts.doc_tables import refresh

PAGE = "Before.\n\n<!-- results/{}.md -->\n{}<!-- end -->\n\nAfter.\n"
FEW_RULES = """block,method,test/score
Menus: F1,The rules alone,0.5
Menus: F1,"SG-SPEN, pretrained",0.6
Menus: F1,"SG-SPEN, pretrained, 50 labels",0.71
Menus: F1,CRFsuite on 50 labels,0.55
"""


def test_only_what_has_a_result_is_replaced(tmp_path):
    files = {
        "README.md": PAGE.format("few-rules-headline", ""),
        "docs/a.md": PAGE.format("new", "| old |\n") + PAGE.format("absent", "| kept |\n"),
        "docs/new.png": "old",
        "results/new.md": "| \\1 new |\n",
        "results/new.png": "new",
        "results/unused.png": "",
        "results/few-rules.csv": FEW_RULES,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert refresh(tmp_path) == ["absent.md"]
    expected = PAGE.format("new", "| \\1 new |\n") + PAGE.format("absent", "| kept |\n")
    assert (tmp_path / "docs/a.md").read_text() == expected
    assert {p.name: p.read_text() for p in tmp_path.glob("docs/*.png")} == {"new.png": "new"}
    cells = (tmp_path / "README.md").read_text().splitlines()[5].split("|")[1:-1]
    assert list(map(str.strip, cells)) == ["Menus: F1\\*", "50.0", "60.0", "71.0 with 50", "55.0"]


def test_a_table_1_with_no_ranking_is_refused(tmp_path):
    (tmp_path / "results").mkdir()
    (tmp_path / "results/table1.md").write_text("| one seed |\n")
    (tmp_path / "README.md").write_text(page := PAGE.format("table1", "| five seeds |\n"))
    with pytest.raises(SystemExit, match="SEEDS=5"):
        refresh(tmp_path)
    assert (tmp_path / "README.md").read_text() == page
