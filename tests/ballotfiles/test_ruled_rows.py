"""A line drawn across a table is no ballot."""

import pytest

from regretless_bot.ballotfiles.ballots import read_ballots

TABLES = [
    "Ballot,Tea,Mint\n1,yes,no\n2,no,if need be\n3,yes,yes",
    "Name,Mon 10:00,Tue 10:00\nAnn,yes,no\nBo,no,yes\nCy,yes,yes",
    "Regretless ballots,1,\nBallot,Tea,Mint\n1,1,2\n2,2,1\n3,1,2",
]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("line", ["-,-,-", "---,---,---", "—,—,—", "--------"])
@pytest.mark.parametrize("place", [2, 9])
def test_it_is_left_out_and_named(tmp_path, table, line, place):
    rows = table.splitlines()
    rows.insert(place, line)
    (path := tmp_path / "ballots.csv").write_text("\n".join(rows), encoding="utf-8")
    ballots = read_ballots(path)
    assert ballots.counts.sum() == 3 and len(ballots.options) == 2
    assert f"only dashes: row {rows.index(line) + 1}." in " ".join(ballots.notes)
