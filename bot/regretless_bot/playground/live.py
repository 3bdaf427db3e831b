"""The web demo: a person among simulated members, who take part at a human pace."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from random import Random

from regretless_bot.playground import reading
from regretless_bot.playground.examples import EXAMPLES
from regretless_bot.playground.members import SimulatedMember
from regretless_bot.playground.scenarios import Scenario
from regretless_bot.playground.simulated_group import Clock, Simulation, open_simulation
from regretless_bot.playground.standin import User
from regretless_bot.playground.web.seats import Seats
from regretless_bot.playground.web.server import serve_playground
from regretless_bot.storage.votes import next_wake
from regretless_bot.votes.course import Stage
from regretless_bot.votes.pings import GAP_BETWEEN_VOTES
from regretless_bot.wording import group as group_words
from regretless_bot.wording import nominations, series
from regretless_bot.wording.card import ORGANISER
from regretless_bot.wording.languages import pick, translation
from regretless_bot.wording.text import Text, worded

_WEEK = 7 * 24 * 3600
PAUSE = 0.8
"""The typical seconds between one tap of a member and the next."""


async def host(
    scenario: Scenario,
    port: int,
    on_ready: Callable[[str, Simulation], object],
    *,
    own_example: bool = False,
    pause: float = PAUSE,
) -> None:
    """Serve the page until cancelled. `on_ready` is given its address."""
    examples = [("Your file", scenario.command)] * own_example + list(EXAMPLES)
    seats = Seats(grace=3 * pause)
    async with (
        open_simulation(scenario.opinions, Clock(time.time), person="You") as simulation,
        serve_playground(
            simulation.telegram,
            simulation.group,
            simulation.admin,
            port,
            examples,
            seats,
            partial(_hint, simulation),
            partial(next_week, simulation),
        ) as url,
        asyncio.TaskGroup() as tasks,
    ):
        for member in simulation.members:
            tasks.create_task(_take_part(member, seats, pause))
        tasks.create_task(_skip_courtesy_waits(simulation, pause))
        on_ready(url, simulation)


async def next_week(simulation: Simulation) -> None:
    """Open votes reach their deadlines, a repeating one comes round, and some tastes change."""
    database, clock = simulation.bot.store.database, simulation.clock
    end, random = clock() + _WEEK, Random(len(simulation.group.messages))
    held = {vote.id for vote in await simulation.votes(is_open=True)}
    for member in simulation.members:
        usual = sorted(member.opinion.options, key=member.opinion.worth, reverse=True)[1:4]
        member.opinion.craving = random.choice(usual) if usual and random.random() < 0.25 else None
    while clock() < end and all(vote.id in held for vote in await simulation.votes(is_open=True)):
        clock.skip_to(min(await next_wake(database) or end, end))
        await simulation.settle()


async def _take_part(member: SimulatedMember, seats: Seats, pause: float) -> None:
    random = Random(member.user.id)
    while True:
        await asyncio.sleep(pause * random.uniform(0.5, 1.5))
        if seats.is_taken(member.user):
            continue
        if question := member.question():
            member.answer(question)
        elif random.random() < 0.5 and not member.nominate() and (card := member.new_card()):
            member.join(card)  # Not all at once.


async def _skip_courtesy_waits(simulation: Simulation, pause: float) -> None:
    """The bot leaves minutes between pings from different votes, which would look like a hang."""
    while True:
        await asyncio.sleep(pause)
        votes = await simulation.votes(is_open=True)
        if any(vote.course.settles_at for vote in votes):
            continue
        waits = [
            vote.wake_at
            for vote in votes
            if vote.stage == Stage.ASKING
            and vote.wake_at
            and vote.wake_at < min(vote.deadline, simulation.clock() + GAP_BETWEEN_VOTES)
            and not any(member.screen.asks for member in vote.members.values())
        ]
        if waits and not simulation.telegram.unconfirmed:
            simulation.clock.skip_to(min(waits))


def _hint(simulation: Simulation, viewer: User) -> str:
    """What to try next."""
    if viewer is not simulation.admin:
        return f"{viewer.name} is yours to play, and carries on alone when you switch away."

    def label(button: Text) -> str:
        return worded(button, translation(pick([viewer.language])))

    cards, open_cards = reading.cards(simulation.group), reading.open_cards(simulation.group)
    if not cards:
        return "Pick an example below and send it. The other members are simulated and join in."
    if reading.nominating_cards(simulation.group):
        return f"Nominate something yourself, or tap {label(nominations.START_VOTING)}."
    if not open_cards and reading.shows(cards[-1], series.TAKES_TURNS):
        return "Tap Next week: members confirm last time in one tap, and the losers count for more."
    if not open_cards:
        taps = f"{label(group_words.DETAILS)} or {label(group_words.REOPEN)}"
        return f"Next: tap {taps}, send another example, or act as another member."
    card, private = open_cards[-1], viewer.private.bot_messages
    if private and reading.is_question(private[-1]):
        return "The bot has a question for you in the private chat."
    if reading.shows(card, group_words.DECIDING):
        return "The bot is asking those who matter. The result follows a few seconds after them."
    is_ballot = reading.button_for(card, ORGANISER)
    go = " and ".join(map(label, [ORGANISER, group_words.GO] if is_ballot else [group_words.GO]))
    asides = simulation.group.only_for(viewer)
    if asides and reading.is_question(asides[-1]) and asides[-1].date >= card.date:
        return "Your ballot is in the group, and only you can see it."
    if any(shown and shown[-1].date >= card.date for shown in (private, asides)):
        return f"The bot waits until all have joined, or until you tap {go}."
    way = "Answer on the card" if is_ballot else f"Tap {label(group_words.VOTE)}"
    return f"{way} to take part, or tap {go} to go on without the absent."
