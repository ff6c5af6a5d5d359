import openpyxl
import pytest

from sgspen.errors import InputError
from sgspen.files.word_lists import read_word_list

DISHES = ["pad thai", "crème brûlée", "fish, chips and peas"]


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("menu.txt", "# Dishes\n pad thai \n\ncrème brûlée\r\nfish, chips and peas", None),
        ("menu.csv", 'pad thai\ncrème brûlée\n"fish, chips and peas"\n', None),
        ("menu.csv", "pad thai\ncrème brûlée\nfish, chips and peas\n", None),
        ("menu.csv", 'n,Dish\n1,pad thai\n2,\n3,crème brûlée\n4,"fish, chips and peas"', "dish"),
        ("menu.tsv", "dish\tn\npad thai\t1\ncrème brûlée\t2\nfish, chips and peas\t3", "dish"),
    ],
)
def test_lists_and_columns(tmp_path, name, text, column):
    (tmp_path / name).write_bytes(text.encode())
    assert read_word_list(tmp_path / name, column) == DISHES


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("price", "dish"), *enumerate(DISHES)]:
        book.active.append(row)
    book.save(tmp_path / "menu.xlsx")
    assert read_word_list(tmp_path / "menu.xlsx", "dish") == DISHES


@pytest.mark.parametrize("column", [None, "food"])
def test_the_columns_are_named_when_it_is_unclear_which_to_read(tmp_path, column):
    (tmp_path / "menu.csv").write_text("dish;price\npad thai;9\nlaksa;8\n")
    with pytest.raises(InputError, match="menu.csv: .*column.*'dish', 'price'"):
        read_word_list(tmp_path / "menu.csv", column)
