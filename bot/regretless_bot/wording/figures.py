"""The headings and keys of a result's figures on the web."""

from regretless.sentences import _

SCORES = _("Scores")
RANKING = _("Ranking")
ANSWERS = _("Answers")
VOTES = _("Votes")
TRANSFERRED = _("moved from others")
NEEDED = _("needed")
ROUNDS = _("Round by round")
OUT = _("out")
HEAD_TO_HEAD = _("Head to head")
ELECTED = _("wins")
HOW_POINTS_WORK = _("Options get points for their places on each ballot.")
WHY_A_RANGE = _("Where ballots are unfinished, the least and the most are shown.")
RANGE = _("{low} to {points}")
SHARED_PLACE = _("Shares this place")
WORST_CASE = _("The order goes by the worst case, in which “didn't say” is a no.")
WHO_PREFERS = _("How many prefer each of the two.")
LIKED_ALIKE = _("like both alike")
