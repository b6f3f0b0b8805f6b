"""Sheets with two readings, or none. `sheet` explains the notation."""

import pytest

from tests.support.sheets import (
    BOTH,
    HEAD,
    ONE,
    ONE_NIGHT,
    PLAIN,
    TWO,
    book,
    dated,
    reading,
    sheet,
    told,
)

REVERSED = "Cy & Di beat Ann & Bo 10–7, 7 March 2024"
COUPLES = "Bob Smith & Sue Smith beat Bob Jones & Al Jones 10–7, 7 March 2024"
REST = "Go on with the rest"
SKUNK = ONE.replace("–7", "–0")
NOTED = PLAIN.replace("Score", "Score,Notes")
RULED = "Date,Winners,Losers,Score,{}|@,Ann/Bo,Cy/Di,10-7,{}|~,Ann/Cy,Bo/Di,10-4,{}".format
SECOND = "Winners,Losers,Score|@|Ann/Bo,Cy/Di,10-7|{}|Ann/Cy,Bo/Di,10-4".format
ASKED = [
    *(
        (f"{NOTED},{note}", "count?", ["Leave it out"], [ONE])
        for note in ("doesn't count", "a duplicate", "scores are backwards")
    ),
    ("Date,Red,Red result,Blue,Blue result|@,Cy/Di,7,Ann/Bo,10", "Have I read", ["Yes"], [ONE]),
    ("Date,Odd names,Even names,Even pts,Odd pts|@,Cy/Di,Ann/Bo,10,7", "Have I", ["Yes"], [ONE]),
    ("Date,Team X 1,Team X 2,Team Y 1,Team Y 2,Score|@,Cy,Di,Ann,Bo,7-10", "Have", ["Yes"], [ONE]),
    ("Date,Team 2,Team 1,Score|@,Cy/Di,Ann/Bo,10-7", "Have", ["No, the other side won"], [ONE]),
    (
        dated("3/7/2024", "13/3/2024") + "|4/4/2024,Ann/Bo,Cy/Di,10-7",
        "Which date is '3/7/2024'?",
        ["7 March 2024", REST],
        [ONE, ONE.replace("7 March", "4 April")],
    ),
    (
        dated("", "~") + "|,Ann/Bo,Cy/Di,10-7",
        "Row 4 has no date",
        ["No", "Leave them out"],
        [TWO],
    ),
    (
        "Date,Total points,Team,Opponent,Own total,Opponent total|@,17,Cy/Di,Ann/Bo,7,10",
        "under 'Total points'",
        ["Leave it out", "Side 1's score"],
        [ONE],
    ),
    (book(Games=PLAIN, Example=HEAD + "@,A/B,C/D,10-1"), "count?", ["Leave it out"], BOTH),
    (RULED("Status", "Final", "Queried"), "Status: Final", ["It counts", "Leave it out"], [ONE]),
    (
        RULED("Ladder?", "Y", "N"),
        "under 'Ladder?'",
        ["Whether the game counts", "It counts", "Leave it out"],
        [ONE],
    ),
    (SECOND("Second night"), "When", ["~"], BOTH),
    (HEAD + "@,Ann/Bo,Cy/Di,10-7|Playoffs|,Ann/Cy,Bo/Di,10-4", "When", ["@"], ONE_NIGHT),
    ("Session," + HEAD + "1,@,Ann/Bo,Cy/Di,10-7|2,,Ann/Cy,Bo/Di,10-4", "When", ["~"], BOTH),
    ("7 Mar 2024|Night,Winners,Losers,Score|1,Ann/Bo,Cy/Di,10-7|2", "When", ["@"], [ONE]),
    (NOTED.replace("~", "@") + ",made up on ~", "When", ["~"], BOTH),
    (
        HEAD + "2023-12-28,Ann/Bo,Cy/Di,10-7|2023-03-07,Ann/Bo,Cy/Di,10-7|~,Ann/Cy,Bo/Di,10-4",
        "Which date is '2023-03-07'?",
        ["7 March 2024"],
        [ONE.replace("7 March 2024", "28 December 2023"), *BOTH],
    ),
    *(
        (f"{PLAIN}|~,A/B,C/D,{score}", "really", ["No, leave such rows out", REST], BOTH)
        for score in ("8-5", "18-10")
    ),
    (
        "Date,Home,Away,Score|"
        + "|".join(f"@,Ann/Bo,Cy/Di,{score}" for score in ("2-0", "6-6", "8-7", "10-7")),
        "Who won",
        ["Always the first named", "No, leave such rows out", REST],
        [ONE],
    ),
    *(
        (HEAD + f"@,Ann & Bo,Cy & Di {note},10-7", "same person as 'Di'?", ["Yes"], [ONE])
        for note in ("[late]", "- sub", "3-0")
    ),
    (
        "Date,Sent by,Partner,Opponents,Our score,Their score|"
        "@,Ann,Bo,Cy/Di,10,7|~,Bo,Di,Ann/Cy,4,10",
        "under 'Sent by'",
        ["Side 1's players"],
        BOTH,
    ),
    (
        "Date,Home,Away,Home score,Prize points|@,Cy/Di,Ann/Bo,7,10",
        "under 'Prize points'",
        ["Side 2's score"],
        [ONE],
    ),
    ("Date,Winners,Vanquished,Score|@,Ann/Bo,Cy/Di,10-7", "under 'Vanq", ["Losers"], [ONE]),
    (
        book(League=PLAIN, Playoff=HEAD + "~,Ann & Cy,Bo & Di,10-4"),
        "two sheets",
        ["Separate games"],
        [*BOTH, TWO],
    ),
    (
        HEAD + "@,Tom & Jerry,Cy & Di,10-7|" * 2 + "@,Cy & Di,Tom & Jerry,10-7",
        "Is 'Tom & Jerry' two people or a team's name?",
        ["A team's name", "Ann & Bo", "Two people"],
        [ONE, ONE, REVERSED],
    ),
    ("Date,Them,Us,Score|@,Ann/Bo,Cy/Di,10-7", "Have I read", ["Yes"], [ONE]),
    ("Date,Opponents,Team,Score|@,Cy/Di,Ann/Bo,10-7", "Have", ["No, the other side won"], [ONE]),
    ("Date,Away,Home,W/L,Score|@,Cy/Di,Ann/Bo,W,10-7", "'W' under 'W/L'", ["Ann & Bo"], [ONE]),
    (
        "Date,Team 1,Team 2,Score,Winner|@,Cy/Di,Ann/Bo,10-7,1|~,Ann/Cy,Bo/Di,10-4,0",
        "Row 2 has '1' under 'Winner'. Who won?",
        ["Ann & Bo", "Ann & Cy"],
        BOTH,
    ),
    (
        "Date,WO,WD,LO,LD,Score,Deck|@,Ann,Bo,Cy,Di,0,red",
        "partners",
        ["Ann & Bo v Cy & Di", "The losers' score, against 10", "Ann & Bo", "Yes"],
        [SKUNK],
    ),
    (
        "Date,Winner,Loser,Partner,Partner,Score|@,Ann,Cy,Bo,Di,10-7",
        "partners",
        ["Ann & Bo v Cy & Di", "Yes"],
        [ONE],
    ),
    (
        "Date,Seat 1,Seat 2,Seat 3,Seat 4,Odd,Even,Nines,Aces|"
        "@,Cy,Ann,Di,Bo,7,10,2,1|~,Ann,Bo,Cy,Di,10,4,0,0",
        "partners",
        ["Cy & Di v Ann & Bo", "Yes"],
        BOTH,
    ),
    (
        "Date,Wir,Sie,Tore,Gegen,Sieger|@,Cy und Di,Ann und Bo,7,10,Ann und Bo",
        "under 'Sieger'",
        ["Who won", "Yes"],
        [ONE],
    ),
    (
        "Date,Home,Away,Pts,Pts,Rematch|@,Ann/Bo,Cy/Di,10,7,10",
        "under 'Rematch'",
        ["Leave it out"],
        [ONE],
    ),
    (
        HEAD + "@,Ann & Bo,Cy & Di,6-2",
        "Is 6–2 really",
        ["Yes, keep such scores"],
        [ONE.replace("10–7", "6–2")],
    ),
    (PLAIN + "||Closest game|@,Ann & Bo,Cy & Di,10-7", "the same game?", ["The same game"], BOTH),
    (
        PLAIN.replace("Date", "Timestamp") + "|~,Ann & Cy,Bo & Di,10-4",
        "the same game?",
        ["The same game"],
        BOTH,
    ),
    (
        PLAIN.replace("Score", "Score,Notes") + ",Eve subbed for Ann",
        "count?",
        ["Leave it out"],
        [ONE],
    ),
    ("Winners,Losers,Score|@|Ann/Bo,Cy/Di,10-7|Week 2|Ann/Cy,Bo/Di,10-4", "When", ["~"], BOTH),
    ("Week," + HEAD + "1,@,Ann/Bo,Cy/Di,10-7|2,,Ann/Cy,Bo/Di,10-4", "When", ["~"], BOTH),
    (
        book(Mar_7_2024="~|Winners,Losers,Score|Ann/Bo,Cy/Di,10-7"),
        "When",
        ["Mar 7 2024"],
        [ONE],
    ),
    (
        HEAD + '@,"Smith, Bob & Sue","Jones, Al & Sue",10-7',
        "one person or two?",
        ["One person", "Yes, and all such"],
        ["Smith, Bob & Smith, Sue beat Jones, Al & Jones, Sue 10–7, 7 March 2024"],
    ),
    (HEAD + "@,Bob & Sue Smith,Bob & Al Jones,10-7", "Smith", ["Yes, and all such"], [COUPLES]),
    (HEAD + "@,Bob & Sue Smith,Bob Jones & Al Jones,10-7", "'Bob Smith'?", ["Yes"], [COUPLES]),
    (
        book(
            Teams="Team,Players|Aces,Bob & Sue Smith|Jacks,Bob & Al Jones",
            Games=HEAD + "@,Aces,Jacks,10-7",
        ),
        "'Bob Smith'?",
        ["Yes", "Yes"],
        [COUPLES],
    ),
    (HEAD + "@,Ann & Bo,Cy & Di Di,10-7", "'Cy Di'?", ["No"], [ONE.replace("Di", "Di Di")]),
    (
        HEAD + "@,Salt & Pepper,Thelma & Louise,10-7",
        "Is 'Salt & Pepper' two people or a team's name?",
        ["A team's name", "Ann & Bo", "A team's name", "Cy & Di"],
        [ONE],
    ),
    (
        "Date,Team name,Score,Team name,Score|@,Ann & Bo,10,Cy & Di,7",
        "two people or",
        ["All such are people"],
        [ONE],
    ),
    (
        "Date,Winners,Losers,Score,Margin|@,Ann & Bo,Cy & Di,7,3",
        "Whose score",
        ["The losers'"],
        [ONE],
    ),
    ("Date,Team,Score|@,Cy & Di,L 10|@,Ann & Bo,W 7", "Who won", ["Ann & Bo", "Yes"], [ONE]),
    (
        HEAD + "@,Salt & Pepper,The Aces,10-7",
        "Is 'The Aces' one person",
        ["A team's name", "A team's name", "Ann & Bo", "Cy & Di"],
        [ONE],
    ),
    (HEAD + "@,Ann & Bo,The Aces,10-7", "Is 'The", ["A team's name", "Two people", "Cy/Di"], [ONE]),
    (HEAD + "@,Salt & Pepper (Ann & Bo),Cy & Di,10-7", "Who are the", ["Ann & Bo"], [ONE]),
    (PLAIN.replace("Di", "Di (sub)"), "the same person as 'Di'?", ["Yes"], BOTH),
    (HEAD + "@,Ann & Bo (3-0),Cy & Di (1-2),10-7", "same", ["Yes, and all such"], [ONE]),
    (HEAD + "@,Ann & Bo,Cy & Di (Sr),10-7", "same", ["No"], [ONE.replace("Di", "Di (Sr)")]),
    (PLAIN + "|~,Ed & Flo,Cy & Di (forfeit),10-0", "count?", ["Leave it out"], BOTH),
    (PLAIN + "|~,Ed & Flo,Cy & Di,6-3,In progress", "count?", ["Leave it out"], BOTH),
    ("Date,Home,Away|@,Cy & Di (7),Ann & Bo (10)", "Have I read", ["Yes"], [ONE]),
    ("Date,Result|@,Ann & Bo def. Cy & Di 10-7", "Have I read", ["Yes"], [ONE]),
    ('Date,Game|@,"Cy & Di 7, Ann & Bo 10"', "Have I read", ["Yes"], [ONE]),
    ("Date,Home,Away,Gast,Heim|@,Ann/Bo,Cy/Di,7,10", "Have I", ["No, the other side won"], [ONE]),
    (
        dated("24-03-25", "24-03-25"),
        "Which date",
        ["25 March 2024"],
        [game.replace("7 March", "25 March") for game in ONE_NIGHT],
    ),
    (
        dated("24-05-31", "24-05-31"),
        "Which date",
        ["31 May 2024"],
        [game.replace("7 March", "31 May") for game in ONE_NIGHT],
    ),
    ("Date,Partner,Opponents,Result,Score|@,Bo,Cy & Di,W,10-7", "Whose games", ["Ann"], [ONE]),
    ("Date,Men,Women,Women score,Men score|@,Cy/Di,Ann/Bo,10,7", "Have I read", ["Yes"], [ONE]),
    ("Date,Home,Away,Score (Away-Home)|@,Cy & Di,Ann & Bo,10-7", "Have I read", ["Yes"], [ONE]),
    ("Date,P1,P2,For,Against|@,Ann,Bo,10,7|@,Bo,Ann,10,7|@,Cy,Di,7,10", "Have I", ["Yes"], [ONE]),
    ("@|,Ann/Bo,Cy/Di|Ann/Bo,-,10-7|Cy/Di,7-10,-", "Have I read", ["Yes"], [ONE]),
    (PLAIN + "|~,A/B/C,D/E/F,10-2", "six-handed?", ["No", "Go on with the rest"], BOTH),
    ("Date,Home,Away,Score,Winner|@,Cy & Di,Ann & Bo,10-7,", "Who won", ["Ann & Bo"], [ONE]),
    ("Date,Home,Away,Score|@,Cy & Di,Ann & Bo*,10-7", "the mark", ["Yes"], [ONE]),
    (
        "Date,Home,Away,Score|" + "@,Ann/Bo,Cy/Di,10-7|" * 4,
        "Who won",
        ["Always the first named", "Separate games"],
        [ONE] * 4,
    ),
    (PLAIN.replace("10-4", "8-8"), "Was it a tie?", ["Leave it out"], [ONE]),
    (dated("", "@"), "its night's last game?", ["Yes"], ONE_NIGHT),
    (HEAD + "@,Ann & Bo,Cy & Di,7-10", "Who won row 2?", ["Ann & Bo"], [ONE]),
    (HEAD + "@,Ann & Bo,Cy & Di,7-10", "Who won row 2?", ["Cy & Di"], [REVERSED]),
    (
        PLAIN.replace("10-7", "7-10").replace("10-4", "4-10"),
        "Who won",
        ["Always the named winners"],
        BOTH,
    ),
    (
        "Date,Home,Away,Score,Score,Winner|@,Ann & Bo,Cy & Di,7,10,Home",
        "Who won",
        ["Ann & Bo"],
        [ONE],
    ),
    ("Date,Home,Away,Score,Winner|@,Cy & Di,Ann & Bo,10-7,Aces", "Who won", ["Ann & Bo"], [ONE]),
    (
        "Date,Home,Away,Winning score,Losing score|@,Cy & Di,Ann & Bo,10,7",
        "Who won",
        ["Ann & Bo"],
        [ONE],
    ),
    (
        "Date,Home,Away,Score,Champs|@,Cy & Di,Ann & Bo,10-7,Ann & Bo",
        "under 'Champs'",
        ["Who won"],
        [ONE],
    ),
    (
        "Date,Home,Away,Score,Champs|@,Cy & Di,Ann & Bo,10-7,Away",
        "under 'Champs'",
        ["Who won"],
        [ONE],
    ),
    (HEAD + '@,"Ann, Bo","Cy, Di",10-7', "Is 'Ann, Bo' one person or two?", ["Two people"], [ONE]),
    (
        HEAD + '@,"Lee, Al","Ray, Jo",10-7',
        "or two?",
        ["One person"],
        ["Lee, Al beat Ray, Jo 10–7, 7 March 2024"],
    ),
    (HEAD + "@,Ann-Bo,Cy-Di,10-7", "one person, two or a team?", ["Two people"], [ONE]),
    (HEAD + "@,Ann Bo,Cy Di,10-7", "one person, two or a team?", ["Two people"], [ONE]),
    (
        HEAD + "@,Aces,Jacks,10-7",
        "one person or a team?",
        ["A team's name", "Ann & Bo", "Cy, Di"],
        [ONE],
    ),
    (
        HEAD + "@,Ann,Cy & Di,10-7",
        "one person",
        ["One person", "Yes, three-handed"],
        ["Ann beat Cy and Di 10–7–7, 7 March 2024"],
    ),
    (
        "Date,P1,P2,P3,P4,Score 1,Score 2|@,Ann,Cy,Bo,Di,10,7",
        "partners",
        ["Ann & Bo v Cy & Di"],
        [ONE],
    ),
    (
        "Date,Player 1 A,Player 2 A,Player 1 B,Player 2 B,Score|@,Ann,Bo,Cy,Di,10-7",
        "partners",
        ["Ann & Bo v Cy & Di"],
        [ONE],
    ),
    (
        "Date,Winners,Losers,Losers' score|@,Ann & Bo,Cy & Di,7",
        "one score",
        ["The losers' score, against 10"],
        [ONE],
    ),
    (HEAD + "@,Ann & Bo,Cy & Di,3", "one score", ["The margin, in a game to 10"], [ONE]),
    ("Date,Home,Away,Score|@,Ann/Bo,Cy/Di,7-Oct", "made a date", ["10–7"], [ONE]),
    (
        PLAIN.replace("10-7", "7-Oct").replace("10-4", "10-Apr"),
        "made a date",
        ["10–7", "Ann & Cy"],
        BOTH,
    ),
    (
        "Date,Home,Away,Score|" + "@,Cy/Di,Ann/Bo,7-Oct|" * 4,
        "made a date",
        ["10–7", "Ann & Bo", "Leave out all such rows"],
        [ONE],
    ),
    (
        "Winners,Losers,Score|Ann & Bo,Cy & Di,10-7",
        "When were these played?",
        ["7 March 2024"],
        [ONE],
    ),
    ("Updated ~|Winners,Losers,Score|Ann & Bo,Cy & Di,10-7", "When were", ["soon", "@"], [ONE]),
    (dated("3/7/2024", "3/7/2024"), "Which date is '3/7/2024'?", ["7 March 2024"], ONE_NIGHT),
    (dated("24/03/07", "24/03/14"), "Which date", ["7 March 2024"], BOTH),
    (dated("2024-07-03", "14/03/2024"), "Which date is 2024-07-03?", ["7 March 2024"], BOTH),
    (dated("3/7", "3/14"), "In what year was '3/7'?", ["2024"], BOTH),
    (
        dated("Dec 28", "Jan 4"),
        "what year",
        ["2023"],
        [ONE.replace("7 March 2024", "28 December 2023"), TWO.replace("14 March", "4 January")],
    ),
    ("@,Ann & Bo,Cy & Di,10,7", "Have I read row 1 rightly?", ["Yes"], [ONE]),
    ("Datum,Wir,Sie,Punkte,Gegen|@,Cy & Di,Ann & Bo,7,10", "Have I read row 2", ["Yes"], [ONE]),
    ("Date,Ann,Bo,Cy,Di,Eve|@,10,10,7,7,|~,10,4,10,4,-", "Have I read", ["Yes"], BOTH),
    ("Date,Team,Score|@,Cy & Di,7|@,Ann & Bo,10", "Have I read", ["Yes"], [ONE]),
    (
        HEAD + "@,Ann & Bo,Cy & Di,10-7|,,,10-4",
        "Row 3 has no players",
        ["Yes, another game"],
        [ONE, ONE.replace("–7", "–4")],
    ),
    (HEAD + "@,Ann/Bo,Cy/Di,10-7|" * 4, "the same game?", ["The same game"], [ONE]),
    (HEAD + "@,Ann & Bo,Cy & Di,10-7|" * 2, "the same game?", ["Separate games"], [ONE, ONE]),
    (
        PLAIN.replace("Score", "Score,Notes") + ",won by forfeit",
        "Does that game count?",
        ["Leave it out"],
        [ONE],
    ),
    (
        PLAIN.replace("10-4", "100-4"),
        "Is 100–4 really",
        ["No, leave such rows out", "Go on with the rest"],
        [ONE],
    ),
    (
        book(A=PLAIN, B=PLAIN.replace("10-4", "10-5")),
        "two sheets",
        ["The same game", "Go on with the rest"],
        BOTH,
    ),
]


