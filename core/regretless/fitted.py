"""The constants that come from trials and not from theory. No guarantee rests on any of them.

`python -m tests.bench.fit` searches for better values, one section at a time.
"""

# Questions
GROUP_SPREAD = 0.6
"""How far apart the group's likings lie, before any answer, where one voter's own spread is 1."""
DECISIVENESS = 3.0
"""How sure a gap in liking makes a preference. 1.7 would match the model; more saves questions."""
WIDENING = 1.55
"""Draws are spread out, so that an outsider gets some attention before it becomes a threat."""
HARDNESS_POWER = 4.5
"""How much more a claim weighs for having a slim margin."""
SHIELD_IF_AHEAD = 0.85
SHIELD_IF_BEHIND = 0.45
"""The worth of comparing a claim's two options directly, by whether the answer supports it."""
WASTE_UNDER_LEADER = 1.1
WASTE_OVER_RIVAL = 0.35
"""The worth lost by placing a third option against only one of the two."""
PAIR_DISCOUNT = 0.7
"""A pair often gains most right now, yet leaves work that a longer list would have done."""
LIKELY_DISCOUNT = 1.0
"""A likely preference is worth less: it will probably follow from some other answer."""

# Confidence
SHARED_DOUBT = 0.65
"""How far the model may be off about an option, in all that voters have left unsaid."""

# Visits
TAPS_FOR_A_PROOF = 15.5
STAKE_POWER = 0.8
"""A proof is worth so many taps, times the number of voters to this power."""
CALLBACK_DISCOUNT = 0.88
"""The share of that which falls away for a voter who is sure to answer a call."""
SLACK_OF_A_BALLOT = 0.03
"""The room that each voter who is still to come is expected to use up."""
ROOM_DOUBT = 0.15
"""How unsure that is, for one such voter."""
RUNOFF_STAKE = 2.9
"""A runoff forks in more ways than its draws show, so an exhausted paper weighs more."""
NEWCOMER_DOUBT = 0.25
"""How far those who are still to come may differ from what the answers suggest."""

# Availability
SLOT_SLACK = 0.45
"""An option is shown while it trails by this share of the no's that the leader can still expect.

Less asks fewer cells and more calls back fewer people.
"""
USUAL_SHARE_OF_NO = 0.3
"""Of all marks, before any is known."""

# Sharing out
RISK_OF_A_SHARE = 0.4
"""A visit ends once its chance to cost the proof is below this, divided by the number of voters."""
PRICE_DOUBT = 0.085
"""As a share of the ballot: how unsure it is, within one draw, which option a voter would get."""
CROWDING = 1.3
"""Newcomers are drawn more alike than the answers suggest, since a crush needs long ballots."""
CREDIT_FOR_A_PLACE = 0.5
"""A round multiplies a credit by the voter's place over the usual one, to this power."""
CREDIT_KEPT = 0.9
"""The power to which an earlier credit fades, so that the last round counts most."""

# Repeated votes
OFFERED_PLACES = 6
"""A longer offer settles more, but is less often true and takes longer to check."""
LEAST_WEIGHT = 0.1
"""Of a voter who has used up their turns, so that every ballot counts for something."""
