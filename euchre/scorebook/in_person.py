"""A game that was played with real cards: only who played, and the score, are known."""

from collections.abc import Sequence

from euchre.errors import EuchreError
from euchre.forms import GAME_TYPES
from euchre.game import Game
from euchre.rules import Rules
from euchre.scorebook.results import Ending, Participant, Result, rank_sides

SHAPES = {(1, 1), (1, 2), (2, 2), (3, 3)}


def result_in_person(
    game_type: str,
    winners: Sequence[tuple[int, str]],
    losers: Sequence[tuple[int, str]],
    winning_score: int,
    losing_score: int,
) -> Result:
    """Each player is an id and a name. One against two is cutthroat. Level scores are a tie."""
    players = len(winners) + len(losers)
    if (len(winners), len(losers)) not in SHAPES:
        raise EuchreError(
            f"{len(winners)} against {len(losers)} is not a game. Name sides of the same size, "
            "or for cutthroat one winner and two losers."
        )
    if len({user_id for user_id, _ in (*winners, *losers)}) < players:
        raise EuchreError("Someone is named twice. Each player holds one seat.")
    form = GAME_TYPES[game_type]
    if form.auction and players != 4:
        raise EuchreError(f"{form.title} is for four players, not {players}.")
    if not form.auction and losing_score < 0:
        raise EuchreError(f"A score in {form.title} cannot be below zero.")
    both_out = min(winning_score, losing_score) >= form.target
    went_out = bool(both_out and form.auction and form.auction.bidders_go_out)
    if winning_score < losing_score and not went_out:
        raise EuchreError(f"The winners' {winning_score} is less than the losers' {losing_score}.")

    rules = Rules.of({"game": game_type, "players": players})
    score = (winning_score,) + (losing_score,) * (rules.sides - 1)
    winner = 0 if went_out or winning_score > losing_score else None
    game = Game.new(rules)._replace(score=score, over=True, winner=winner)
    waiting = iter(winners), iter(losers)
    seated = [next(waiting[rules.side(seat) > 0]) for seat in range(players)]
    people = tuple(Participant(seat, name, user_id) for seat, (user_id, name) in enumerate(seated))
    return Result(game, Ending.PLAYED, rank_sides(game), people, rated=True)


def doubt_about(result: Result) -> str | None:
    """Why a score looks like a slip of the thumb, if it does."""
    form, score = result.game.rules.type, result.game.score
    usual = f"A game of {form.title} usually ends at about {form.target}"
    sunk = form.auction and min(score) <= -form.target
    if max(map(abs, score)) > 2 * form.target:
        return f"{usual}, and this score is far beyond that."
    if max(score) < form.target / 2 and not sunk:
        return f"{usual}, and nobody here got halfway."
    return "The scores are level, so it counts as a tie." if result.game.winner is None else None
