"""The terms of a vote, by job. A setting is declared here, on the field that holds it.

Its reader, its line in /settings, its box in drafts and on the web and its row in the docs follow.
"""

from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from regretless.sentences import _, pgettext
from regretless_bot.votes.majorities import Majority
from regretless_bot.votes.repeats import Repeat
from regretless_bot.votes.roll import Circle, Entry, Guest
from regretless_bot.votes.setting_types import NO, YES, Scope, Setting, Switch, Type

T = TypeVar("T")


def _declared(default: T, *setting: Any, **more: Any) -> T:
    """After the default come the arguments of a `Setting`."""
    return field(default=default, metadata={"setting": Setting(*setting, **more)})


@dataclass(frozen=True)
class Timing:
    """When things happen."""

    duration: float = _declared(
        24 * 3600,
        pgettext("setting", "closes"),
        Type.DEADLINE,
        "A [deadline](#deadlines). For a group, only a length",
        also="close, closes in, closes at, closing, deadline, duration, ends, until",
        group_name=pgettext("setting", "duration"),
    )
    """From the end of the nominations."""
    closes_at: str | None = None
    """The deadline as typed, if it was a time of day. A copy of the vote reads it again."""
    nominations: float = _declared(
        0,
        pgettext("setting", "nominations"),
        Type.NOMINATIONS,
        "A time in which [members put options forward](kinds.md#nominations)",
        Scope.VOTE,
        also="nomination, nominate",
    )
    most_nominations: int = 0
    nominations_each: int = 0
    """Either is 0 for no limit."""
    time_zone: str = _declared(
        "UTC",
        pgettext("setting", "time zone"),
        Type.ZONE,
        "`Europe/Berlin`, `New York`, `CET`, `UTC+2`",
        also="timezone, tz",
    )
    is_zone_chosen: bool = False
    """Tells a group that wants UTC from one that has not said."""
    quiet_hours: tuple[int, int] | None = _declared(
        None,
        pgettext("setting", "quiet hours"),
        Type.HOURS,
        "No pings then: `22:00-08:00`",
        also="quiet",
    )
    """Start and end, in minutes after midnight."""


@dataclass(frozen=True)
class Counting:
    """What wins, and when that is settled."""

    rule: str | tuple[float, ...] = _declared(
        "borda",
        pgettext("setting", "rule"),
        Type.RULE,
        "`borda`, `plurality`, `veto`, `2-approval`, `maximin`, `copeland`, points (`5, 2, 1`), "
        "or [`approval`, `instant-runoff`, `schulze`, `proportional`, `stv`](kinds.md)",
        also="rules",
    )
    goal: str = _declared(
        "winner",
        pgettext("setting", "goal"),
        Type.GOAL,
        "`winner`, `top3` (any number), `ranking`",
        Scope.VOTE,
    )
    threshold: float = _declared(
        0,
        pgettext("setting", "threshold"),
        Type.MARGIN,
        "Stop early, when the leader is at most this far behind: points (`2`) or a share of "
        "the widest possible gap (`5%`). It is no required majority",
        Scope.VOTE,
    )
    threshold_is_share: bool = False
    confidence: float | None = _declared(
        None,
        pgettext("setting", "confidence"),
        Type.LEVEL,
        "Also stop once the answer is estimated to be this likely: `95%`",
    )
    majority: Majority = _declared(  # noqa: RUF009
        Majority(),
        pgettext("setting", "majority"),
        Type.MAJORITY,
        "What a [motion](motions.md) needs: `simple`, `2/3`, `60%`, `unanimous`, `absolute`, "
        "`2/3 of all members`",
        Scope.VOTE,
        also="required majority, supermajority",
    )
    budget: float = _declared(
        0,
        pgettext("setting", "budget"),
        Type.MONEY,
        "The money that [`/fund`](budgets.md) spends: `1000`, `€2.5k`",
        Scope.VOTE,
        is_a_common_word=True,
    )
    currency: str = ""
    minimum_turnout: int = _declared(
        1,
        pgettext("setting", "turnout"),
        Type.TURNOUT,
        "With fewer members there is no winner: a number (`4`) or a share of the chat (`50%`)",
        also="minimum turnout, min turnout, quorum",
        group_name=pgettext("setting", "minimum turnout"),
    )
    turnout_share: float = 0
    """Of the chat, if its size is known."""
    early: bool = _declared(
        False,
        pgettext("setting", "early"),
        Switch(),
        "`on` closes once it is settled among those who have voted, whoever is absent",
        label=_("Don't wait for the absent"),
        also="close early, closes early",
    )
    additive: bool = _declared(
        False,
        pgettext("setting", "assume"),
        Switch(("additive", "additive tastes"), ("nothing", *NO), _("Use additive or nothing.")),
        "`additive`, with an attached [table of options](catalogues.md)",
        Scope.VOTE,
    )

    @property
    def places(self) -> int:
        """How many options are to be chosen."""
        count = self.goal.removeprefix("top")
        return int(count) if count.isdigit() else 1


