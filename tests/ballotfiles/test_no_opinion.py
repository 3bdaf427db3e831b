import pytest

from regretless_bot.notebook import ReadingWarning, read_file, tally_file

ROWS = ["1,{0},2"] * 3 + ["2,1,3"] * 2


def written(tmp_path, header="Oak,Yew,Fir", word="No opinion"):
    path = tmp_path / "ballots.csv"
    path.write_text("\n".join([header, *ROWS]).format(word), encoding="utf-8")
    return path


@pytest.mark.parametrize("word", ["No opinion", "Don't know", "ABSTAIN", "keine Meinung"])
@pytest.mark.parametrize("rule", ["schulze", "copeland", "maximin"])
def test_it_counts_for_neither_side(tmp_path, word, rule):
    with pytest.warns(ReadingWarning, match="3 ballots have 'No opinion'"):
        assert tally_file(written(tmp_path, word=word), rule=rule).winners == ("Yew",)


def test_borda_gives_it_the_middle_points_in_a_tally_and_in_a_vote(tmp_path):
    path = written(tmp_path, "Oak, red,Yew,Fir")
    with pytest.warns(ReadingWarning):
        results = tally_file(path), read_file(path).result()
    for result in results:
        assert result.scores == {"Yew": 7, "Oak, red": 6.5, "Fir": 1.5}


@pytest.mark.parametrize("rule", ["instant-runoff", "plurality"])
def test_other_rules_take_it_as_unranked(tmp_path, rule):
    with pytest.warns(ReadingWarning, match="otherwise as unranked"):
        assert tally_file(written(tmp_path), rule=rule).winners == ("Oak",)
