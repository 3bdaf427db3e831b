"""How each kind of decision is opened.

Its command, its menu line, its steps in a draft, its web form and its playground example follow.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial

from regretless.funding.result import EQUAL_SHARES, GREEDY
from regretless_bot.reading.ballots.rankings import Ranking
from regretless_bot.reading.ballots.verdicts import read_verdict
from regretless_bot.reading.more_projects import read_more_projects
from regretless_bot.reading.opening import budgets
from regretless_bot.reading.opening.budget_offers import read_or_offer_fund
from regretless_bot.reading.opening.fields import FieldsReader, listed_of
from regretless_bot.reading.opening.meetings import read_when, when_of
from regretless_bot.reading.opening.messages import build_of, read_build, read_vote
from regretless_bot.reading.opening.motions import motion_of, read_motion
from regretless_bot.reading.opening.proposals import Answers, Attachment, Proposal
from regretless_bot.reading.opening.shares import assign_of, read_assign, read_more_shares
from regretless_bot.votes import kinds
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.wording import drafts, funding, group, marks, motions, openings, shares, web
from regretless_bot.wording.text import Text


class Step(StrEnum):
    KIND = "kind"
    QUESTION = "question"
    OPTIONS = "options"
    DAYS = "days"
    HOURS = "hours"
    NOMINATIONS = "nominations"
    ASKED = "asked"
    COUNT = "count"
    SHARING = "sharing"
    DEADLINE = "deadline"
    REPEAT = "repeat"
    VOTERS = "voters"
    REVIEW = "review"
    SETTINGS = "settings"
    POSTING = "posting"
    SCHEDULED = "scheduled"


@dataclass(frozen=True)
class Asked:
    """A setting that a kind asks for: as a step of its draft, and as a field of its form."""

    key: str
    label: Text
    """Of its field, and of the button that leads back to it."""
    question: Text
    choices: Mapping[str, Text] = field(default_factory=dict)
    """Values as they would be typed, and their labels. The first is the usual one."""
    hint: Text = ""
    """How to type another value."""
    is_needed: bool = False
    """It has no default, so a message without it is asked too."""


@dataclass(frozen=True)
class PerOption:
    """A number that the form asks for in each row of options."""

    label: Text
    pattern: str
    """Makes the option's line for `read_fields`, out of its {name} and this {amount}."""
    usual: str = ""
    """What an empty field means. Without this, it must be filled in."""


@dataclass(frozen=True, kw_only=True)
class KindOnOffer:
    command: str
    other_names: str = ""
    """Of the command, in other languages, with spaces between."""
    menu_line: Text
    label: Text
    about: Text
    """What it is good for, in a few words."""
    example: Text
    read: Callable[[str, Terms, float, Attachment | None, Answers], Proposal]
    read_fields: FieldsReader
    read_added: Callable[[str, VoteState], tuple[Option, ...]] | None = None
    """For /add and nominations, if its options are more than names."""
    read_ballot: Callable[[str, Sequence[str], Mapping[str, str]], Ranking] | None = None
    """If a typed ballot is not like those of other kinds."""

    ask_title: Text = drafts.ASK_TITLE
    ask_options: Text = drafts.ASK_OPTIONS
    asks: tuple[Asked, ...] = ()
    steps: tuple[Step, ...] = (Step.DEADLINE,)
    """Between what it `asks` and the review."""
    first_step: Step = Step.QUESTION
    options_step: Step = Step.OPTIONS
    takes_nominations: bool = False
    takes_pictures: bool = False
    takes_a_table: bool = True

    title_label: Text = web.QUESTION
    title_hint: Text = ""
    options_label: Text = web.OPTIONS
    """On its form. Empty if its options are fixed."""
    options_hint: Text = web.OPTIONS_HINT
    has_parts: bool = False
    """Each row of its form is a part with its choices, not an option with a note."""
    per_option: PerOption | None = None
    takes_a_rule: bool = False
    starts_with_names: bool = False

    def offers(self, setting: str) -> bool:
        """On its form, before there is a vote to ask."""
        return not any(setting in each.not_offered for each in self._own_kinds)

    @property
    def closes_sooner(self) -> Text:
        """When it does, if it is known who may vote."""
        return next((each.outlook for each in self._own_kinds), "") or group.MAY_CLOSE_SOONER

    @property
    def _own_kinds(self) -> list[type[kinds.Kind]]:
        return [each for each in kinds.KINDS if each.command == self.command != kinds.Kind.command]