@pytest.mark.parametrize(("data", "asked", "replies", "games"), ASKED, ids=range(len(ASKED)))
def test_a_sheet_with_two_readings_goes_in_after_its_questions(data, asked, replies, games):
    first = reading(data)
    assert asked in first.question.text and not first.games
    assert told(reading(data, *map(sheet, replies))) == games


FAULTS = {
    "~,Ann & Bo & Eve,Cy & Di,10-4": "'Ann & Bo & Eve' is a team of 3, against 2.",
    "~,Ann & Bo,Cy & bo,10-4": "'Bo' is named twice.",
    "~,Ann & ?,Cy & Di,10-4": "'?' does not say who played.",
    "~,Ann & Sub 1,Cy & Di,10-4": "'Sub 1' does not say who played.",
    "~,Ann & Bo,,10-4": "A side has no players.",
    "~,Ann & Bo,Cy & Di,ten": "'ten' is not two scores, as in 10-7.",
    "~,Ann & Bo,Cy & Di,": "It has a winner, but no score.",
    "2024-02-30,Ann & Bo,Cy & Di,10-4": "'2024-02-30' is not a date such as 2024-03-07.",
    "March 2024,Ann & Bo,Cy & Di,10-4": "'March 2024' is not a date such as 2024-03-07.",
    "2042-03-07,Ann & Bo,Cy & Di,10-4": "7 March 2042 is in the future.",
    "~;Ann & Bo;Cy & Di;10-4": "It is all in one cell.",
}


