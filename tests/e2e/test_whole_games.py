import pytest

from tests.support.club import buttons_of, text_of


@pytest.mark.parametrize(
    ("people", "options"),
    [
        (1, {}),
        (4, {"stick_the_dealer": True}),
        (2, {"players": 2}),
        (2, {"players": 3}),
        (3, {"players": 6}),
        (2, {"game": "bid"}),
        (2, {"game": "pepper"}),
        (2, {"preset": "British"}),
    ],
)
async def test_a_game_from_start_to_leaderboard(club, people, options):
    people = club.people(people)
    await club.play_game(people, **options)

    card = club.table_message()
    assert "Game over" in text_of(card)
    assert "Rematch" in buttons_of(card)
    assert [attachment.filename for attachment in card.attachments] == ["result.png"]
    assert len(club.public()) == 1
    assert club.tables() == []
    standings = text_of(await people[0].slash(club.channel, "leaderboard"))
    assert all(person.name in standings for person in people)
