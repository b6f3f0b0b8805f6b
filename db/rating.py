"""Rating the game that has just ended, on each of its boards."""

from collections import defaultdict
from collections.abc import Sequence

from db.boards import STANDING, slots, write_standings
from db.connection import Transaction
from db.people import erased_among
from euchre.scorebook.ladder import NEWCOMER, Contest, Standing, advance
from euchre.scorebook.results import RatingChange


async def rate_game(
    tx: Transaction, turn: int, board_ids: Sequence[int], contest: Contest
) -> tuple[RatingChange, ...]:
    users = [entrant.user_id for entrant in contest.entrants if entrant.user_id]
    if erased := await erased_among(tx, users):
        # They have no standing to rate the others against, but a replay works it out.
        await tx.execute(
            f"UPDATE boards SET stale = stale + 1 WHERE id IN ({slots(board_ids)})", board_ids
        )
    before: dict[int, dict[int, Standing]] = defaultdict(dict)
    for board_id, user_id, *standing in await tx.fetch(
        f"""SELECT board_id, user_id, {STANDING} FROM standings WHERE won + lost + tied
            AND board_id IN ({slots(board_ids)}) AND user_id IN ({slots(users)})""",
        (*board_ids, *users),
    ):
        before[board_id][user_id] = Standing(*standing)
    after = {board_id: advance(before[board_id], contest) for board_id in board_ids}
    await write_standings(tx, [(b, user, new) for b in after for user, new in after[b].items()])
    main = board_ids[0]
    changes = tuple(
        RatingChange(user_id, before[main].get(user_id, NEWCOMER).rating, new.rating)
        for user_id, new in after[main].items()
        if user_id not in erased
    )
    # With the plus, SQLite goes by the turn, and not through all of the user's games.
    await tx.execute_many(
        """UPDATE participants SET rating_before = ?, rating_after = ?
           WHERE turn = ? AND +user_id = ?""",
        [(old, new, turn, user_id) for user_id, old, new in changes],
    )
    return changes
