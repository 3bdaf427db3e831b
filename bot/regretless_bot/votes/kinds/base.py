"""All that the rest of the bot may ask of a kind of decision."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Protocol

from regretless import Availability, Budget, Turns, Vote
from regretless.sentences import Sentence
from regretless_bot.limits import Refusal
from regretless_bot.votes.analysis import Analysis, Ask
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds.subjects import Subject
from regretless_bot.votes.layout import MOST_ON_A_CARD
from regretless_bot.votes.member_events import Action, Press, Rank
from regretless_bot.votes.members import LogEntry, Remembered, Screen
from regretless_bot.votes.model import Outcome, VoteState
from regretless_bot.votes.reports import Document, Report
from regretless_bot.votes.spec import Option, Spec, Terms
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import card, drafts, group, members, refusals, results, rolls
from regretless_bot.wording.text import Text


class Tally(Protocol):
    """All that the life cycle asks of an engine."""

    def stop_reason(self, *, absent: int = 0) -> str | None:
        """A `Reason`, if it may stop whatever absent voters of this weight might say."""


class TickList(NamedTuple):
    question: Text
    remark: Text
    options: Sequence[int]
    ticked: Collection[int]
    takes_one: bool


@dataclass(frozen=True)
class Kind(ABC):
    """It holds nothing of one vote: what is worth keeping goes in the vote's `Analysis`."""

    subject: Subject

    # Opening

    rules: ClassVar[tuple[str, ...]] = ()
    command: ClassVar = "vote"
    """Its row among the kinds on offer, which may read the options that are added."""
    takes_weights: ClassVar = True
    """Whether one member can have more votes than another."""
    not_offered: ClassVar[tuple[str, ...]] = ()
    needs_a_count: ClassVar = False
    """Its rule goes with a number of places: a draft asks for one, and then names only that."""
    has_options: ClassVar = True
    """If not, nothing can be settled or changed until `end_joining` has drawn them up."""

    has_prices: ClassVar = False
    """Each option needs one. So its rules cannot be a default, or be put on another vote."""

    names_people: ClassVar = False
    """Its result does, even if the ballots are secret. So its votes keep their members' names."""

    most_members: ClassVar[int | None] = None
    """If it takes fewer than other votes."""

    is_about_its_text: ClassVar = False
    """Its description is shown whole, and its options are fixed and need no listing."""

    own_settings: ClassVar[Mapping[str, Text]] = {}
    """Those that no other kind takes, and what to say if one is given them."""

    def offers(self, setting: str) -> bool:
        """In a draft. It is a setting's key, or a rule."""
        return setting not in (*self.not_offered, *self.subject.not_offered)

    @abstractmethod
    def agreed(self, terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
        """Refuses a `chosen` setting that does not fit, and leaves such a default aside."""

    def start(self, vote: VoteState, analysis: Analysis) -> None:
        """Refuses a vote that could not be counted."""
        self.tally(vote, analysis)

    def check_weights(self, terms: Terms, are_whole: bool) -> None:
        """Refuses those that members were given, if it cannot count by them."""
        if not (self.takes_weights and self.offers("votes")):
            raise Refusal(rolls.WEIGHTS_MEAN_NOTHING)

    def end_joining(self, transition: Transition) -> None:
        return

    # Its ballot

    ballot: ClassVar[Literal["ranking", "marks", "ticks"]]
    """The key to its reader and its screens. Kinds may share one."""
    takes_an_order: ClassVar = False
    """All at once, from a list that members arrange."""
    sign_columns: ClassVar = 0
    """Before the name on an option's button."""
    shows_answers: ClassVar = False
    """On the buttons of its questions, so that even the first is secret."""

    def takes_ballots(self, vote: VoteState) -> bool:
        """Typed ones, or changes to a whole one."""
        return self.has_options and not vote.is_nominating

    @abstractmethod
    def next_screen(self, transition: Transition, person: int) -> Screen | None:
        """None ends their visit."""

    @abstractmethod
    def call_back(self, transition: Transition, ask: Ask) -> Screen: ...

    @abstractmethod
    def is_unanswered(self, screen: Screen, ballot: Ballot) -> bool: ...

    def tick_list(self, vote: VoteState, ballot: Ballot) -> TickList | None:
        """If its screens of marks are shown as one."""
        return None

    def wants_every_answer(self, terms: Terms) -> bool:
        """Whether a question is worth waiting for, even if the winner is settled without it."""
        return True

    @abstractmethod
    def page(self, vote: VoteState, action: Action, number: int = 0) -> Screen:
        """What `BALLOT`, `LEAST` or `CANT` opens."""

    @abstractmethod
    def press(self, transition: Transition, event: Press, screen: Screen) -> Reply | None:
        """None for a button that this screen does not have."""

    @abstractmethod
    def typed(self, transition: Transition, event: Rank) -> Reply: ...

    @abstractmethod
    def undone(self, transition: Transition, person: int, entry: LogEntry) -> Reply: ...

    def can_say_more(self, ballot: Ballot) -> bool:
        """Once their visit is over, if they ask to."""
        return False

    def no_opinion(self, vote: VoteState) -> Text:
        """What it does to stand aside on an option. Empty where that has no meaning."""
        return ""

    def can_finish(self, ballot: Ballot) -> bool:
        """Whether they may end a question by putting all that is left last."""
        return False

    # On the card

    ending: ClassVar[Action | None] = None
    """A button that speaks for all the options that they have not tapped."""
    ending_label: ClassVar[Text] = ""
    one_more: ClassVar[Text] = card.ONE_MORE
    enough: ClassVar[Text] = card.ENOUGH
    other_way: ClassVar[Text] = card.OTHER_WAY
    tap_sign: ClassVar = ""
    """Starts each option's button, where a first tap does not mean a favourite."""

    def how_to_tap(self, vote: VoteState) -> Text:
        """Empty if it takes no taps on the card."""
        return ""

    def is_on_card(self, vote: VoteState) -> bool:
        if len(vote.live) > MOST_ON_A_CARD or vote.terms.shuffle or vote.terms.pairs:
            return False
        return vote.is_open and self.takes_ballots(vote) and bool(self.how_to_tap(vote))

    def tapped(self, transition: Transition, person: int, option: int) -> Text:
        """Records a tap on an option, and says what was noted."""
        raise Refusal(refusals.OLD_BUTTON)

    def ended(self, transition: Transition, person: int) -> Text:
        """Likewise for its `ending`."""
        raise Refusal(refusals.OLD_BUTTON)

    # What it remembers

    def offer(self, vote: VoteState, ballot: Ballot, past: Sequence[Remembered]) -> LogEntry | None:
        """The entry that "Same as last time" would add."""
        return None

    def offered(self, vote: VoteState, ballot: Ballot, offer: LogEntry) -> Text:
        """All that confirming it would say."""
        return ""

    logs_confirming: ClassVar = False
    """An offer that was confirmed can be told from other answers."""

    def satisfied(self, vote: VoteState, analysis: Analysis) -> dict[str, bool]:
        """Which voters of a closed vote have had their turn."""
        return {}

    def turns_after(self, vote: VoteState, turns: Turns) -> Turns:
        return turns.after(self.satisfied(vote, Analysis()))

    # Its engine

    asks_about_ties: ClassVar = False
    most_nudges: ClassVar = 2
    """The second comes halfway from the first to the deadline."""

    @abstractmethod
    def tally(self, vote: VoteState, analysis: Analysis) -> Tally:
        """With every ballot that counts. It says when the vote may stop."""

    def ranker(self, vote: VoteState, analysis: Analysis) -> Vote | Availability | None:
        """Its engine, if that orders the options. Leaders, charts and tie-breaks need one."""
        tally = self.tally(vote, analysis)
        return tally if isinstance(tally, Vote | Availability) else None

    @abstractmethod
    def question(
        self, vote: VoteState, analysis: Analysis, among: Collection[int], only: int | None
    ) -> Ask | None:
        """The most useful one, if those `among` whom it looks could change the outcome."""

    @abstractmethod
    def absent_matter(self, vote: VoteState, analysis: Analysis, absent: int) -> bool:
        """Whether so many more ballots could change what is chosen, if only by forcing a tie."""

    # Its result

    @abstractmethod
    def outcome(self, vote: VoteState, analysis: Analysis, start: Outcome, absent: int) -> Outcome:
        """`start` has the turnout, and what is withheld. The `absent` count by their weight.

        It needs `standings`, one for each option. A result that is no ranking goes in `own`.
        """

    def report(self, vote: VoteState) -> Report | None:
        """Of a result of its `own`. It may hold figures only while the outcome `has_figures`.

        The vote may come without its members.
        """
        return None

    reports_low_turnout: ClassVar = False
    """Too few ballots are a result too, of which `report` is asked, with nothing in `own`."""

    def details(self, vote: VoteState, analysis: Analysis) -> Report | None:
        """Likewise. It is not asked for while the ballots are withheld."""
        return None

    def why_withheld(self, outcome: Outcome) -> Text:
        if not outcome.hides_ballots:
            return ""
        if outcome.has_rare_weight:
            return rolls.WEIGHT_STANDS_OUT
        return refusals.TOO_FEW_FOR_FIGURES if outcome.is_small else refusals.FIGURES_WITHHELD

    def word_to(self, vote: VoteState, person: int) -> Text:
        """What a result means for this member alone. It is sent to them, and nobody else."""
        return ""

    def word_to_guest(self, vote: VoteState, name: str) -> Text:
        """Likewise, for the personal link of somebody who took no part."""
        return ""

    shows_ballots: ClassVar = True
    """If not, its result, details and export hold only what was chosen, so none is withheld."""

    def forgotten(self, outcome: Outcome, who: int | str, alias: int | None) -> Outcome:
        """A result of its `own`, without a person, or the name of a guest who never came."""
        return outcome

    def places_left(self, vote: VoteState) -> Sequence[str]:
        """The options that a latecomer can still take, from its result."""
        return ()

    def take_place(self, transition: Transition, person: int, option: str) -> Text:
        """Gives a member one of them, and says what they have."""
        raise Refusal(refusals.OLD_BUTTON)

    def rule_of_a_runoff(self, terms: Terms, places: int) -> str | tuple[float, ...]:
        return Terms.rule

    has_minutes: ClassVar = False

    def minutes(self, vote: VoteState, analysis: Analysis) -> Text:
        """A record of any result, exported even if the ballots are not."""
        return ""

    export_formats: ClassVar[tuple[str, ...]] = ("csv",)
    export_caption: ClassVar[Sentence | None] = None
    """If what it exports is no ballots."""

    @abstractmethod
    def exported(
        self, vote: VoteState, analysis: Analysis
    ) -> Vote | Budget | list[list[str]] | tuple[Document, ...]:
        """Rankings, for the election formats; other ballots as rows, under headings; or files."""

    # Its words

    invitation: ClassVar[Text]
    lists_names: ClassVar[Literal["by voter", "by option", "in a table"]] = "by voter"
    """How its open ballots are shown."""
    secrecy: ClassVar[Text] = group.ANSWERS_ARE_SECRET
    """Follows its invitation, unless the ballots are open."""
    outlook: ClassVar[Text] = ""
    """On the card, in place of whether it is settled so far."""
    needs_turnout: ClassVar[Sentence | None] = group.NEEDS_TURNOUT
    calls: ClassVar[Mapping[str, tuple[Sentence, Text]]] = {}
    """By occasion, the heading and the plea, where the usual ones would be untrue."""
    how_to_add: ClassVar[Text] = ""
    """If an option needs more than a name."""
    is_that_meant: ClassVar = members.IS_THAT_A_RANKING
    more_label: ClassVar = members.MORE
    picks_on_card: ClassVar = group.GOAL_TOP
    picks_in_draft: ClassVar = drafts.PICKS
    picks_are_certain: ClassVar = results.TOP_CERTAIN

    def goal_on_card(self, vote: VoteState | Spec) -> Text:
        """In place of how many will win. A draft shows it too."""
        return ""

    def remark_on(self, option: Option) -> Text:
        """After its name, wherever options are listed."""
        return ""

    def rule_on_card(self, terms: Terms) -> Text:
        return ""

    def rule_in_details(self, vote: VoteState, outcome: Outcome) -> Text:
        return ""

    def support(self, outcome: Outcome) -> Text:
        """The figures that stand under a result's headline."""
        return ""

    @abstractmethod
    def describe(self, vote: VoteState, ballot: Ballot) -> Text: ...

    def in_brief(self, vote: VoteState, ballot: Ballot) -> Text:
        """One line beside its author's name, where open ballots are listed by voter."""
        return ""

    @abstractmethod
    def when_done(self, ballot: Ballot) -> Text:
        """To a member whose visit is over, and whose ballot counts."""

    @abstractmethod
    def how_to_type(self, vote: VoteState) -> Text: ...

    @abstractmethod
    def reading(self, typed: Rank) -> Text:
        """One way to take a typed ballot, short enough for a button."""
