import pytest

from bot.core.name_list import read_names
from bot.core.names import alphabetical
from bot.core.refusal import Refusal

NAMES = ["Ann Lee", "Zoë", "50 Cent", "李雷"]


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n{}\n{}\n{}",
        "\ufeff{}\r\n\r\n  {} \r\n{}\r\n{}\r\n\x1a",
        "1. {}\n2) {}\n(3) {}\n10.{}",
        "1 {}\n2 {}\n3 {}\n4 {}",
        "1\t{}\n2\t{}\n3 - {}\n#4 {}\n5.\n",
        "Coming on Friday:\n- {}\n* {}\n•\t{}\n- [x] {}",
        "# Friday\n---\n{}\n{}\n{}\n{}",
        'Name\n"{}"\n{},\n""\n{}\n{}',
        "Friday euchre\n\nPLAYERS\n{}\n{}\n{}\n{}",
        "sep=;\nPaid;Player name\nyes;{}\nno;{}\n;\nno;{}\nyes;{}",
        "{}, {}, {}, {}",
    ],
)
def test_a_list_is_read_however_it_was_written(layout):
    assert read_names(layout.format(*NAMES)) == NAMES


def test_a_name_keeps_its_own_punctuation():
    names = ["Smith, Ann", "J. R.", "*Star*", "Mary-Jo", "2Pac", 'Bob "Ace" Lee', "Player 1"]
    assert read_names("\n".join(names)) == names


def test_first_and_last_names_are_put_together():
    assert read_names("Last name,First name\nLee,Ann\n,Bob") == ["Ann Lee", "Bob"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Ann\nZoë\n\nann\nZoe\u0308", r"Ann \(lines 1 and 4\) and Zoë \(lines 2 and 5\)"),
        ("Friday\n1. Ann\n2. Bob\n3. Cy", "Is line 1, Friday, a title or a person"),
        ("Ann\nBob, Cy, Di", "Line 2 holds more than a name"),
        ("Ann\t12\nBob\t9", "Line 1 holds more than a name"),
        ('Name\n"Ann\nLee"\nBob', "Line 2 opens a quote"),
        ("Player,Name\nAnn,Bob", "several columns"),
        ("Ann\n" + "x" * 81, "Line 2 is too long"),
        ("PK\3\4\0\0", "not a list of names"),
        ("Ann\n" * 20_000, "not a list of names"),
    ],
    ids=range(9),
)
def test_a_doubtful_list_is_refused_with_the_cause(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_names(text)


def test_alphabetical_order_is_where_people_look_for_themselves():
    names = ["🔥 ann", "Bob", "Émile", "Eve", "Łukasz", "Team 2", "Team 10", "Zed"]
    assert sorted(names[4:] + names[:4], key=alphabetical) == names
