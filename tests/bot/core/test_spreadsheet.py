import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.spreadsheet import csv_bytes


def read(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_text_and_numbers_come_back_as_they_were():
    data = csv_bytes(["name", "score"], [['Zoë "Z", 李-2', -3], [None, 0.5]])
    assert data.startswith(b"\xef\xbb\xbfname,score\r\n")
    assert read(data)[1:] == [['Zoë "Z", 李-2', "-3"], ["", "0.5"]]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "＝1"])
def test_a_name_never_becomes_a_formula(name):
    assert read(csv_bytes(["name"], [[name]]))[1] == [f"'{name}"]


@given(st.text(' =+-@;,"\t\r\na', max_size=8), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_however_the_row_is_split(name, delimiter):
    rows = read(csv_bytes(["a", "b", "c"], [[name, 1, name]]), delimiter)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)


def test_a_discord_id_is_not_rounded():
    assert read(csv_bytes(["id"], [[10**18 + 1]]))[1] == ["'1000000000000000001"]