_ONE = KindOnOffer(
    command="vote",
    other_names="abstimmen abstimmung votar votacion votacao голосовать голосование golosovanie",
    menu_line=group.START_VOTE,
    label=drafts.PICK_ONE,
    about=web.FOR_ONE,
    example=openings.VOTE_EXAMPLE,
    read=partial(read_or_offer_fund, read_vote),
    read_fields=listed_of,
    takes_nominations=True,
    takes_pictures=True,
    title_hint=web.QUESTION_HINT,
    takes_a_rule=True,
)
KINDS = {
    "vote": _ONE,
    "several": replace(
        _ONE,
        label=drafts.PICK_SEVERAL,
        about=web.FOR_SEVERAL,
        takes_a_rule=False,
        steps=(Step.COUNT, Step.SHARING, Step.DEADLINE),
    ),
    "when": KindOnOffer(
        command="when",
        other_names="wann termin cuando quando когда kogda",
        menu_line=group.START_WHEN,
        label=drafts.FIND_A_TIME,
        about=web.FOR_TIMES,
        example=marks.EXAMPLE,
        read=read_when,
        read_fields=when_of,
        steps=(),
        first_step=Step.DAYS,
        options_step=Step.DAYS,
        takes_nominations=True,
        takes_a_table=False,
        options_label=web.TYPED_TIMES,
        options_hint=web.TYPED_TIMES_HINT,
        starts_with_names=True,
    ),
    "motion": KindOnOffer(
        command="motion",
        other_names="antrag moción moção резолюция",
        menu_line=motions.MENU_LINE,
        label=motions.LABEL,
        about=motions.ABOUT,
        example=motions.EXAMPLE,
        read=read_motion,
        read_fields=motion_of,
        read_ballot=read_verdict,
        ask_title=motions.ASK_TEXT,
        asks=(
            Asked(
                "majority",
                motions.MAJORITY,
                motions.ASK_MAJORITY,
                motions.MAJORITIES,
                motions.MAJORITY_HINT,
            ),
            Asked(
                "turnout", motions.QUORUM, motions.ASK_QUORUM, motions.QUORUMS, motions.QUORUM_HINT
            ),
        ),
        options_step=Step.QUESTION,
        takes_a_table=False,
        title_label=motions.MOTION,
        options_label="",
    ),
    "fund": KindOnOffer(
        command="fund",
        other_names="budget finanzieren financiar presupuesto orçamento бюджет",
        menu_line=funding.MENU_LINE,
        label=funding.LABEL,
        about=funding.ABOUT,
        example=funding.EXAMPLE,
        read=budgets.read_fund,
        read_fields=budgets.fund_of,
        read_added=read_more_projects,
        ask_title=funding.ASK_TITLE,
        ask_options=funding.ASK_PROJECTS,
        asks=(
            Asked(
                "budget",
                funding.BUDGET,
                funding.ASK_BUDGET,
                hint=funding.BUDGET_HINT,
                is_needed=True,
            ),
            Asked(
                "rule",
                funding.RULE,
                funding.ASK_RULE,
                {EQUAL_SHARES: funding.FAIRLY, GREEDY: funding.BY_POPULARITY},
            ),
        ),
        takes_nominations=True,
        title_hint=funding.TITLE,
        options_label=funding.PROJECTS,
        options_hint=funding.PROJECTS_HINT,
        per_option=PerOption(funding.PRICE, "{name} = {amount}"),
    ),
    "build": KindOnOffer(
        command="build",
        other_names="zusammenstellen combinar montar собрать",
        menu_line=group.START_BUILD,
        label=drafts.WITH_PARTS,
        about=web.FOR_PARTS,
        example=openings.BUILD_EXAMPLE,
        read=partial(read_or_offer_fund, read_build),
        read_fields=build_of,
        ask_title=drafts.ASK_BUILD_TITLE,
        ask_options=drafts.ASK_PARTS,
        options_label=web.PARTS,
        options_hint=web.PARTS_HINT,
        has_parts=True,
    ),
    "assign": KindOnOffer(
        command="assign",
        other_names="verteilen repartir distribuir распределить raspredelit",
        menu_line=shares.MENU_LINE,
        label=shares.LABEL,
        about=shares.ABOUT,
        example=shares.EXAMPLE,
        read=read_assign,
        read_fields=assign_of,
        read_added=read_more_shares,
        ask_title=shares.ASK_TITLE,
        ask_options=shares.ASK_OPTIONS,
        options_hint=shares.OPTIONS_HINT,
        per_option=PerOption(shares.HOW_MANY, "{name} ×{amount}", "1"),
    ),
}
OPENERS = {kind.command: KINDS[kind.command] for kind in KINDS.values()}
"""By command."""
