"""What the declaration of a setting is made of."""

from dataclasses import dataclass
from enum import Enum, Flag, auto

from regretless.sentences import Sentence, _
from regretless_bot.wording import funding, openings
from regretless_bot.wording.settings import value_name
from regretless_bot.wording.text import Text, joined

YES = ("on", "yes", "true", "show", "shown", "allow", "allowed")
NO = ("off", "no", "false", "hide", "hidden", "none")


class Scope(Flag):
    VOTE = auto()
    GROUP = auto()
    """As the default for its votes."""
    OPTION = auto()
    """One line for each option of a vote."""


@dataclass(frozen=True)
class Switch:
    """The words for either position. The first of each is the one that is shown."""

    on: tuple[str, ...] = YES
    off: tuple[str, ...] = NO
    hint: Text = openings.ON_OR_OFF


class Type(Enum):
    """Of any value but a switch. Each has one reader, and a hint for what that cannot read."""

    DEADLINE = _("Give a length of time, such as 20m, 1h30 or 2 days.")
    NOMINATIONS = _("Give a time, and any limits, such as “3 days, max 10, 2 each”.")
    ZONE = _("Give a city, such as Berlin, or an offset, such as UTC+2.")
    HOURS = _("Give a start and an end, such as 22:00-08:00.")
    RULE = _(
        "Use borda, plurality, approval, instant-runoff, schulze, stv, veto, 2-approval, "
        "maximin, copeland, or points like 5, 2, 0."
    )
    GOAL = _("Use winner, ranking, or top3 with any number.")
    SEATS = _("Give a number, such as 3.")
    MARGIN = _("Give points, such as 2, or a share under 100%, such as 5%.")
    LEVEL = _("Give a level from 50% to under 100%, such as 95%.")
    MAJORITY = _("Use simple, a share such as 2/3 or 60%, unanimous, or “2/3 of all members”.")
    MONEY = funding.BUDGET_HINT
    TURNOUT = _("Give a number of members, such as 4, or a share, such as 50%.")
    POINTS = _("Give an option and its points, such as “head start: Thai 2”.")
    FACTOR = _("Give an option and a factor, such as “weight: Thai 1.5”.")
    RHYTHM = _("Give days and a time, such as fridays 10:00.")
    ROUNDS = _("Give a number of rounds up to 10, such as 2.")
    LANGUAGE = _("Send /language to see those that I speak.")
    VOTERS = _("Give names, such as “Ann, Bo Lee, @cy”, or chat for those who are in it now.")
    WEIGHTS = _("Give each name with its weight, such as “Ann 2, Bo 1.5”.")
    GUESTS = _("Give names, such as “Grandma, Sam”, or on for a link that anyone can use.")

    @property
    def hint(self) -> Text:
        return self.value


@dataclass(frozen=True)
class Setting:
    name: Sentence
    """Its English is the key. The lexicons have the other languages' spellings."""
    type: Switch | Type
    about: str
    """Its row in docs/opening.md."""
    scope: Scope = Scope.VOTE | Scope.GROUP
    label: Text = ""
    """A switch with a label gets a box to tick, in drafts and on the web."""
    also: str = ""
    """Other English names, with commas between."""
    group_name: Text = ""
    """In /settings, if it is another."""
    is_a_common_word: bool = False
    """So only the reader of its own kind looks for it: `Budget: 40` may be a car hire firm."""
    field: str = ""
    """Of the terms: the one that it is declared on."""

    @property
    def key(self) -> str:
        return self.name.message

    def line(self, value: Text) -> Text:
        return joined(": ", [self.name, value_name(value)])

    def unreadable(self, value: str) -> Text:
        return openings.BAD_SETTING.format(key=self.name, value=value, hint=self.type.hint)
