from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from euchre.tournaments.daily import Streak, scores, streak

TODAY = date(2027, 3, 1)
NETS = st.lists(st.sampled_from([-4, -2, -1, 1, 2, 4]), min_size=4, max_size=4)


@given(st.lists(NETS, min_size=2, max_size=12))
def test_matchpoints_are_two_for_each_attempt_beaten_and_one_for_each_tied(field):
    scored = scores(field)
    for index, (own, score) in enumerate(zip(field, scored, strict=True)):
        others = field[:index] + field[index + 1 :]
        assert list(score.matchpoints) == [
            sum(2 * (net > other[hand]) + (net == other[hand]) for other in others)
            for hand, net in enumerate(own)
        ]
    assert round(sum(score.percent for score in scored) / len(field), 6) == 50


@given(st.sets(st.integers(0, 12)))
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago):
    runs = "".join("x" if ago in days_ago else " " for ago in range(13))
    current = len(runs.removeprefix(" ").split(" ")[0])
    best = max(map(len, runs.split(" ")))
    assert streak([TODAY - timedelta(ago) for ago in days_ago], TODAY) == Streak(current, best)
