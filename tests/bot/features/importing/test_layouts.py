"""Sheets with one reading, as clubs lay them out. `sheet` explains the notation."""

import pytest

from tests.support.sheets import (
    BOTH,
    HEAD,
    ONE,
    ONE_NIGHT,
    PLAIN,
    book,
    dated,
    reading,
    told,
)

AT_ONCE = [
    # Sides and scores.
    ("Date,Home,Score,Away,Score|@,Cy & Di,L 7,Ann & Bo,W 10|~,Ann/Cy,10 (W),Bo/Di,4 (L)", BOTH),
    ("Date,Home,Result,Away,Result|@,Cy & Di,L 7,Ann & Bo,W 10", [ONE]),
    ("Date,Winners,Losers,Winning score,Margin|@,Ann & Bo,Cy & Di,10,3", [ONE]),
    ("Date,Winners,Losers,Score,Won by|@,Ann & Bo,Cy & Di,10,3", [ONE]),
    ("Date,Winners,Losers,Losing score,Margin|@,Ann/Bo,Cy/Di,7,4", [ONE.replace("10", "11")]),
    (HEAD + "@,Ann & Bo,Cy & Di S.,10-7", [ONE.replace("Di", "Di S.")]),
    (
        PLAIN.replace("Cy", "Cy Lee").replace("Ann & Bo", "Bo & Ann"),
        [
            "Bo & Ann beat Cy Lee & Di 10–7, 7 March 2024",
            "Ann & Cy Lee beat Bo & Di 10–4, 14 March 2024",
        ],
    ),
    ("Date,Road,Home,Home,Road|@,Cy n Di,Ann n Bo,10*,7", [ONE]),
    ("Date,Home,Away,Score|@,Cy & Di,Ann & Bo,7 10", [ONE]),
    ("Date,Table 1,Score,Table 2,Score|@,Ann/Bo v Cy/Di,10-7,Bo/Di v Ann/Cy,4-10", ONE_NIGHT),
    ("Date,Home,G1,G2,Away,G1,G2|@,Cy & Di,7,,Ann & Bo,10,", [ONE]),
    ("Date,Team,,Team,Score|@,Cy & Di,vs,Ann & Bo,7-10", [ONE]),
    ("Date,Away,Home,HS,AS|@,Cy & Di,Ann & Bo,10,7", [ONE]),
    ("Date,Visitor,Home,H,V|@,Cy & Di,Ann & Bo,10,7", [ONE]),
    ("Date,Team,Opponent,A,F|@,Cy & Di,Ann & Bo,10,7", [ONE]),
    ("Date,Team,Opponent,Points allowed,Points scored|@,Cy & Di,Ann & Bo,10,7", [ONE]),
    ("Date,Team,Result,Opponent,Score|@,Cy & Di,lost to,Ann & Bo,10-7", [ONE]),
    ("Date,Home,Away,Score|@,Cy & Di,Ann & Bo,07:10:00", [ONE]),
    (HEAD + "@,1. Ann & Bo 🏆,#2 Cy & Di,10-7 (loner)|~,Team 3 Ann & Cy,(4) Bo & Di,10-4!", BOTH),
    (PLAIN + "|~,Ed & Flo,Forfeit,10-0", BOTH),
    ("Start time,Completion time,Winners,Losers,Score|@ 20:00,@ 20:01,Ann/Bo,Cy/Di,10-7", [ONE]),
    ("When,Visitors,Pts,Home,Pts|@,Cy & Di,7,Ann & Bo,10", [ONE]),
    ("Date,Away,Home,Home score,Away score|@,Cy & Di,Ann & Bo,10,7", [ONE]),
    ("Date,Home,Score,Score,Away|@,Cy & Di,7,10,Ann & Bo", [ONE]),
    ("Date,Score,Team B,Score,Team A|@,7,Cy & Di,10,Ann & Bo", [ONE]),
    ("Date,Team 2,Team 1,Score 1,Score 2|@,Cy & Di,Ann & Bo,10,7", [ONE]),
    ("Date,Home,Result,Away|@,Cy & Di,7-10,Ann & Bo", [ONE]),
    ("Date,Losers,Winners,Score|@,Cy & Di,Ann & Bo,10-7|~,Bo & Di,Ann & Cy,10-4", BOTH),
    ("Date,Losers,Score,Winners,Score|@,Cy & Di,7,Ann & Bo,10", [ONE]),
    ("Date,N,E,S,W,N/S,E/W|@,Cy,Ann,Di,Bo,7,10", [ONE]),
    ("Date,North,East,South,West,E-W pts,N-S pts|@,Cy,Ann,Di,Bo,10,7", [ONE]),
    ("date,w1,w2,l1,l2,w_score,l_score|@,Ann,Bo,Cy,Di,10,7", [ONE]),
    ("Date,A1,A2,B1,B2,A,B|@,Cy,Di,Ann,Bo,7,10", [ONE]),
    ("Date,Red 1,Red 2,Blue 1,Blue 2,Blue score,Red score|@,Cy,Di,Ann,Bo,10,7", [ONE]),
    ("Date,Winner,Partner,Loser,Partner,Score|@,Ann,Bo,Cy,Di,10 to 7", [ONE]),
    ("Date,Player 1,Partner 1,Player 2,Partner 2,Score 1,Score 2|@,Cy,Di,Ann,Bo,7,10", [ONE]),
    ("Date,Player 1,Player 2,Score,Player 3,Player 4,Score|@,Cy,Di,7,Ann,Bo,10", [ONE]),
    ("Date,P1,P2,P3,P4,P1 score,P2 score,P3 score,P4 score|@,Cy,Ann,Di,Bo,7,10,7,10", [ONE]),
    ("Date,Match,Score|@,Cy & Di vs Ann & Bo,7-10|~,Ann & Cy beat Bo & Di,10-4", BOTH),
    ("Date,Team 1,vs,Team 2,Team 1 total,Team 2 total|@,Cy/Di,vs,Ann/Bo,7,10", [ONE]),
    (
        "Date,Home,Away,Score,Home loners,Margin,Dealer|@,Ann+Bo,Cy+Di,10-7,1,3,Di",
        [ONE],
    ),
    ("Date,Winners,,Losers,,Score,|@,Ann,Bo,Cy,Di,10,7", [ONE]),
    ("Date,Winners,Losers,Score|@,Ann,Cy,10-7|,Bo,Di,|~,Ann,Bo,10-4|,Cy,Di,", BOTH),
    ("Date,Away,Home,Score A,Score H|@,Cy & Di,Ann & Bo,7,10", [ONE]),
    ("Date,Host,Visitor,Host score,Visitor score|@,Cy & Di,Ann & Bo,7,10", [ONE]),
    ("date,team0,team1,score0,score1|@,Cy & Di,Ann & Bo,7,10", [ONE]),
    ("Date,Match,Score|@,Cy et Di lost to Ann et Bo,7-10|~,Ann/Cy d. Bo/Di,10-4", BOTH),
    ("Date,Team,Vs,Score,Opp score|@,Cy & Di,Ann & Bo,7,10", [ONE]),
    ("Date,Player,Played with,Played against,For,Against|@,Cy,Di,Ann & Bo,7,10", [ONE]),
    ("Date,Home,Away,Visitor score,Host score|@,Cy & Di,Ann & Bo,10,7", [ONE]),
    ("Date,Host,Host partner,Guest,Guest partner,Guest pts,Host pts|@,Cy,Di,Ann,Bo,10,7", [ONE]),
    ("Date,Home,Away,Home pts,Away pts,Total pts|@,Cy & Di,Ann & Bo,7,10,17", [ONE]),
    (PLAIN.replace("10-7", "7-Oct").replace("10-4", "2024-10-04"), BOTH),
    (
        "Date,Winner first name,Winner last name,Loser surname,Loser first name,Score|"
        "@,Al,Lee,Ray,Jo,10-7",
        ["Al Lee beat Jo Ray 10–7, 7 March 2024"],
    ),
    ("Date,Home,Away,Score 1,Score 2,Winning score|@,Cy & Di,Ann & Bo,7,10,10", [ONE]),
    ("Date,Winners,Opponents,Opponents pts,Winners pts|@,Ann & Bo,Cy & Di,7,10", [ONE]),
    ("Date,First team 1,First team 2,Second team 1,Second team 2,Score|@,Cy,Di,Ann,Bo,7-10", [ONE]),
    (
        "Date,Points to win,Home,Away,Pts,Pts,Pot|@,10,Cy/Di,Ann/Bo,7,10,10|"
        "~,10,Ann/Cy,Bo/Di,10,4,10",
        BOTH,
    ),
    ("Date,Winners,Losers,For,Against|@,Ann & Bo,Cy & Di,10,7", [ONE]),
    # Who won.
    *(
        (f"Date,Team,{verb},Score|@,Ann & Bo,Cy & Di,10-7", [ONE])
        for verb in ("Won against", "Beat")
    ),
    *(
        (f"Date,Team,{verb},Score|@,Cy & Di,Ann & Bo,10-7", [ONE])
        for verb in ("Lost to", "Beaten by")
    ),
    ("Date,Team,,Team,Score|@,Ann/Bo,def.,Cy/Di,10-7|~,Bo/Di,lost to,Ann/Cy,10-4", BOTH),
    ("Date,Opponents,Player,Partner,W/L,Score|@,Cy & Di,Ann,Bo,W,10-7", [ONE]),
    ("Date,Won,Home,Won,Away,Score|@,,Cy/Di,x,Ann/Bo,10-7|~,x,Ann/Cy,,Bo/Di,10-4", BOTH),
    (
        "Date,Team A,Team B,Winner,Score|@,Cy & Di,Ann & Bo,B,10-7|~,Ann & Cy,Bo & Di,Team A,10-4",
        BOTH,
    ),
    (
        "Date,Team 1,Team 2,Winning team,Score|@,Cy & Di,Ann & Bo,2,10-7|~,Ann & Cy,Bo & Di,1,10-4",
        BOTH,
    ),
    ("Date,Home,Away,Winner,Winning score,Losing score|@,Cy & Di,Ann & Bo,Away,10,7", [ONE]),
    ("Date,Home,Away,Loser,Score|@,Cy & Di,Ann & Bo,Di & Cy,10-7", [ONE]),
    ("Date,Us,Them,W/L,Score|@,Cy & Di,Ann & Bo,L,10-7|~,Ann & Cy,Bo & Di,W,10-4", BOTH),
    ("Date,Us,Them,Result|@,Cy & Di,Ann & Bo,L 10-7|~,Ann & Cy,Bo & Di,W 10-4", BOTH),
    (
        "Date,Team 1,Team 2,Team 2 won,Score|@,Cy & Di,Ann & Bo,1,10-7|~,Ann & Cy,Bo & Di,0,10-4",
        BOTH,
    ),
    ("Date,Team 1,Team 2,Won by,Score|@,Cy & Di,Ann & Bo,Ann & Bo,10-7", [ONE]),
    ("Date,Team 1,Team 2,Who won?,Score|@,Cy & Di,Ann & Bo,Ann & Bo,10-7", [ONE]),
    ("Date,P1,P2,P3,P4,Winners,Score|@,Cy,Ann,Di,Bo,Ann & Bo,10-7", [ONE]),
    ('Date,Players,Winners,Score|@,"Cy, Ann, Di, Bo",Ann & Bo,10-7', [ONE]),
    ("Date,Home,Away,Score|@,Cy & Di,Ann & Bo (W),10-7", [ONE]),
    # Teams' names.
    ("Date,Team 1,Team 2,Players 1,Players 2,Score|@,Jacks,Aces,Cy & Di,Ann & Bo,7-10", [ONE]),
    (HEAD + "@,Total Eclipse: Ann & Bo,Cy & Di,10-7", [ONE]),
    (
        "Date,Home,Player,Player,Score,Away,Player,Player,Score|@,Jacks,Cy,Di,7,Aces,Ann,Bo,10",
        [ONE],
    ),
    (
        "Date,Winning team,Winners,Losing team,Losers,Score|@,Aces,Ann & Bo,Jacks,Cy & Di,10-7",
        [ONE],
    ),
    (HEAD + "@,Aces (Ann & Bo),Jacks: Cy & Di,10-7", [ONE]),
    (
        book(
            Games=HEAD + "@,Aces,Jacks,10-7", Teams="Team,Player 1,Player 2|Aces,Ann,Bo|Jacks,Cy,Di"
        ),
        [ONE],
    ),
    (
        book(Games="Date,Home,Away,Score|@,2,1,7-10", Teams="Team #,Players|1,Ann & Bo|2,Cy & Di"),
        [ONE],
    ),
    ("Date,Home,Away,Score,,Team #,Names|@,2,1,7-10,,1,Ann & Bo|,,,,,2,Cy & Di", [ONE]),
    # Headings in two rows, and tables beside or below one another.
    (
        ",Winners,,Losers,,Score,|Date,Player,Partner,Player,Partner,Won,Lost|@,Ann,Bo,Cy,Di,10,7",
        [ONE],
    ),
    ("Euchre club||,Players,,Score|Date,Us,Them,Us,Them|@,Cy & Di,Ann & Bo,7,10", [ONE]),
    (
        ",Table 1,,,Table 2|Date,Winners,Losers,Score,Winners,Losers,Score|"
        "@,Ann & Bo,Cy & Di,10-7,Ann & Cy,Bo & Di,10-4",
        ONE_NIGHT,
    ),
    (HEAD + "@,Ann & Bo,Cy & Di,10-7||Date,Score,Home,Away|~,4-10,Bo & Di,Ann & Cy", BOTH),
    (PLAIN + "||Standings|Player,Wins,Losses|Ann,2,0|Bo,1,1", BOTH),
    ("Rank,Name,Wins,,Date,Winners,Losers,Score|1,Ann,1,,@,Ann & Bo,Cy & Di,10-7|2,Bo,1", [ONE]),
    (
        "Winners,Losers,W,L|@|Ann/Bo,Cy/Di,10,7|~|Losers,Winners,W,L|Bo/Di,Ann/Cy,10,4",
        BOTH,
    ),
    ("@,,,,,~,,,,,~|" + "Winners,Losers,W,L,," * 2 + "|Ann/Bo,Cy/Di,10,7,,Ann/Cy,Bo/Di,10,4", BOTH),
    # A row for each player, or for each side.
    (
        "Date,Team,Opponent,Points for,Points against|@,Cy/Di,Ann/Bo,7,10|@,Ann/Bo,Cy/Di,10,7",
        [ONE],
    ),
    (
        "Date,Player,Partner,Opp 1,Opp 2,For,Against|"
        + "@,Ann,Bo,Cy,Di,10,7|" * 2
        + "@,Cy,Di,Ann,Bo,7,10|" * 2,
        [ONE, ONE],
    ),
    ("Date,Game,Team,Score|@,1,Cy & Di,7|,,Ann & Bo,10|,2,Ann & Cy,10|,,Bo & Di,4", ONE_NIGHT),
    ("Date,Round,Table,Player,Points|@,1,1,Ann,10|@,1,1,Cy,7|@,1,1,Bo,10|@,1,1,Di,7", [ONE]),
    ("Date,Game,Player,Team,Score|@,1,Ann,A,10|@,1,Cy,B,7|@,1,Bo,A,10|@,1,Di,B,7", [ONE]),
    ("Date,Round,Table,Name,Partner,Score|@,1,1,Ann,Bo,10|@,1,1,Bo,Ann,10|@,1,1,Cy,Di,7", [ONE]),
    ("Date,Team,Opponent,Score|@,Cy & Di,Ann & Bo,7|@,Ann & Bo,Cy & Di,10", [ONE]),
    ("Date,Table,Seat,Player,Score|@,1,N,Ann,10|@,1,E,Cy,7|@,1,S,Bo,10|@,1,W,Di,7", [ONE]),
    ("Date,Game,Team,Won,Score|@,1,Cy & Di,N,10-7|@,1,Ann & Bo,Y,10-7", [ONE]),
    ("Date,Game,Player 1,Player 2,Points,Result|@,1,Cy,Di,7,Loss|@,1,Ann,Bo,10,Win", [ONE]),
    # Several games in a row.
    ("Date,Home,Away,Score 1,Score 2|@,Cy & Di,Ann & Bo,7-10,7-10", [ONE, ONE]),
    (
        "Date,Team 1,Team 2,Score,Team 3,Team 4,Score|@,Ann/Bo,Cy/Di,10-7,Bo/Di,Ann/Cy,4-10",
        ONE_NIGHT,
    ),
    ("Date,Home,Away,Game 1,Game 2,Game 3|@,Ann & Bo,Cy & Di,10-7,10-7,", [ONE, ONE]),
    (
        'Date,Home,Away,Scores,Winner|@,Ann & Bo,Cy & Di,"10-7, 2-10",Home',
        [ONE, "Cy & Di beat Ann & Bo 10–2, 7 March 2024"],
    ),
    (
        "Date,Home,Away,G1 home,G1 away,G2 home,G2 away|@,Cy & Di,Ann & Bo,7,10,7,10",
        [ONE, ONE],
    ),
    # Dates.
    (dated("Thu 3/7/2024", "Thu 3/7/2024"), ONE_NIGHT),
    (HEAD + "@,Ann/Bo,Cy/Di,10-7|Round 2|,Ann/Cy,Bo/Di,10-4", ONE_NIGHT),
    (dated("@T00:00:00Z", "~T00:00:00Z"), BOTH),
    (dated("Thurs. 7th March 2024", "Week 2: 14 Mar 2024"), BOTH),
    (dated("07/03/24", "14/03/24"), BOTH),
    (dated("2024/03/07 11:15:02 PM GMT-6", "2024/03/14 12:15:02 AM GMT-5"), BOTH),
    (dated("@", '""""'), ONE_NIGHT),
    (HEAD + "@|,Ann & Bo,Cy & Di,10-7|~|,Ann & Cy,Bo & Di,10-4", BOTH),
    (
        "Week 1 - March 7 2024|Table,Winners,Losers,Score|1,Ann & Bo,Cy & Di,10-7||"
        "Week 2 - March 14|Table,Winners,Losers,Score|1,Ann & Cy,Bo & Di,10-4",
        BOTH,
    ),
    (book(March_7_2024="Winners,Losers,Score|Ann & Bo,Cy & Di,10-7"), [ONE]),
    ("Year,Month,Day,Winners,Losers,Score|2024,3,7,Ann & Bo,Cy & Di,10-7", [ONE]),
    ("Timestamp,Date played,Winners,Losers,Score|~ 9:00,@,Ann & Bo,Cy & Di,10-7", [ONE]),
    ("Day,Date,Time,Winners,Losers,Score|Thursday,@,7:30 pm,Ann & Bo,Cy & Di,10-7", [ONE]),
    (book(March_2024="Day,Winners,Losers,Score|7,Ann & Bo,Cy & Di,10-7"), [ONE]),
    ("Winners,Losers,Score|@|Ann/Bo,Cy/Di,10-7|Week three,~,at Bo's|Ann/Cy,Bo/Di,10-4", BOTH),
    ("Week,Winners,Losers,Score|@|1,Ann/Bo,Cy/Di,10-7|~|2,Ann/Cy,Bo/Di,10-4", BOTH),
    (HEAD + "@,Ann & Bo,Cy & Di,10-7|,1. May & Bo,Cy & Di,10-7", [ONE, ONE.replace("Ann", "May")]),
    # What is not a game.
    (book(Games=PLAIN, Pairs="Player 1,Player 2,Wins,Losses|Ann,Bo,10,4"), BOTH),
    (
        PLAIN.replace("Date", "Seen,Date").replace("|", "|✓,") + "|✓,~,Ann/Cy,Bo/Di,10-5",
        [*BOTH, BOTH[1].replace("–4", "–5")],
    ),
    ("Date,Email,Winners,Losers,Score|@,ann@example.com,Ann/Bo,Cy/Di,10-7", [ONE]),
    ("Date,Home,Away,Score,Status|@,Ann/Bo,Cy/Di,10-7,Final|~,Ann/Cy,Bo/Di,,To come", [ONE]),
    (book(Plan="Date,Home,Away|@,Ann & Bo,Cy & Di", Scores=PLAIN), BOTH),
    (PLAIN + "|~,Eve & Fay,BYE,10-0|2024-03-21,Cancelled: snow|Season total,,,20-11", BOTH),
    (
        "Date,Home,Away,Score|@,Ann/Bo,Cy/Di,10-7|~,A/C,B/D,PPD|~,A/D,B/C,0-0|~,TBD,TBD,",
        [ONE],
    ),
    (
        "Date,Game,Winners,Losers,Score|@,Euchre,Ann/Bo,Cy/Di,10-7|@,Spades,A/B,C/D,500-320",
        [ONE],
    ),
    (book(March=HEAD + "~,Ann & Cy,Bo & Di,10-4", All=PLAIN, Notes="Bring snacks"), BOTH),
    # Other games.
    (
        "Date,Player 1,Player 2,Player 3,Score 1,Score 2,Score 3|@,Ann,Bo,Cy,4,10,8|@,Ann,Bo,,6,6,",
        ["Bo beat Cy and Ann 10–8–4, 7 March 2024", "Ann tied with Bo 6–6, 7 March 2024"],
    ),
    (
        "Date,Us,Them,Score,Game|@,Ann/Bo,Cy/Di,-4 - 32,bid euchre",
        ["Cy & Di beat Ann & Bo 32 to −4, 7 March 2024"],
    ),
    (
        HEAD + '@,"Lee, Al & Ray, Jo","Fox, Ed & Orr, Vi",10-7',
        ["Lee, Al & Ray, Jo beat Fox, Ed & Orr, Vi 10–7, 7 March 2024"],
    ),
]


@pytest.mark.parametrize(("data", "games"), AT_ONCE, ids=range(len(AT_ONCE)))
def test_a_sheet_with_one_reading_raises_no_question(data, games):
    assert told(reading(data)) == games


def test_a_file_that_runs_backwards_does_so_within_a_day():
    rows = ["@,A/B,C/D,10-1", "@,A/B,C/D,10-2", "~,A/B,C/D,10-3"]
    for step in (1, -1):
        assert [game.score[1] for game in reading(HEAD + "|".join(rows[::step])).games] == [1, 2, 3]
