"""The terminal demo: one vote through the real bot, told as it happens."""

import time
from collections.abc import Callable

from regretless import RegretlessError, Vote
from regretless_bot.playground import audit, reading
from regretless_bot.playground.members import SimulatedMember
from regretless_bot.playground.scenarios import Scenario
from regretless_bot.playground.simulated_group import Clock, Simulation, open_simulation
from regretless_bot.playground.transcript import RegretChart, Transcript, counted
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.course import Stage
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState

_QUESTIONS_SHOWN = 3


async def hold_vote(scenario: Scenario, write: Callable[[str], None]) -> bool:
    """Whether the bot's result stood up to a count of the members' whole ballots."""
    transcript = Transcript(write)
    transcript.remark(
        "The real bot, a stand-in for Telegram on this computer, and "
        f"{counted(len(scenario.opinions), 'simulated member')}. {scenario.summary}"
    )
    start = int(time.time())
    async with open_simulation(scenario.opinions, Clock(lambda: start)) as simulation:
        performance = _Performance(simulation, transcript)
        await performance.open(scenario.command)
        await performance.join()
        await performance.ask()
        vote = await performance.announce()
    return audit.report(vote, scenario, performance.taps, transcript)


class _Performance:
    def __init__(self, simulation: Simulation, transcript: Transcript) -> None:
        self._simulation, self._transcript = simulation, transcript
        self._ballots: dict[int, Ballot] = {}
        self.taps = 0

    async def open(self, command: str) -> None:
        simulation = self._simulation
        self._transcript.heading("In the group")
        self._transcript.message(simulation.admin.say(simulation.group, command))
        await simulation.settle()
        reply = simulation.group.messages[-1]
        if not reading.open_cards(simulation.group):
            raise RegretlessError(f"the bot refused the vote: {reply.text.splitlines()[0]}")
        self._transcript.message(reply)

    async def join(self) -> None:
        first, *others = self._simulation.members
        is_comparing = not kind_of(await self._vote()).has_options
        before = 0 if is_comparing else await self._regret()
        self._transcript.heading(f"{first.user.name} taps Vote, and answers unseen")
        taps = await self._join(first, shown=1 if is_comparing else _QUESTIONS_SHOWN)
        self._transcript.heading("The others do the same" if others else "Nobody else joins")
        if is_comparing:
            taps = sum([await self._join(member) for member in others])
            self._transcript.remark(f"They answer {counted(taps, 'comparison')} between them.")
        else:
            self._explain_regret()
            chart = RegretChart(self._transcript, "Nobody has answered", before)
            chart.add(first.user.name, taps, await self._regret())
            for member in others:
                chart.add(member.user.name, await self._join(member), await self._regret())
            chart.finish()
        await self._end_joining()
        if is_comparing:
            self._transcript.heading("The bot draws up a shortlist")
            self._transcript.message(reading.cards(self._simulation.group)[0])

    async def ask(self) -> None:
        member = await self._next_asked()
        if member is None:
            return
        self._transcript.heading("The bot asks only the member whose answer matters most")
        before = await self._regret()
        taps = await self._visit(member, shown=1)
        self._transcript.line()
        if not kind_of(await self._vote()).subject.has_own_list:
            self._explain_regret()
        chart = RegretChart(self._transcript, "After joining", before)
        chart.add(member.user.name, taps, await self._regret())
        while member := await self._next_asked():
            chart.add(member.user.name, await self._visit(member), await self._regret())
        chart.finish()

    async def announce(self) -> VoteState:
        self._transcript.heading("In the group")
        result = next(m for m in reversed(self._simulation.group.bot_messages) if not m.photo)
        self._transcript.message(result, whole=True)
        return await self._vote()

    def _explain_regret(self) -> None:
        self._transcript.remark(
            "Regret is the most points by which the safest choice could still lose."
        )

    async def _join(self, member: SimulatedMember, shown: int = 0) -> int:
        if card := member.new_card():
            member.join(card)
            await self._simulation.settle()
        return await self._visit(member, shown)

    async def _visit(self, member: SimulatedMember, shown: int = 0) -> int:
        """Answer until the bot has no more to ask, showing the first few. Returns the taps."""
        questions = taps = 0
        while question := member.question():
            if questions < shown:
                self._transcript.screen(question)
            answer = member.answer(question)
            if questions < shown:
                self._transcript.answer(member.user.name, answer)
            questions, taps = questions + 1, taps + answer.taps
            await self._simulation.settle()
        if 0 < shown < questions:
            self._transcript.aside(f"… and answers {questions - shown} more")
        if shown:
            self._transcript.screen(member.user.private.bot_messages[-1])
        self.taps += taps
        return taps

    async def _end_joining(self) -> None:
        """A member with nothing to say never counts, so the chat may never be all in."""
        if (await self._vote()).stage == Stage.JOINING:
            self._simulation.admin.say(self._simulation.group, "/go")
            await self._simulation.settle()

    async def _next_asked(self) -> SimulatedMember | None:
        """None once the vote has closed. Time passes only while nobody has a question."""
        while (vote := await self._vote()).is_open:
            if member := next((m for m in self._simulation.members if m.question()), None):
                return member
            self._simulation.clock.skip_to(vote.wake_at or vote.deadline)
            await self._simulation.settle()
        return None

    async def _vote(self) -> VoteState:
        [vote] = await self._simulation.votes()
        return vote

    async def _regret(self) -> float:
        """By the bot's own log, counting those still to join so that it can only fall."""
        vote = await self._vote()
        for user, member in vote.members.items():
            if user not in self._ballots or self._ballots[user].log != member.log:
                self._ballots[user] = Ballot.of(vote, user)
        count = Vote(vote.names)
        for user, ballot in self._ballots.items():
            if ballot.counts:
                count.set_ballot(str(user), ballot.order)
        to_come = len(self._simulation.members) - len(vote.members)
        return count.max_regret(absent=to_come if vote.stage == Stage.JOINING else 0) or 0
