"""The first page of the site."""

from regretless.sentences import _

HEADLINE = _("Find what suits the whole group")
TAGLINE = _("Reach a group decision with few questions. Nobody needs an account.")
START = _("Start a vote")

EXAMPLE = _("Nine friends choose dinner")
PIZZA, CURRY, SUSHI = _("Pizza"), _("Curry"), _("Sushi")
A_POLL = _("A poll counts only favourites")
POLL_PICKS = _("Pizza wins, though five of the nine like it least.")
HERE = _("Regretless asks what comes next")
WE_PICK = _("Curry wins: everyone's first or second choice.")
PROMISES = {
    _("A few taps"): _("It asks one question at a time, and stops when it has heard enough."),
    _("A checked result"): _("It tells you whether more answers could change the outcome."),
    _("Secret ballots"): _("Answers are shown with names only if you were told so first."),
}

YOUR_VOTES = _("Your votes")
OLDER = _("More votes: {count}")
NEEDS_YOU = _("Your turn")
ORGANISER = _("You run it")
CLEAR = _("Clear this list…")
CLEAR_COSTS = _(
    "Only this browser keeps the list. The votes stay, but you will need their links to get back."
)
CLEAR_NOW = _("Clear it")
LOST = _("Lost the link to your vote?")
IF_LOST = _(
    "The browser in which you made the vote, or voted, lists it on this page. Look in your mail "
    "too. A voter can ask the organiser for a new link. An organiser's link can't be made again, "
    "but the vote runs to its end without it."
)