@pytest.mark.parametrize("row", FAULTS)
def test_a_row_that_cannot_be_read_is_named_and_the_rest_may_go_in(row):
    assert reading(f"{PLAIN}|{row}").question.details[0] == f"Row 4: {FAULTS[row]}"
    assert told(reading(f"{PLAIN}|{row}", "Go on with the rest")) == BOTH


PROBLEMS = {
    "Date,Player,R1,R2,Total|@,Ann,10,7,17": "names no partners or opponents",
    "Player,R1,R2,R3,Total,Loners|Ann,10,7,4,21,1|Bo,3,7,4,14,0": "names no partners or opponents",
    "Name,1,2,3,Total|Ann,10,7,4,21": "names no partners or opponents",
    "Date,Player,Points|@,Ann,52|@,Bo,47": "names no partners or opponents",
    "Date,Week,Player,Points|@,1,Ann,12|@,1,Bo,9": "names no partners or opponents",
    "Player,Won,Lost|Ann,2,0": "names no partners or opponents",
    "Date,Winners,Losers|@,Ann & Bo,Cy & Di": "no column of scores",
    "Date,Team 1,Team 2,Winning team|@,Ann & Bo,Cy & Di,2": "no column of scores",
    "Hand,Maker,Trump,Us,Them|1,Ann,Hearts,2,0": "a row for each hand",
    "Milk|Eggs": "who played whom",
    HEAD: "no games",
    "": "no games",
}


