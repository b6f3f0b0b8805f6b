"""A league's own messages: its board, a card in each fixture's thread, and pings."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.posts import Post
from bot.chat.outbox import Message
from bot.features.leagues.model import League
from bot.features.leagues.ports import RememberCard
from bot.features.leagues.rules.fixtures import READY_SECONDS
from bot.features.leagues.screens import board, fixture
from db.connection import Database
from db.gatherings import LEAGUES


def pings(old: League, new: League) -> Iterator[Message]:
    if screen := board.news(old, new):
        yield Message(new.guild_id, new.channel_id, screen)
    for index, (was, one) in enumerate(zip(old.fixtures, new.fixtures, strict=False)):
        if one.thread_id and not one.archived:
            until = one.due_at if one.open and not (one.playing or was.playing) else None
            if one.nudged_at > was.nudged_at:
                until = one.nudged_at + READY_SECONDS
            pairs = [new.entrants[p or 0] for team in one.match.sides for p in new.teams[team or 0]]
            naming = [entrant.user_id for entrant in (*pairs, *new.seated(one))]
            for screen in fixture.news(old, new, index):
                yield Message(new.guild_id, one.thread_id, screen, naming, until)


class LeagueMessages:
    def __init__(
        self,
        db: Database,
        channels: Channels,
        league: League,
        message_id: int | None,
        remember_card: RememberCard,
        on_idle: Callable[[], None],
    ) -> None:
        self._channels, self._remember_card, self._on_idle = channels, remember_card, on_idle
        remember = partial(LEAGUES.save_message, db, league.id)
        self._board = Post(channels, f"League {league.id}", league.channel_id, message_id, remember)
        self._board.on_idle = on_idle
        #: By fixture, until its thread is archived.
        self._cards: dict[int, Post] = {}

    @property
    def _posts(self) -> list[Post]:
        return [self._board, *self._cards.values()]

    @property
    def idle(self) -> bool:
        return all(post.idle for post in self._posts)

    @property
    def is_stuck(self) -> bool:
        return self._board.is_stuck and not self._board.channel_is_gone

    def show(self, league: League, refused: int | None) -> None:
        self._board.show(partial(board.league_screen, league, refused))
        for index, one in enumerate(league.fixtures):
            card = self._cards.get(index)
            if card and (one.archived or card.channel_id != one.thread_id):
                self._cards.pop(index).stop()
            if one.thread_id and not one.archived:
                if index not in self._cards:
                    name, remember = (
                        f"League {league.id}, fixture {index}",
                        partial(self._remember_card, index),
                    )
                    self._cards[index] = Post(
                        self._channels, name, one.thread_id, one.message_id, remember
                    )
                    self._cards[index].on_idle = self._on_idle
                self._cards[index].show(partial(fixture.card_screen, league, index))

    def bring_down(self, old: League, new: League) -> None:
        if (old.stage, old.week, old.seeds) != (new.stage, new.week, new.seeds):
            self._board.repost()
        for index, card in self._cards.items():
            if (
                index < len(old.fixtures)
                and old.fixtures[index].playing > new.fixtures[index].playing
            ):
                card.repost()  # Under the game that has just ended.

    def has_shown(self, index: int) -> bool:
        card = self._cards.get(index)
        return card is not None and card.idle

    def try_again(self) -> None:
        for post in self._posts:
            post.let_in()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for post in self._posts:
            if post.message_id in message_ids:
                post.was_deleted()

    def stop(self) -> None:
        for post in self._posts:
            post.stop()