@dataclass(frozen=True)
class Asking:
    """What members are shown, and how they are asked."""

    names: bool = _declared(
        False,
        pgettext("setting", "names"),
        Switch((*YES, "public"), (*NO, "secret", "anonymous")),
        "`on` shows [who said what](privacy.md#open-ballots)",
        label=_("Show who said what"),
        also="show names, open ballot, open ballots",
    )
    shuffle: bool = _declared(
        False,
        pgettext("setting", "shuffle"),
        Switch(),
        "`on` gives each member the options in an order of their own",
        label=_("Shuffle the options"),
        also="shuffled, random order",
    )
    standings: bool = _declared(
        False,
        pgettext("setting", "standings"),
        Switch(),
        "`on` shows the three leaders while the vote is open",
        label=_("Show who is leading"),
    )
    pairs: bool = _declared(
        False,
        pgettext("setting", "questions"),
        Switch(
            ("pairs", "pair", "pairwise"),
            ("lists", "list", "default"),
            _("Use pairs or lists."),
        ),
        "`lists` (up to 15 options) or `pairs`",
    )
    one_at_a_time: bool = _declared(
        False,
        pgettext("setting", "pings"),
        Switch(
            ("one at a time", "one", "strict"),
            ("auto", "default"),
            _("Use “one at a time” or auto."),
        ),
        "`auto`, or `one at a time` even near the deadline",
    )
    language: str = _declared(
        "",
        pgettext("setting", "language"),
        Type.LANGUAGE,
        "`Deutsch`, `es`: the [language](languages.md) of the group's messages",
    )
    """Of names that the bot makes up, such as those of slots."""
    has_own_language: bool = False
    """Messages to the room are in `language` too, whatever the room's."""

    def language_in(self, room_language: str | None) -> str | None:
        return self.language if self.has_own_language else room_language


@dataclass(frozen=True)
class Access:
    """Who may do what."""

    proposals: bool = _declared(
        False,
        pgettext("setting", "proposals"),
        Switch(),
        "`on` lets any member `/add` an option",
        label=_("Anyone can add options"),
    )
    anyone_opens: bool = _declared(
        False,
        pgettext("setting", "openers"),
        Switch(("everyone", "anyone", "all", "members"), ("admins",), _("Use admins or everyone.")),
        "`everyone` lets any member open a vote and run their own",
        Scope.GROUP,
        also="who may open, who may open votes, who can open",
    )
    guests: tuple[Guest, ...] = _declared(
        (),
        pgettext("setting", "guests"),
        Type.GUESTS,
        "Names or addresses, for a personal [link](web.md) each, or `on` for one link for anyone",
        Scope.VOTE,
        also="guest",
    )
    open_link: bool = False
    """Whom to make links for. Once the vote is open, only the links know."""
    voters: tuple[Entry, ...] = _declared(
        (),
        pgettext("setting", "voters"),
        Type.VOTERS,
        "[Who can vote](rolls.md): names, `chat` for those in it now, or a series' `regulars`",
        Scope.VOTE,
        also="voter, who can vote, who may vote, electorate",
    )
    circle: Circle = Circle.EVERYONE
    votes: tuple[Entry, ...] = _declared(
        (),
        pgettext("setting", "votes"),
        Type.WEIGHTS,
        "`Ann 2` gives a member or a named guest a [weight](rolls.md#weights)",
        Scope.VOTE,
    )


@dataclass(frozen=True)
class Repeating:
    """What carries over from round to round."""

    repeat: Repeat | None = _declared(  # noqa: RUF009
        None,
        pgettext("setting", "repeat"),
        Type.RHYTHM,
        "When it [comes round again](repeating.md): `fridays 10:00`",
        Scope.VOTE,
        also="repeats, repeating, recurring",
    )
    rest_winners: int = _declared(
        0,
        pgettext("setting", "rest winners"),
        Type.ROUNDS,
        "For how many [rounds](repeating.md) a winner is left off the list",
        Scope.VOTE,
        also="rest winner, rest recent winners",
    )
    take_turns: bool = _declared(
        False,
        pgettext("setting", "take turns"),
        Switch(),
        "`on` gives more say to those who lost [earlier rounds](repeating.md)",
        also="taking turns",
    )


JOBS = (Timing, Counting, Asking, Access, Repeating)
_WITHOUT_A_FIELD = (
    Setting(
        pgettext("setting", "seats"),
        Type.SEATS,
        "`3` picks three [in fair shares](kinds.md#pick-several)",
        Scope.VOTE,
        also="seat",
    ),
    Setting(
        pgettext("setting", "head start"),
        Type.POINTS,
        "`Thai 2` adds 2 points to Thai's total. Rules with points only",
        Scope.OPTION,
        also="headstart",
    ),
    Setting(
        pgettext("setting", "weight"),
        Type.FACTOR,
        "`Thai 1.5` multiplies Thai's points. Likewise",
        Scope.OPTION,
    ),
)


_ON_FIELDS = [
    replace(each.metadata["setting"], field=each.name)
    for job in JOBS
    for each in fields(job)
    if each.metadata
]
SETTINGS: dict[str, Setting] = {each.key: each for each in (*_ON_FIELDS, *_WITHOUT_A_FIELD)}
BOXES = [setting for setting in SETTINGS.values() if setting.label]
