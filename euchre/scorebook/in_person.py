"""A game that was played with real cards: only who played, and the score, are known."""

from collections.abc import Sequence
from operator import add, le, sub

from euchre.errors import EuchreError
from euchre.forms import GAME_TYPES
from euchre.game import Game
from euchre.rules import Rules
from euchre.scorebook.results import Ending, Participant, Result, rank_sides
from euchre.scoring import hand_points, judge_game

SHAPES = {(1, 1), (1, 2), (2, 2), (3, 3)}
#: In minutes, with the shuffle and the deal.
QUICKEST_HAND = 2


def typed_game(rules: Rules, score: Sequence[int]) -> Game:
    """A finished game that is only a score, by side. The most points win."""
    if not rules.auction and min(score) < 0:
        raise EuchreError(f"A score in {rules.type.title} cannot be below zero.")
    winner = score.index(max(score)) if score.count(max(score)) == 1 else None
    return Game.new(rules)._replace(score=tuple(score), over=True, winner=winner)


def typed_result(rules: Rules, people: Sequence[Participant], score: Sequence[int]) -> Result:
    """`people` are by seat."""
    game = typed_game(rules, score)
    return Result(game, Ending.PLAYED, rank_sides(game), tuple(people), rated=True)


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
    both_out = min(winning_score, losing_score) >= form.target
    went_out = bool(both_out and form.auction and form.auction.bidders_go_out)
    if winning_score < losing_score and not went_out:
        raise EuchreError(f"The winners' {winning_score} is less than the losers' {losing_score}.")

    rules = Rules.of({"game": game_type, "players": players})
    score = (winning_score,) + (losing_score,) * (rules.sides - 1)
    game = typed_game(rules, score)
    game = game._replace(winner=0) if went_out else game
    waiting = iter(winners), iter(losers)
    seated = [next(waiting[rules.side(seat) > 0]) for seat in range(players)]
    people = tuple(Participant(seat, name, user_id) for seat, (user_id, name) in enumerate(seated))
    return Result(game, Ending.PLAYED, rank_sides(game), people, rated=True)


def doubt_about(result: Result) -> str | None:
    return doubt_about_score(result.game.rules, result.game.score)


def doubt_about_score(rules: Rules, score: Sequence[int], minutes: int = 0) -> str | None:
    """Why play by these rules, or for so many `minutes`, would not have ended on this score."""
    said = (" to " if min(score) < 0 else "–").join(map(str, score))
    if minutes:
        too_many = max(score) > max(map(max, hand_points(rules))) * minutes / QUICKEST_HAND
        return f"{minutes} minutes is too short for a score of {said}." if too_many else None
    if rules.auction:
        return _doubt_after_bidding(rules, score)
    if rules.hands:
        hands = f"{rules.hands} hands can add up to" if rules.hands > 1 else "hand can score"
        return None if _adds_up(rules, tuple(score)) else f"No {hands} {said}."
    if not judge_game(rules, score, 0)[0]:
        return f"A game to {rules.target} would not be over at {said}."
    before = [tuple(map(sub, score, points)) for points in hand_points(rules)]
    if rules.sides == 2 and not rules.win_by_two:  # Two sides cannot reach the target together.
        before = [last for last in before if max(last) < rules.target]
    if any(min(last) >= 0 and not judge_game(rules, last, 0)[0] for last in before):
        return None
    return f"A game to {rules.target} would have been over before {said}."


def _adds_up(rules: Rules, score: tuple[int, ...]) -> bool:
    reached, outcomes = {(0,) * rules.sides}, hand_points(rules)
    for _ in range(rules.hands):
        sums = {tuple(map(add, so_far, points)) for so_far in reached for points in outcomes}
        reached = {one for one in sums if all(map(le, one, score))}
    return score in reached


def _doubt_after_bidding(rules: Rules, score: Sequence[int]) -> str | None:
    """Scores go down as well as up, so almost any can come about."""
    if rules.hands:
        return None
    if max(map(abs, score)) > 2 * rules.target:
        return f"That is far beyond the {rules.target} that wins a game of {rules.type.title}."
    if not judge_game(rules, score, 0, made_by=0)[0]:
        return f"A game of {rules.type.title} to {rules.target} would not be over yet."
    return None
