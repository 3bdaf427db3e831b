"""The same four ballots as each tool would write them."""

OPTIONS = ("Soup", "Pie", "Stew")
RANKINGS = [["Soup", "Pie", "Stew"], ["Soup", "Pie", "Stew"], ["Stew", "Soup", "Pie"], ["Pie"]]
PLACES = ["1,2,3", "1,2,3", "2,3,1", ",1,"]
CHOICES = ["Soup,Pie,Stew", "Soup,Pie,Stew", "Stew,Soup,Pie", "Pie,,"]
MARKS = ["1,0,0,0,1,0,0,0,1", "1,0,0,0,1,0,0,0,1", "0,1,0,0,0,1,1,0,0", "0,0,0,1,0,0,0,0,0"]
OVALS = [(name, place) for name in OPTIONS for place in (1, 2, 3)]
BLT_NAMES = '0\n"Soup"\n"Pie"\n"Stew"\n"Lunch"\n'


def table(header, row, cells):
    """`row` has {} for the ballot's cells, and may have {n} for its number."""
    return "\n".join([header, *(row.format(x, n=n) for n, x in enumerate(cells, 1)), ""])


LINES = {
    "plain.blt": "3 2\n2 1 2 3 0\n1 3 1 2 0\n1 2 0\n" + BLT_NAMES,
    "blt.txt": "# Lunch\n3 2\n2 1 2 3 0 # Two\n/* One\n2 1 0 */\n1 3 1 2 0\n1 2 0\n" + BLT_NAMES,
    "one-line.blt": '3 2 2 1 2 3 0 1 3 1 2 0 1 2 0 0 Soup Pie "Stew" "Lunch"',
    "no-zeros.blt": "3 2\n2 1 2 3\n1 3 1 2\n1 2\n0\nSoup\nPie\nStew\nLunch time\n",
    "withdrawn.blt": '4 2\n-2\n2 1 2 3 4 0\n1 4 1 3 0\n1 2 3 0\n0\n"Soup" "Ham" "Pie" "Stew" "L"',
    "opavote.blt": "3 2\n(a) 1 1 2 3 0\n(b) 1 1 - 2 3 0\n(c d) 1 3 1 2 0\n(e) 1 2 2 0\n"
    + BLT_NAMES,
    "droop.blt": "3 2\n[nick s p t]\n[tie 3 2 1]\n(a) s p t 0\n(b) 1 2 3 0\n(c) t s p 0\n(d) 2 0\n"
    + BLT_NAMES,
    "spreadsheet.blt": '3 2,\n2 1 2 3 0,\n1 3 1 2 0,\n1 2 0,\n0,\n"""Soup""",\n"Pie",\nStew,\nL,\n',
    "collected.txt": "3 2\n2 1 2 3 0\n1 3 1 2 0\n1 2 0\n0\n"
    + "".join(f"# ALTERNATIVE NAME {n}: {name}\n" for n, name in enumerate(OPTIONS, 1)),
    "voters.txt": "2 voters: Soup > Pie > Stew\n1 voter: Stew > Soup > Pie\n1 vote: Pie\n",
    "declared.abif": '{"title": "Lunch"}\n=S:[Soup]\n=P : [Pie]\n="T t":Stew\n2:S>P>"T t" # Two\n'
    "1: [Stew] > S > P ##VID:7\n1:P\n",
    "rated.abif": "2: Soup/5, Pie/3, Stew/0\n1: Soup/2,Pie/1,Stew/10\n1: Soup,Pie/1\n",
    "abif.txt": "=S:[Soup]\n=P:[Pie]\n=T:[Stew]\n2:S/5>P/2>T/0\n1:T>S>P\n1:P\n",
    "tags.cvotes": "#/Candidates: Soup ; Pie;Stew\n#/Number of Seats: 2\n# Votes\n"
    "a@b, x || Soup > Pie > Stew ^3 * 2 # Two\nStew>Ham>Soup>Pie\nPie\n/EMPTY/\n",
    "cvotes.txt": "Soup > Pie > Stew * 2\nStew > Soup > Pie\nPie\n",
    "times.txt": "2x Soup > Pie > Stew\n1 Stew > Soup > Pie\n1 x Pie\n",
    "lists.txt": "2: Soup, Pie, Stew\nCal: Stew, Soup, Pie\nDi: Pie\n",
    "numbered.txt": "Al\n1. Soup\n2. Pie\n3. Stew\n\nBea\n1. Soup\n2. Pie\n3. Stew\n\n"
    "Cal\n1. Stew\n2. Soup\n3. Pie\n\nDi\n1. Pie\n",
    "multiplied.txt": "2 * Soup > Pie > Stew\nStew > Soup > Pie\nPie\n",
    "debian.txt": "Tally Sheet for the votes cast.\n\n   The format is:\n"
    '       "V: vote \tLogin\tName"\n\n     Option 1----->: Soup\n   /  Option 2---->: Pie\n'
    "   |/  Option 3--->: Stew\n   ||/\nV: 123\t  al\tAl A\nV: 123 bea\nV: 231 cal\nV: -1- di\n",
    "old.soi": "3\n1,Soup \n2,Pie \n3,Stew \n4,4,3\n2,1,2,3\n1,3,1,2\n1,2\n",
    "from-zero.txt": "3\n0,Soup\n1,Pie\n2,Stew\n4,4,3\n2,0,1,2\n1,2,0,1\n1,1\n",
    "bids.cat": "# DATA TYPE: cat\n# CATEGORY NAME 1: Yes\n# CATEGORY NAME 2: Maybe\n"
    "# CATEGORY NAME 3: No\n# ALTERNATIVE NAME 1: Soup\n# ALTERNATIVE NAME 2: Pie\n"
    "# ALTERNATIVE NAME 3: Stew\n2: 1,2,3\n1: {3},1,2\n1: {},2,{}\n",
}

