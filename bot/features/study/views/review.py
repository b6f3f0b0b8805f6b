"""The coach's review. Names are as they were typed."""

from msgspec import Struct

from bot.features.study.coaching import Opened
from bot.features.study.views.position import Option, Position, position_of
from bot.text.words import count, score_words, signed
from euchre.coach.judging import Mistake
from euchre.coach.review import Report, Review
from euchre.state import Phase


class PlayerView(Struct, frozen=True):
    #: By which their mistakes are asked for.
    index: int
    name: str
    side: int
    is_viewer: bool
    #: Such as "92% · 2 mistakes in 25 moves". Empty if they had no decision.
    accuracy: str
    #: How many of their mistakes can be shown.
    mistakes: int


class ReviewView(Struct, frozen=True):
    title: str
    #: By side.
    score: tuple[int, ...]
    #: The viewer's side first.
    players: tuple[PlayerView, ...]
    #: Of that side: such as "scored 3 more", and how much came from the play and from the deal.
    margin: str
    from_play: str
    from_luck: str
    #: The player whose mistakes the viewer may try again.
    retry: int | None
    notes: str


class MistakeView(Struct, frozen=True):
    """With its answer. To ask it again, show only `name`, `place`, `where` and `position`."""

    name: str
    #: Such as "1 of 3", and "Hand 2, trick 4".
    place: str
    where: str
    #: The step of its hand's replay.
    step: int
    position: Position
    played: Option
    better: Option
    #: One sentence, of which the middle part is the figure.
    worth: tuple[str, str, str]
    reason: str


def title_of(opened: Opened) -> str:
    stored = opened.stored
    if stored is None:
        return "your file"
    if stored.first_score and not stored.voided:
        return f"game {opened.key} (score corrected to {score_words(stored.score)})"
    return f"game {opened.key}{' (void)' * stored.voided}"


def _accuracy(report: Report) -> str:
    if report.accuracy is None:
        return ""
    mistakes = count(report.mistakes, "mistake") if report.mistakes else "no mistakes"
    return f"{report.accuracy:.0%} · {mistakes} in {count(report.decisions, 'move')}"


def _notes(opened: Opened, review: Review) -> str:
    said = ["Each move is judged only on what its player could know. Forced moves do not count."]
    if review.hands < len(opened.subject.account.game.hands):
        said.append(f"The review covers only the last {count(review.hands, 'hand')}.")
    if review.unjudged:
        moves = count(review.unjudged, "move")
        said.append(f"Left out: {moves} by a player whose cards the file does not show.")
    if not opened.stored:
        said.append("A game from a file is never rated.")
    return " ".join(said)


def review_view(opened: Opened, review: Review, user_id: int) -> ReviewView:
    game, seated = opened.subject.account.game, opened.subject.players
    players = [
        PlayerView(
            index,
            player.name,
            game.rules.side(player.seat),
            player.user_id == user_id,
            _accuracy(report),
            len(report.costliest),
        )
        for index, (player, report) in enumerate(zip(seated, review.reports, strict=True))
    ]
    own_side = next((one.side for one in players if one.is_viewer), 0)
    players.sort(key=lambda one: (one.side != own_side, one.side))
    margin, play = (round(points, 1) for points in review.fortunes[own_side])
    # A file does not say which player is the viewer.
    own = (one for one in players if one.is_viewer or not opened.stored)
    return ReviewView(
        title_of(opened),
        game.score,
        tuple(players),
        f"scored {abs(margin):g} {'more' if margin > 0 else 'fewer'}" if margin else "broke even",
        signed(play, 1),
        signed(margin - play, 1),
        next((one.index for one in own if one.mistakes), None),
        _notes(opened, review),
    )


def _worth(mistake: Mistake) -> tuple[str, str, str]:
    chance = f"{mistake.chance:.0%}" if mistake.chance >= 0.01 else "under 1%"
    if not mistake.costs_points:
        return "At this score it adds ", chance, " to the chance of winning the game."
    error = f" (±{2 * mistake.error:.2f})" * (2 * mistake.error >= 0.005)
    rest = f"{error}, and adds {chance} to the chance of winning."
    return "Worth ", f"{mistake.points:.2f} points", rest


def mistake_view(opened: Opened, review: Review, player: int, page: int) -> MistakeView:
    """`page` must be one of the player's costliest."""
    costliest = review.reports[player].costliest
    mistake = costliest[page]
    board, position = mistake.view.board, position_of(mistake.view)
    trick = len(board.tricks) + 1 if board.phase is Phase.PLAY else 0
    return MistakeView(
        opened.subject.names_in(mistake.hand)[board.actor],
        f"{page + 1} of {len(costliest)}",
        f"Hand {mistake.hand + 1}, {f'trick {trick}' if trick else board.phase}",
        trick,
        position,
        position.option(mistake.played),
        position.option(mistake.better),
        _worth(mistake),
        mistake.reason,
    )