@pytest.mark.parametrize("data", PROBLEMS)
def test_a_sheet_without_games_is_told_the_true_cause(data):
    assert PROBLEMS[data] in told(reading(data))


def test_a_mark_that_belies_its_score_is_not_ignored():
    rows = "@,Ann & Bo,W 10,Cy & Di,L 7|~,Ann & Cy,L 10,Bo & Di,W 4"
    found = reading(f"Date,Home,Score,Away,Score|{rows}")
    assert found.question.details[0] == "Row 3: Its W or L does not agree with its score."


def test_what_is_skipped_is_listed():
    found = reading(PLAIN + "|~,Eve & Fay,Bye,10-0|,No game (snow)|Total,,,20-11")
    assert found.skipped == [
        ("Row 4", "a bye"),
        ("Row 5", "'No game (snow)'"),
        ("Row 6", "a total"),
    ]


def test_players_rows_that_disagree_are_not_two_games():
    rows = "@,Ann,Bo,Cy,Di,10,7|@,Cy,Di,Ann,Bo,7,10|~,Ann,Cy,Bo,Di,10,4|~,Bo,Di,Ann,Cy,5,10"
    found = reading(f"Date,Name,Partner,Opp 1,Opp 2,Us,Them|{rows}", "The same game")
    assert found.question.details[0] == "Row 5: Its score differs from that of row 4."
