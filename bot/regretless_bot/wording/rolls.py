"""Who may vote, and with what weight."""

from regretless.sentences import _

BAD_WEIGHT = _("{name} needs a weight above 0 and up to {most}, with at most {decimals} decimals.")
