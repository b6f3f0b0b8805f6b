"""What simply adds up over games. With a `sign` of -1, a game is taken out again.

The schema itself drops any such row of an erased person.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from db.boards import slots
from db.connection import Transaction
from euchre.scorebook.ladder import Contest, Finish, counted_finish, meetings
from euchre.scorebook.results import Ending, Participant, Result
from euchre.scorebook.tallies import Count, Tally, tally_of


async def add_meetings(
    tx: Transaction, games: Iterable[tuple[Sequence[int], Contest]], sign: int = 1
) -> None:
    """Each game comes with its boards, the main one first."""
    counts = {finish: [sign * (finish is one) for one in Finish] for finish in Finish}
    tables: dict[str, list[tuple[int, ...]]] = {"partnerships": [], "rivalries": []}
    for board_ids, contest in games:
        for user_id, other_id, partners, finish in meetings(contest):
            tables["partnerships" if partners else "rivalries"] += [
                (board_id, user_id, other_id, *counts[finish])
                for board_id in (board_ids if partners else board_ids[:1])
            ]
    for table, rows in tables.items():
        if rows:
            await tx.execute_many(
                f"""INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?)
                    ON CONFLICT (board_id, user_id, other_id) DO UPDATE SET
                    won = won + excluded.won, lost = lost + excluded.lost,
                    tied = tied + excluded.tied""",
                rows,
            )
        if sign < 0:
            await tx.execute_many(
                f"""DELETE FROM {table} WHERE board_id = ? AND user_id = ? AND other_id = ?
                    AND won + lost + tied = 0""",
                [row[:3] for row in rows],
            )


async def add_hands(
    tx: Transaction, guild_id: int, board_ids: Sequence[int], result: Result, sign: int = 1
) -> None:
    """What the cards show. A sealed game's are added only when it is unsealed."""
    if not (result.practice or result.ending is Ending.CALLED_OFF):
        tallies = {p: tally_of(result.game, p) for p in result.participants if p.user_id}
        key = guild_id, result.game.rules.game
        await add_tallies(tx, key, board_ids, result.ranks, tallies, sign)


async def add_tallies(
    tx: Transaction,
    key: tuple[int, str],
    board_ids: Sequence[int],
    ranks: tuple[int, ...] | None,
    tallies: Mapping[Participant, Tally],
    sign: int,
) -> None:
    """`key` is a server and a game type."""
    people = {p.user_id: p for p in tallies if p.user_id}
    if not people:
        return
    rows = await tx.fetch(
        f"""SELECT user_id, counts FROM tallies
            WHERE guild_id = ? AND game_type = ? AND user_id IN ({slots(people)})""",
        (*key, *people),
    )
    before = {user_id: Counter(json.loads(counts)) for user_id, counts in rows}
    totals, feats = [], []
    for user_id, person in people.items():
        tally, old = tallies[person], before.get(user_id, Counter())
        new = old + tally if sign > 0 else old - tally
        totals.append((*key, user_id, json.dumps(new, separators=(",", ":"), sort_keys=True)))
        if counted_finish(ranks, person.seat, person.left, person.helped):
            loners, euchres = sign * tally[Count.LONERS_MADE], sign * tally[Count.EUCHRES_GIVEN]
            feats += [(board_id, user_id, loners, euchres) for board_id in board_ids]
    await tx.execute_many("REPLACE INTO tallies VALUES (?, ?, ?, ?)", totals)
    if sign < 0:
        await tx.execute_many(
            "DELETE FROM tallies WHERE guild_id = ? AND game_type = ? AND user_id = ?",
            [total[:3] for total in totals if total[3] == "{}"],
        )
    await tx.execute_many(
        """INSERT INTO standings (board_id, user_id, loners, euchres) VALUES (?, ?, ?, ?)
           ON CONFLICT (board_id, user_id)
           DO UPDATE SET loners = loners + excluded.loners, euchres = euchres + excluded.euchres""",
        feats,
    )
