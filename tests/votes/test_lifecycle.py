"""Any sequence of events, in any order, keeps the life cycle's promises."""

import copy
from dataclasses import replace
from itertools import permutations
from statistics import mean

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from pydantic import TypeAdapter

from regretless_bot.conversation.views.announcement import announcement
from regretless_bot.conversation.views.screens import screen
from regretless_bot.limits import Refusal
from regretless_bot.platforms.telegram.markup import SPACE
from regretless_bot.votes import events, lifecycle, member_events, pings
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.course import Stage
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms

NAMES = ["A", "B", "C", "D", "E"]
USERS = st.integers(1, 3)
STORED = TypeAdapter(VoteState)


def worst_leads(vote, winner):
    """How far each rival can lead `winner` under Borda, over every completion of every ballot."""
    size, first = len(vote.live), vote.names.index(winner)
    leads = [0] * size
    for user in Analysis().voters(vote):
        order = Ballot.of(vote, user).order
        judged, completions = order.judged, []
        for ranking in permutations(judged):
            places = {option: place - (len(judged) - 1) / 2 for place, option in enumerate(ranking)}
            if all(places[a] < places[b] for a, b in permutations(judged, 2) if order.above[a, b]):
                ties = {a: [places[b] for b in judged if order.tied[a, b]] for a in judged}
                if all(max(tie) - min(tie) < len(tie) for tie in ties.values()):
                    # Places count from the middle, where an option without an opinion stands.
                    completions.append([mean(ties.get(a, [0])) for a in range(size)])
        for rival in range(size):
            leads[rival] += max(places[first] - places[rival] for places in completions)
    return leads[:first] + leads[first + 1 :]


def check_outcome(vote, now):
    outcome = vote.outcome
    left_out = [replace(o, removed=o.removed or o.name in outcome.unasked) for o in vote.options]
    leads = worst_leads(replace(vote, options=tuple(left_out)), outcome.winners[0])
    assert outcome.max_regret == max(0, *leads)
    absent = vote.absent(outcome.turnout)
    with_absent = max(leads) + absent * len(leads)
    assert outcome.absent_mattered == (absent > 0 and with_absent >= 0)
    if vote.waits and now < vote.deadline and outcome.reason not in ("admin", "option removed"):
        assert outcome.max_regret == 0 and not outcome.absent_mattered


class LifeCycle(RuleBasedStateMachine):
    @initialize(
        pairs=st.booleans(),
        strict=st.booleans(),
        quiet=st.sampled_from([None, (0, 20)]),
        early=st.booleans(),
    )
    def open(self, pairs, strict, quiet, early):
        terms = Terms(
            duration=3600, pairs=pairs, one_at_a_time=strict, quiet_hours=quiet, early=early
        )
        options = tuple(map(Option, NAMES[:4]))
        self.vote = VoteState("id", Place(-1, "Group", size=3), "Title", options, terms, 0, 3600)
        self.now, self.analysis = 0, Analysis()
        self.apply(events.Opened())
        for user in (1, 2):
            self.apply(member_events.Join(user))
            self.apply(member_events.Rank(user, ((NAMES[user],),), above_rest=True))

    def apply(self, event):
        before, untouched = self.vote, copy.deepcopy(self.vote)
        try:
            self.vote, effects = lifecycle.handle(before, event, self.now, self.analysis)
        except Refusal:
            return
        finally:
            assert before == untouched
        vote = self.vote
        for user, member in vote.members.items():
            earlier = before.members[user].log if user in before.members else ()
            assert member.log[: len(earlier)] == earlier
        announced = sum(isinstance(effect, events.Announce) for effect in effects)
        recounted = not before.is_open and isinstance(event, events.RemoveOptions)
        assert announced == (vote.stage == Stage.CLOSED and (before.is_open or recounted))
        if announced and announcement(vote, SPACE) and vote.outcome.winners:
            check_outcome(vote, self.now)
        for effect in effects:
            if isinstance(effect, events.ShowScreen):
                assert screen(vote, effect.person, SPACE, effect.notice).text
                member = vote.members[effect.person]
                assert not effect.ping or member.may_be_pinged

    @rule(
        user=USERS,
        kind=st.sampled_from([member_events.Join, member_events.Join, member_events.ShowBallot]),
    )
    def arrive(self, user, kind):
        self.apply(kind(user))

    @rule(user=USERS, kind=st.sampled_from([member_events.Leave, events.Forget]))
    def depart(self, user, kind):
        self.apply(kind(user))

    @rule(data=st.data(), user=USERS, times=st.integers(1, 4))
    def press(self, data, user, times):
        for _ in range(times):
            if self.vote.has_member(user) and self.vote.is_open:
                keys = [key for row in screen(self.vote, user, SPACE).buttons for key in row]
                answer = data.draw(st.sampled_from(keys)).action
                self.apply(member_events.Press(user, answer.serial, answer.action, answer.argument))

    @rule(user=USERS, action=st.sampled_from(member_events.Action), argument=st.integers(0, 6))
    def forge(self, user, action, argument):
        serial = self.vote.members[user].screen.serial if user in self.vote.members else 0
        self.apply(member_events.Press(user, serial, action, argument))

    @rule(user=USERS, names=st.permutations(NAMES[:4]), tie=st.booleans(), rest=st.booleans())
    def type_ranking(self, user, names, tie, rest):
        first, second, third, _ = names
        tiers = ((first, second), (third,)) if tie else ((first,), (second,))
        self.apply(member_events.Rank(user, tiers, rest))

    @rule(user=USERS, reachable=st.booleans())
    def block(self, user, reachable):
        self.apply(events.Reachability(user, reachable))

    @rule(event=st.sampled_from([events.Go(), events.Remind(), events.Close(), events.Cancel()]))
    def organise(self, event):
        self.apply(event)

    @rule(name=st.sampled_from(NAMES))
    def toggle_option(self, name):
        is_live = name in self.vote.names
        self.apply(events.RemoveOptions((name,)) if is_live else events.AddOptions((Option(name),)))

    @rule()
    def more_time(self):
        self.apply((events.Extend if self.vote.is_open else events.Reopen)(self.now + 4000))

    @precondition(lambda self: self.vote.is_open)
    @rule()
    def wait(self):
        self.now = max(self.now, self.vote.wake_at)
        self.apply(events.Tick())

    @rule()
    def restart(self):
        restored = STORED.validate_json(STORED.dump_json(self.vote))
        assert restored == self.vote
        self.vote, self.analysis = restored, Analysis()

    @invariant()
    def an_open_vote_is_always_due_by_its_deadline(self):
        vote = self.vote
        assert vote.wake_at <= vote.deadline if vote.is_open else vote.wake_at is None

    @invariant()
    def members_are_spared(self):
        vote = self.vote
        for user, member in vote.members.items():
            assert member.pings <= pings.MAX_PINGS
            if member.screen.kind == "question":
                assert Ballot.of(vote, user).are_unordered(member.screen.options)
        if vote.terms.one_at_a_time:
            out = [
                m
                for m in vote.members.values()
                if m.reach == "silent" and (m.waiting_until or 0) > self.now
            ]
            assert len(out) <= 1

    def teardown(self):
        """Left alone, every vote ends."""
        for _ in range(100):
            if hasattr(self, "vote") and self.vote.is_open:
                self.wait()
        assert not hasattr(self, "vote") or not self.vote.is_open


TestLifeCycle = LifeCycle.TestCase
TestLifeCycle.settings = settings(
    max_examples=60,
    stateful_step_count=30,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # Shrinking a failure takes five minutes.
)
