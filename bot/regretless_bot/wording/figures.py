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
PREFER = _("prefer {name}")
PREFER_OTHER = _("prefer the other")
