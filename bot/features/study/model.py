"""How the documents of study are stored."""

from bot.core.documents import Codec
from euchre.study.insights import Summary
from euchre.study.puzzles import Puzzle
from euchre.study.questions import Question
from euchre.study.solvers import Solver

PUZZLES, QUESTIONS = Codec(Puzzle), Codec(Question)
SOLVERS, SUMMARIES = Codec(Solver), Codec(Summary)
