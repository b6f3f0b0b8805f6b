from bot.base import BaseBot
from bot.chat.delivery.courier import Courier
from bot.features.study.coaching import Coach
from bot.features.study.fairness import Fairness
from bot.features.study.hands import Hands
from bot.features.study.insights import Notebook
from bot.features.study.pages import links
from bot.features.study.pages.games import GamePages
from bot.features.study.pages.hands import HandPages
from bot.features.study.pages.insights import InsightPages
from bot.features.study.pages.puzzles import PuzzlePages
from bot.features.study.pages.waits import Waits
from bot.features.study.personal import KEPT, StudyRows
from bot.features.study.puzzles import Puzzles
from bot.features.study.screens.sharing import Sharing
from bot.features.study.stock import Stock
from bot.web.chips import Chips
from bot.web.server import WebServer
from bot.web.site import Site


def setup(bot: BaseBot) -> None:
    db, thinker = bot.db, bot.thinker
    coach = bot.add_part(Coach(db, thinker))
    notebook = bot.add_part(Notebook(db, coach, thinker, bot.scheduler))
    stock = Stock(db, thinker, bot.scheduler)
    bot.when_hosted.append(stock.lay_in)
    bot.add_part(Puzzles(db, stock, notebook, bot.clock))
    fairness = Fairness(db, bot.tables, lambda user_id: bot.series.nights.is_playing(user_id))
    bot.add_part(Hands(db, thinker, fairness, bot.throttle))
    bot.tables.on_save.append(notebook.table_saved)
    bot.tables.subscribers.append(stock)
    for table, (key, line, noun) in KEPT.items():
        bot.erasure.add(key, StudyRows(db, table), line, noun)
    if bot.web:
        _serve_pages(bot, bot.web)


def _serve_pages(bot: BaseBot, server: WebServer) -> None:
    site, checked = Site(server, f"{__package__}.pages"), bot.clubs.checked
    site.templates.globals["chips"] = Chips(server.root)
    hands, notebook, waits = bot.part(Hands), bot.part(Notebook), Waits(bot.tasks)

    puzzles = PuzzlePages(bot.part(Puzzles))
    site.get("/study/puzzle", checked(puzzles.next))
    site.post("/study/puzzle", checked(puzzles.answer))

    sharing = Sharing(bot.db, hands, bot.memberships, Courier(bot.channels), bot.faces)
    asking = HandPages(bot.db, hands, sharing)
    site.get("/study/hand", checked(asking.form))
    site.post("/study/hand", checked(asking.analyse), largest=8192)
    site.get("/study/share", checked(asking.choose_channel))
    site.post("/study/share", checked(asking.share))

    insights = InsightPages(bot.db, notebook, waits, bot.throttle)
    site.get("/study/insights", checked(insights.show))
    site.get("/study/accuracy.png", checked(insights.chart))

    games = GamePages(bot.part(Coach), hands, notebook, waits, bot.throttle)
    site.get("/review/{game:[0-9]{1,15}}", checked(games.review))
    site.get("/replay/{game:[0-9]{1,15}}", checked(games.replay))

    bot.site_map.sections.append(links.sections)
    bot.site_map.game_links.append(links.of_game)