TABLES = {
    "google-grid.csv": table(
        "Timestamp,Hungry?,Rank [all] three [Soup],Rank [all] three [Pie],Rank [all] three [Stew]",
        "2027/03/02 11:0{n},{n},{}",
        PLACES,
    ),
    "google-places.csv": table(
        "Timestamp,Your top 3 [1st],Your top 3 [2nd],Your top 3 [3rd]", "11:0{n},{}", CHOICES
    ),
    "google-ratings-too.csv": table(
        "Rate [Light],Rate [Noise],Rank [Soup],Rank [Pie],Rank [Stew]", "5,4,{}", PLACES
    ),
    "microsoft.csv": table(
        "ID,Start time,Email,Name,Stars,Visits,Rank them",
        "{n},3/2/27 11:00,anonymous,,{n},2,{}",
        ["Soup;Pie;Stew;", "Soup;Pie;Stew;", "Stew;Soup;Pie;", "Pie;"],
    ),
    "qualtrics.csv": table(
        "StartDate,Status,Finished,Q2,Q1_1,Q1_2,Q1_7,Q1_7_TEXT\n"
        "Start Date,Response Type,Finished,Floor?,Rank - now - Soup,Rank - now - Pie,"
        "Rank - now - Stew,Rank - now - Stew - Text\n" + ",".join(['"{""ImportId"":""x""}"'] * 8),
        "2027-03-02,0,1,{n},{},",
        [*PLACES[:3], "-99,1,-99"],
    ),
    "qualtrics-two-rows.csv": table(
        "V1,Q1_1,Q1_2,Q1_3\nResponseID,Rank them-Soup,Rank them-Pie,Rank them-Stew",
        "R_{n},{}",
        PLACES,
    ),
    "qualtrics-no-question.csv": table(
        "Status,Dish_1,Dish_15,Dish_6,Dish_DO_1,Dish_DO_15,Dish_DO_6\nResponse Type,Soup,Pie,Stew,"
        "Display Order - Soup,Display Order - Pie,Display Order - Stew\n"
        + ",".join(['"{""ImportId"":""x""}"'] * 7),
        "IP Address,{},3,1,2",
        PLACES,
    ),
    "qualtrics-places.csv": table(
        "StartDate,Q3_1,Q3_2,Q3_3\nStart Date,Lunch - 1st choice,Lunch - 2nd choice,"
        "Lunch - 3rd choice",
        "2027-03-02,{}",
        CHOICES,
    ),
    "surveymonkey.csv": table(
        "Respondent ID,First Name,Floor?,Rate the room,,Rank these,,,Anything else?\n"
        ",,Response,Light,Noise,Soup,Pie,Stew,Open-Ended Response",
        "900{n},,{n},4,5,{},",
        PLACES,
    ),
    "surveymonkey-expanded.csv": table(
        "Respondent ID,Rank these" + "," * 8 + "\n," + ",".join(f"{x} - {n}" for x, n in OVALS),
        "900{n},{}",
        ["1,,,,2,,,,3", "1,,,,2,,,,3", ",2,,,,3,1,,", ",,,1,,,,,"],
    ),
    "civs_ballots.csv": table("Soup,Pie,Stew", "{}", [*PLACES[:3], "No opinion,1,No opinion"]),
    "ess.csv": table(
        "Cast Vote Record,Precinct,Ballot Style,"
        + ",".join(f"Congress 2nd District {x} Choice" for x in ("1st", "2nd", "3rd")),
        "{n},2,1,{}",
        [*CHOICES[:3], "undervote,Pie,overvote"],
    ),
    "ess-codes.csv": "Cast Vote Record,Rank 1,Rank 2,Rank 3\n1,Soup (5931),Pie (5471),Stew\n"
    "2,Soup,Pie,Stew (0412)\n3,Stew,Soup (4725),Pie\n4,Pie,undervote,undervote\n",
    "long-marks.csv": "ballot_id,rank,choice\n1,1,Soup\n1,2,Pie\n1,3,Stew\n2,1,Soup\n2,2,Pie\n"
    "2,3,Stew\n3,1,Stew\n3,2,Soup\n3,3,Pie\n4,1,$UNDERVOTE\n4,2,Pie\n4,3,$OVERVOTE\n4,4,Soup\n",
    "choice-of.csv": table(
        "Record," + ",".join(f"Mayor Choice {n} of 3 Ward 7 (02{n}306)" for n in (1, 2, 3)),
        "{n},{}",
        CHOICES,
    ),
    "counted.csv": "Precinct,First Choice,Second Choice,Third Choice,Count\n"
    "W-1,Soup,Pie,Stew,2.0\nW-1,Stew,Soup,Pie,1.0\nW-2,Pie,XXX,Pie,1.0\n",
    "ranks.csv": table(
        "ballotID,rank1,rank2,rank3", "{n},{}", [*CHOICES[:3], "Pie,skipped,Soup|Stew"]
    ),
    "dominion.csv": table(
        "Town Election,5.10\n,,,Levy (Vote For=1),Levy (Vote For=1),"
        + ",".join(['"Lunch (Number of positions=1, Number of ranks=3)"'] * 9)
        + "\n,,,Yes,No,"
        + ",".join(f"{name}({place})" for name, place in OVALS)
        + "\nCvrNumber,TabulatorNum,BatchId",
        '="{n}",1,2,1,0,{}',
        MARKS,
    ),
    "clear-ballot.csv": table(
        "RowNumber,BoxPosition,Remade,"
        + ",".join(f'"Choice_6_1:Lunch, late:{n}:Number of Winners 1:{x}:NON"' for x, n in OVALS),
        "{n},{n},0,{}",
        MARKS,
    ),
    "marks.csv": table(",".join(f"{name} ({place})" for name, place in OVALS), "{}", MARKS),
    "long.csv": "Voter,Option,Rank\na,Soup,1\na,Pie,2\nb,Stew,3\na,Stew,3\nb,Soup,1\nb,Pie,2\n"
    "c,Stew,1st\nc,Soup,2nd\nc,Pie,3rd\nd,Pie,1\nd,Soup,\n",
    "scottish.csv": '3,2,\n2,1,2,3,\n1,3,1,2,\n1,2,\n"Candidate 1","Soup","Hot (H)",\n'
    '"Candidate 2","Pie","Hot (H)",\n"Candidate 3","Stew","Hot (H)",\n"Lunch Ward",\n',
    "pref-voting.csv": "Soup,Pie,Stew,#\n1,2,3,2\n2,3,1,1\n,1,,1\n",
    "floor.csv": table("Floor,Soup,Pie,Stew", "1,{}", PLACES),
    "floors.csv": table("Floor,Year,Soup,Pie,Stew,Mood", "1,2,{},1", PLACES),
}
SAMPLES = LINES | TABLES
