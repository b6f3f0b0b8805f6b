"""A fixture's buttons. Its players speak for their own pair, and an organiser for either."""

from dataclasses import dataclass
from functools import partial

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of, person_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.wording import Channel
from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.model import League
from bot.features.leagues.rules import fixtures
from bot.features.leagues.screens import fixture as screens
from bot.features.leagues.screens import questions
from bot.features.leagues.screens.questions import Drastic, Score
from bot.gathering.model import Change
from bot.gathering.screens import access
from bot.gathering.screens.planning import score_in
from bot.gathering.screens.words import shown
from bot.results.proposals import Proposal
from bot.tables.manager import TableManager
from db.connection import Database
from db.corrections import reserve_game_id


@dataclass(eq=False)
class LeagueFixtures(Cog):
    db: Database
    clock: Clock
    tables: TableManager
    leagues: LeagueManager
    replies: Replies

    async def _league(self, interaction: Interaction, league_id: int, index: int) -> League:
        league = await self.leagues.get(league_id, guild_of(interaction))
        league.fixture(index)
        return league

    async def _require_side(
        self, interaction: Interaction, league: League, index: int, side: int
    ) -> None:
        if league.side_of(league.fixtures[index], interaction.user.id) != side:
            await access.require_organiser(self.db, interaction, league)

    async def _act(
        self,
        interaction: Interaction,
        league_id: int,
        index: int,
        change: Change[League],
        done: str,
    ) -> None:
        league = await self.leagues.change(league_id, change, person_of(interaction.user).name)
        await self._show(interaction, league, index, done)

    async def _show(
        self, interaction: Interaction, league: League, index: int, done: str | None = None
    ) -> None:
        organiser = await access.is_organiser(self.db, interaction, league)
        screen = screens.options_screen(league, index, interaction.user.id, organiser, done)
        await self.replies.show(interaction, screen)

    @on_click("league-fixture")
    async def options(self, interaction: Interaction, league_id: int, index: int) -> None:
        await self._show(interaction, await self._league(interaction, league_id, index), index)

    @on_click("league-pick")
    async def pick(self, interaction: Interaction, league_id: int) -> None:
        await self.options(interaction, league_id, int(chosen(interaction)[0]))

    @on_click("league-ready")
    async def ready(self, interaction: Interaction, league_id: int, index: int, ready: int) -> None:
        one = (await self._league(interaction, league_id, index)).fixtures[index]
        if ready and not one.playing and one.thread_id and self.tables.id_in_channel(one.thread_id):
            advice = ". Finish it, or /euchre end it."
            raise Refusal("Another game is using ", Channel(one.thread_id), advice)
        now = self.clock.now() if ready else None
        change = partial(fixtures.set_ready, index=index, user_id=interaction.user.id, now=now)
        one = (await self.leagues.change(league_id, change)).fixtures[index]
        await self.replies.show(interaction, screens.ready_screen(one, ready > 0))

    @on_click("league-sub")
    async def substitute(
        self, interaction: Interaction, league_id: int, index: int, seat: int
    ) -> None:
        league = await self._league(interaction, league_id, index)
        await self._require_side(interaction, league, index, seat % 2)
        if (newcomer := access.picked(interaction, league)) is None:
            return await self._show(interaction, league, index)
        change = partial(fixtures.substitute, index=index, seat=seat % 4, newcomer=newcomer)
        done = f"{shown(newcomer.name)} plays this fixture."
        return await self._act(interaction, league_id, index, change, done)

    async def _propose(
        self, interaction: Interaction, league: League, index: int, score: tuple[int, ...] | None
    ) -> None:
        proposal = Proposal(fixtures.own_side(league, index, interaction.user.id), score)
        change = partial(fixtures.propose, index=index, proposal=proposal)
        done = "I have asked the other pair to agree."
        await self._act(interaction, league.id, index, change, done)

    @on_click("league-postpone")
    async def postpone(self, interaction: Interaction, league_id: int, index: int) -> None:
        league = await self._league(interaction, league_id, index)
        if not await access.is_organiser(self.db, interaction, league):
            return await self._propose(interaction, league, index, None)
        change = partial(fixtures.postpone, index=index, now=self.clock.now())
        return await self._act(interaction, league_id, index, change, "It has another week.")

    @on_click("league-agree")
    async def agree(
        self, interaction: Interaction, league_id: int, index: int, side: int, a: int, b: int
    ) -> None:
        await self._league(interaction, league_id, index)
        change = partial(
            fixtures.agree,
            index=index,
            asked=Proposal(side, None if a == b else (a, b)),
            user_id=interaction.user.id,
            now=self.clock.now(),
            game_id=0 if a == b else await reserve_game_id(self.db),
        )
        await self._act(interaction, league_id, index, change, "Agreed.")

    @on_click("league-dispute")
    async def dispute(
        self, interaction: Interaction, league_id: int, index: int, side: int, a: int, b: int
    ) -> None:
        await self._league(interaction, league_id, index)
        asked, user_id, now = Proposal(side, (a, b)), interaction.user.id, self.clock.now()
        change = partial(fixtures.dispute, index=index, asked=asked, user_id=user_id, now=now)
        done = "I have told them and the organiser. You can enter the right score."
        await self._act(interaction, league_id, index, change, done)

    @on_click("league-score")
    async def ask_for_score(self, interaction: Interaction, league_id: int, index: int) -> None:
        league = await self._league(interaction, league_id, index)
        game = fixtures.deciding_game(league.fixtures[index])
        await interaction.response.send_modal(screens.score_form(league, index, game))

    @on_click("league-scored")
    async def read_score(self, interaction: Interaction, league_id: int, index: int) -> None:
        league = await self._league(interaction, league_id, index)
        score = score_in(interaction, "A pair's points")
        if not await access.is_organiser(self.db, interaction, league):
            if question := questions.report(league, index, score):
                return await self.replies.show(interaction, question)
            return await self._propose(interaction, league, index, score)
        if (game := fixtures.deciding_game(league.fixtures[index])) is not None:
            return await self._ask_to_correct(interaction, league, index, game, score)
        after = fixtures.enter_score(league, index, score, 0)
        changes = await self.leagues.consequences(league, after)
        return await self.replies.show(interaction, questions.enter(league, index, score, changes))

    @on_click("league-report")
    async def report(
        self, interaction: Interaction, league_id: int, index: int, games: int, a: int, b: int
    ) -> None:
        league = await self._league(interaction, league_id, index)
        fixtures.require_games(league, index, games)
        await self._propose(interaction, league, index, (a, b))

    @on_click("league-enter")
    async def enter(
        self, interaction: Interaction, league_id: int, index: int, games: int, a: int, b: int
    ) -> None:
        league = await self._as_organiser(interaction, league_id, index)
        fixtures.require_games(league, index, games)
        if (game := fixtures.deciding_game(league.fixtures[index])) is not None:
            # A correction has decided the match since the question was asked.
            return await self._ask_to_correct(interaction, league, index, game, (a, b))
        game_id = await reserve_game_id(self.db)

        def change(now: League) -> League:
            fixtures.require_games(now, index, games)
            return fixtures.enter_score(now, index, (a, b), game_id)

        return await self._act(interaction, league_id, index, change, "The score is in.")

    async def _as_organiser(self, interaction: Interaction, league_id: int, index: int) -> League:
        league = await self._league(interaction, league_id, index)
        await access.require_organiser(self.db, interaction, league)
        return league

    @on_click("league-fix")
    async def ask_for_correction(
        self, interaction: Interaction, league_id: int, index: int, game: int
    ) -> None:
        league = await self._as_organiser(interaction, league_id, index)
        await interaction.response.send_modal(screens.score_form(league, index, game))

    @on_click("league-fixing")
    async def read_correction(
        self, interaction: Interaction, league_id: int, index: int, game: int
    ) -> None:
        league = await self._as_organiser(interaction, league_id, index)
        score = score_in(interaction, "A pair's points")
        await self._ask_to_correct(interaction, league, index, game, score)

    async def _ask_to_correct(
        self, interaction: Interaction, league: League, index: int, game: int, score: Score
    ) -> None:
        after = fixtures.correct_score(league, index, game, score)
        changes = await self.leagues.consequences(league, after)
        await self.replies.show(interaction, questions.correct(league, index, game, score, changes))

    @on_click("league-fixed")
    async def correct(
        self,
        interaction: Interaction,
        league_id: int,
        index: int,
        game: int,
        a: int,
        b: int,
        was: str,
    ) -> None:
        await self._as_organiser(interaction, league_id, index)
        change = partial(fixtures.correct_score, index=index, game=game, score=(a, b), was=was)
        await self._act(interaction, league_id, index, change, "It is corrected.")

    async def _drastic(
        self, interaction: Interaction, league: League, index: int, what: Drastic
    ) -> Change[League]:
        if what is Drastic.CALL_OFF:
            await access.require_organiser(self.db, interaction, league)
            return partial(fixtures.call_off, index=index, now=self.clock.now())
        side = int(what is Drastic.SECOND_FORFEITS)
        await self._require_side(interaction, league, index, side)
        return partial(fixtures.forfeit, index=index, side=side)

    @on_click("league-ask")
    async def ask(
        self, interaction: Interaction, league_id: int, index: int, what: Drastic
    ) -> None:
        league = await self._league(interaction, league_id, index)
        after = (await self._drastic(interaction, league, index, what))(league)
        changes = await self.leagues.consequences(league, after)
        await self.replies.show(interaction, questions.drastic(league, index, what, changes))

    @on_click("league-do")
    async def do(self, interaction: Interaction, league_id: int, index: int, what: Drastic) -> None:
        league = await self._league(interaction, league_id, index)
        change = await self._drastic(interaction, league, index, what)
        await self._act(interaction, league_id, index, change, "Done.")


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        LeagueFixtures(bot.db, bot.clock, bot.tables, bot.part(LeagueManager), bot.replies)
    )
