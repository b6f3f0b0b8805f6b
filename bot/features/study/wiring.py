from bot.base import BaseBot
from bot.features.study.coaching import Coach
from bot.features.study.fairness import Fairness
from bot.features.study.hands import Hands
from bot.features.study.insights import Notebook
from bot.features.study.personal import KEPT, StudyRows
from bot.features.study.puzzles import Puzzles
from bot.features.study.stock import Stock


def setup(bot: BaseBot) -> None:
    db, thinker = bot.db, bot.thinker
    coach = bot.add_part(Coach(db, thinker))
    notebook = bot.add_part(Notebook(db, coach, thinker, bot.scheduler))
    bot.add_part(Puzzles(db, Stock(db, thinker, bot.scheduler), notebook, bot.clock))
    fairness = Fairness(db, bot.tables, lambda user_id: bot.series.nights.is_playing(user_id))
    bot.add_part(Hands(db, thinker, fairness, bot.throttle))
    bot.tables.on_save.append(notebook.table_saved)
    for table, (key, line, noun) in KEPT.items():
        bot.erasure.add(key, StudyRows(db, table), line, noun)
