import subprocess
import sys
from random import Random

import pytest

from bot.art import lettering
from bot.art.paper import Programme, night_pdf, unprintable
from euchre.tournaments.charts import Seating, plan_rounds
from tests.support.pdf import text_by_page, words_by_page

NAMES = ["Zoë", "Bob", "ann (jr)", "Cy", "Di"]
ROUNDS = [Seating(((0, 1, 2, 3),), (4,)), Seating(((1, 4, 3, 2),), (0,))]


def test_each_page_tells_the_same_seating():
    seats, tables, tally, cards = text_by_page(night_pdf(Programme("Friday", NAMES, ROUNDS)))
    assert seats.endswith("R1|R2|ann (jr)|1A|1B|Bob|1B|1A|Cy|1B|1A|Di|bye|1B|Zoë|1A|bye")
    assert "Round 1|Table 1|Zoë|ann (jr)|Bob|Cy|against|Bye|Di|Round 2" in tables
    assert "R1|R2|Total|ann (jr)" in tally
    card = "Zoë|Friday|Rd|Table|Partner|Against|Us|Them|1|1A|ann (jr)|Bob|Cy|2|bye|–|–|Total"
    assert cards.endswith(card)


def test_a_fixed_partner_is_named_once_and_later_rounds_are_left_blank():
    programme = Programme("Cup", NAMES, ROUNDS[:1], fixed_partners=True, loners=True, length=2)
    card = "Bob|with|Cy|Cup|Rd|Table|Against|Us|Them|Loners|1|1B|Zoë|ann (jr)|2||Total"
    assert card in text_by_page(night_pdf(programme))[-1]


@pytest.mark.parametrize(
    ("people", "rounds", "size", "width", "height"),
    [(64, 12, "letter", 612, 792), (4, 3, "a4", 595.28, 841.89), (8, 40, "letter", 612, 792)],
)
def test_everyone_has_a_card_and_nothing_leaves_the_page(people, rounds, size, width, height):
    names = [f"Wilhelmina Montgomery-Featherstonehaugh the {n}" for n in range(people)]
    chart = plan_rounds(range(people), rounds, Random(0))
    pdf = night_pdf(Programme("A long title " * 20, names, chart, loners=True), size)
    assert f"/MediaBox [0 0 {width}".encode() in pdf
    assert len(pdf) < 500_000
    pieces = [piece for page in words_by_page(pdf) for piece in page]
    assert all(15 < x < width - 15 and 15 < y < height - 15 for x, y, _ in pieces)
    words = [words for _, _, words in pieces]
    cards = [words[at - 2].split()[-1] for at, word in enumerate(words) if word == "Rd"]
    assert cards == [str(n) for n in range(people) for _ in range(1 + (rounds > 30))]


def test_names_that_paper_cannot_tell_apart_are_numbered():
    names = ["Ann 🔥", "Ann 🌊", "👩🏽‍💻", "Bob"]
    seats = text_by_page(night_pdf(Programme("🃏", names, [Seating(((0, 1, 2, 3),))])))[0]
    assert seats.endswith("Ann 1|1A|Ann 2|1B|Bob|1B|Player 3|1A")
    assert unprintable(names) == [names[2]]


@pytest.mark.skipif(not lettering.system_fonts(), reason="no system fonts")
def test_another_alphabet_is_drawn():
    pdf = night_pdf(Programme("Friday", ["Дмитрий", *NAMES[1:]], ROUNDS))
    assert b"/Subtype /Image" in pdf
    assert "Player 1" not in "".join(text_by_page(pdf))


def test_the_bot_starts_without_the_pdf_library():
    check = """
import importlib, pkgutil, sys, bot.app, bot.cli.chart, cogs
for cog in pkgutil.iter_modules(cogs.__path__):
    importlib.import_module(f"cogs.{cog.name}")
sys.exit("fpdf" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
