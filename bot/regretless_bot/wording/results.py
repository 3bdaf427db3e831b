"""The result and its details. Only the details may speak of regret."""

from regretless.sentences import _, ngettext
from regretless_bot.wording.text import OnPage

DOUBTED = _("{names} ({doubts})")
NOT_CERTAIN = _("not certain")
MAY_BE_TIED = OnPage(_("may be tied"), _("a draw was still possible"))
NOBODY_CAN = _("but everyone who voted can't do it")
NOBODY_CAN_THESE = _("but everyone who voted can't do {names}")
WITHDRAWN = _("This result no longer stands: the vote was reopened or recounted.")
NOBODY_VOTED = _("No winner: nobody voted.")
TOO_FEW_VOTED = _("No winner: {turnout} voted, and this vote needs {needed}.")

COULD_CHANGE = OnPage(
    _("Not certain: more answers could have changed this."),
    _("More answers could have changed this."),
)
ESTIMATE = _(
    "An estimate from your comparisons: the vote ended before the shortlist was fully ranked."
)
WITHIN_MARGIN = _("Not certain, but within the margin set for this vote.")
LIKELY = OnPage(
    _("Not certain: I estimate a chance of {percent} that this is right for those who voted."),
    _("The chance that this is right for those who voted is estimated at {percent}."),
)
ABSENT_MATTERED = _("That is the choice of those who voted; the others could have changed it.")
ABSENT_UNKNOWN = OnPage(
    _("That is the choice of those who voted; others, whom I can't count, might have changed it."),
    _("That is the choice of those who voted; more voters might have changed it."),
)
MIGHT_HAVE_DRAWN = _("If they had all ranked everything, {names} might have drawn level.")
UNBEATABLE = _("Nothing can beat {name} now.")
MAY_TIE = _("Nothing can beat that now, though {names} might draw level.")
TOP_CERTAIN = _("Nothing else can beat any of them now.")
SEATS_CERTAIN = _("No further answer can change who is elected.")
ORDER_CERTAIN = _("No option can beat one listed above it now.")
ESTIMATED_ORDER = _("Estimated ranking")
SAFER = _(
    "{name} leads although {rival} has more expected points. Some answers are missing, and the"
    " lead goes to the option that could lose by the least, however they turn out."
)
UNASKED = _("No ballot has an opinion on {names}, so that is left out.")
STAY_EMPTY = ngettext(
    "{count} place stays empty, because voters preferred none of the rest.",
    "{count} places stay empty, because voters preferred none of the rest.",
    "count",
)
CANNOT = OnPage(
    ngettext("{count} can't", "{count} can't", "count"),
    ngettext("{count} voter can't do this", "{count} voters can't do this", "count"),
)
ALL_CERTAIN = _("✓ Every place is certain.")
ALL_CERTAIN_BUT_DRAWS = _("✓ Every place is certain, though some may be shared.")
SOME_CERTAIN = _("A place with ✓ is certain, though it may be shared. The rest are estimates.")
NONE_CERTAIN = _("The places are estimates.")
SCORES_ESTIMATED = _("~ marks expected points.")
TIE_ORDER = _("= marks options that the answers don't separate.")
COVERS_SHORTLIST = _("This covers the shortlist only, not every possible combination.")
RULE_USED = _("Rule: {rule}.")
POINTS_USED = _("Points by place: {points}.")
DECIDED_EARLY = _("The organiser asked to decide now.")
CAMP = ngettext("{count} leans {name}", "{count} lean {name}", "count")
REASONS = {
    "certain": _("Closed because the outcome is settled."),
    "threshold": _("Closed because the outcome is within the margin set for this vote."),
    "confidence": _("Closed because the confidence level was reached."),
    "nobody left": _("Closed because nobody who could change it is left to ask."),
    "deadline": _("Closed at the deadline."),
    "admin": _("Closed by the organiser."),
    "option removed": _("Recounted from the same answers after an option was removed."),
}

DETAILS = _("Details: {title}")
POST_CHART = _("Post the chart")
CHART_POSTED = _("The chart is posted in the chat.")
NO_CHART = _("There is no chart of this result.")
DETAILS_POSTED = _("The details are posted in the chat.")
DETAILS_AGAIN = _("I couldn't show that to you alone. Tap again to post it in the chat.")
REGRET_ZERO = _("The minimax regret is 0, so no unasked answer could overturn this.")
REGRET_EXACT = _("The minimax regret is {points}.")
REGRET_BOUND = _("The minimax regret is at most {points}. That is a bound, not the exact figure.")
WORST_CASE = _("Worst case for {name}: {rival} finishes up to {points} ahead.")
SAFE_MARGIN = _("Worst case for {name}: it still finishes {points} or more ahead of {rival}.")
LEVEL_AT_WORST = _("Worst case for {name}: {rival} does no better than draw level.")
HEAD_TO_HEAD = _("{name} head to head")
VERSUS = _("{wins} – {losses} against {rival}")
TIED_COUNT = _("{count} same")
UNKNOWN_COUNT = _("{count} unknown")
LOSES_HEAD_TO_HEAD = _(
    "More members prefer {rivals} to {name} than the reverse. "
    "{name} still comes first under this vote's rule, {rule}."
)
FIRST_BY_OTHERS = _("First place under other rules")
OTHER_RULES = _("Under other rules")
RULE_AGREES = _("{rule}: agrees")
RULE_PICKS = _("{rule}: {names}")
RULE_TIES = _("{rule}: a tie of {names}")
BEST_GUESS = _("(best guess)")
EXPORT_WITH_NAMES = _("The ballots of “{title}”, with names.")
EXPORT_CAPTION = _("The ballots of “{title}”, shuffled and without names.")
DOWNLOAD = _("Download the result ({format})")

# Before reopening
COSTS_FIGURES = _(
    "A voter has gone, so the next result will name only the winner, to keep their ballot secret."
)
MAY_COST_FIGURES = _(
    "If just one or two people vote or change their ballot, the next result will name only the "
    "winner, to keep those ballots secret."
)
GUESTS_COST_FIGURES = _(
    "If a new guest votes, or just one or two people vote or change their ballot, the next result "
    "may name only the winner, to keep those ballots secret."
)
EXPORT_FIRST = _("Export the ballots first if you need them.")
MORE_ROWS = _("…and {count} more")
