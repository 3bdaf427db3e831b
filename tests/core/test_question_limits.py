"""Every kind of vote refuses bad limits on its next question in the same way."""

import pytest

from regretless import Assignment, Availability, RegretlessError, Vote


@pytest.mark.parametrize("kind", [Vote, Assignment, Availability])
@pytest.mark.parametrize(
    ("exclude", "cause"),
    [(None, "Give exclude"), (3, "Give exclude"), ([["ann"]], "Unknown"), (["cy"], "Unknown")],
)
def test_bad_exclusions_are_refused(kind, exclude, cause):
    with pytest.raises(RegretlessError, match=cause):
        kind(["A", "B"], ["ann", "bo"]).next_question(exclude=exclude)


@pytest.mark.parametrize("kind", [Vote, Assignment])
@pytest.mark.parametrize("skipped", [["x"], "x", {"ann": None}, {"ann": [1]}, {"ann": ["A", "B"]}])
def test_bad_skips_are_refused(kind, skipped):
    with pytest.raises(RegretlessError, match="Give skipped"):
        kind(["A", "B"], ["ann", "bo"]).next_question(skipped=skipped)


@pytest.mark.parametrize("kind", [Vote, Assignment])
def test_skips_may_name_what_has_left(kind):
    skipped = {"gone": [{"A", "B"}], "ann": [{"A", "Gone"}]}
    question = kind(["A", "B"], ["ann", "bo"]).next_question(exclude="bo", skipped=skipped)
    assert question.voter == "ann"
