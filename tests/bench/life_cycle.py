"""Pings, taps and waiting time of the real life cycle, on a simulated clock.

python -m tests.bench.life_cycle [--data FOLDER] [--votes N] [--seed N]
"""

import argparse
import heapq
import math
import statistics
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from regretless.simulation import OURS, trial
from regretless_bot.ballotfiles.ballots import read_ballots
from regretless_bot.votes import events, member_events
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.lifecycle import handle
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms
from tests.bench.question_counts import places_in
from tests.support import tastes
from tests.support.ballot_files import rankings_of

MEMBERS, OPTIONS = 10, 10
MEDIAN_REPLY, MEDIAN_TAP = 120, 5


@dataclass
class Habits:
    remark: str = ""
    silent: int = 0
    """They ignore every message after their first visit."""
    late: int = 0
    """They come at any time, or soon after a last call if that is earlier."""
    never: int = 0
    hours: float = 24
    in_room_only: int = 0
    """They cannot be messaged. Each comes back after seven nudges in ten."""


HABITS = [
    Habits(),
    Habits(", 3 late", late=3),
    Habits(", 3 never", never=3),
    Habits(", 3 late, 2 never", late=3, never=2),
    Habits(", 3 late, 2 never, 1-hour vote", late=3, never=2, hours=1),
    Habits(", 2 silent", silent=2),
    Habits(", 2 silent, 1-hour vote", silent=2, hours=1),
    Habits(", 5 cannot be messaged", in_room_only=5),
    Habits(", none can be messaged", in_room_only=10),
]


@dataclass
class Run:
    pings: float
    nudges: int
    taps: float
    engine_taps: float
    time_used: float
    is_certain: bool
    regret: float
    is_honest: bool


def new_vote(names, size, terms, random):
    return VoteState(
        id=str(random.random()),
        place=Place(-1, "Group", size=size),
        title="Vote",
        options=tuple(map(Option, names)),
        terms=terms,
        opened_at=0,
        deadline=terms.duration,
    )


def favourite(ranking, vote, screen):
    best = min(screen.options, key=lambda option: ranking.index(vote.options[option].name))
    return member_events.Action.PICK, best


def run_to_the_end(vote, joins, respond, habits, random):
    """`respond(user, vote, screen)` gives an action and its argument.

    Returns the closed vote, its analysis, and the taps and pings in all.
    """
    last = len(joins) - habits.never
    analysis, order, queue = Analysis(), count(), []
    taps = pings = 0

    def later(now, median, sigma, event):
        delay = random.lognormvariate(math.log(median), sigma)
        heapq.heappush(queue, (now + delay, next(order), event))

    vote, _ = handle(vote, events.Opened(), 0, analysis)
    for user in range(last):
        notices_at = random.uniform(0, vote.deadline) if user >= last - habits.late else 0
        later(notices_at, MEDIAN_REPLY, 1, joins[user])
    while vote.is_open:
        now, event = vote.wake_at, events.Tick()
        if queue and queue[0][0] < now:
            now, _, event = heapq.heappop(queue)
        if isinstance(event, member_events.Press):
            if event.serial != vote.members[event.person].screen.serial:
                continue
            taps += 1
        elif isinstance(event, member_events.Join) and event.person in vote.members:
            if event.person >= habits.in_room_only:
                continue
            taps += 1
        if getattr(event, "person", last) < habits.in_room_only:
            event = member_events.Seated(event, Seat.ROOM_ONLY)
        vote, effects = handle(vote, event, now, analysis)
        for effect in effects:
            if effect == events.Call("nudge"):
                for user in range(habits.in_room_only):
                    if random.random() < 0.7:
                        later(now, 5 * MEDIAN_REPLY, 1, joins[user])
            elif isinstance(effect, events.Call):
                for user in set(range(last)) - vote.members.keys():
                    later(now, MEDIAN_REPLY, 1, joins[user])
            if not isinstance(effect, events.ShowScreen):
                continue
            user, screen = effect.person, vote.members[effect.person].screen
            pings += effect.ping
            if screen.asks and not (effect.ping and user < habits.silent):
                press = member_events.Press(user, screen.serial, *respond(user, vote, screen))
                later(now, *((MEDIAN_REPLY, 1) if effect.ping else (MEDIAN_TAP, 0.5)), press)
    return vote, analysis, taps, pings


def hold_vote(rankings, habits, random):
    duration, names = habits.hours * 3600, random.sample(rankings[0], len(rankings[0]))
    vote, analysis, taps, pings = run_to_the_end(
        new_vote(names, len(rankings), Terms(duration=duration), random),
        [member_events.Join(user) for user in range(len(rankings))],
        lambda user, vote, screen: favourite(rankings[user], vote, screen),
        habits,
        random,
    )
    outcome = vote.outcome
    counted = [rankings[user] for user in analysis.voters(vote)]
    scores = {name: -sum(ranking.index(name) for ranking in counted) for name in names}
    return Run(
        pings / len(counted),
        len(vote.course.nudged_at),
        taps / len(counted),
        trial(OURS, names, places_in(counted)).effort.taps,
        vote.ended_at / duration,
        outcome.max_regret == 0,
        outcome.max_regret,
        max(scores.values()) - scores[outcome.winners[0]] <= outcome.max_regret,
    )


def sources(folder, members=MEMBERS):
    names = [f"Option {number}" for number in range(OPTIONS)]
    found = {
        "Mallows": lambda random: tastes.mallows(names, members, random),
        "two camps": lambda random: tastes.two_camps(names, members, random),
        "uniform": lambda random: tastes.uniform(names, members, random),
    }
    for path in sorted(folder.glob("*.soc")) if folder else ():
        ballots = read_ballots(path)

        def draw(random, ballots=ballots):
            kept = random.sample(list(ballots.options), OPTIONS)
            chosen = random.sample(rankings_of(ballots), members)
            return [[name for name in ranking if name in kept] for ranking in chosen]

        found[path.name] = draw
    return found


def row(label, runs):
    def mean(field):
        return statistics.fmean(getattr(run, field) for run in runs)

    error = statistics.stdev(run.pings for run in runs) / math.sqrt(len(runs))
    cells = [
        label,
        f"{mean('pings'):.2f} ± {error:.2f}",
        f"{mean('nudges'):.2f}",
        f"{mean('taps'):.2f}",
        f"{mean('taps') / mean('engine_taps'):.2f}",
        f"{statistics.median(run.time_used for run in runs):.0%}",
        f"{mean('is_certain'):.0%}",
        f"{mean('regret'):.1f}",
        f"{sum(run.is_honest for run in runs)} of {len(runs)}",
    ]
    print("| " + " | ".join(cells) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder with PrefLib .soc files")
    parser.add_argument("--votes", type=int, default=60, help="per row")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| Tastes | Pings | Nudges | Taps | × engine | Time used | Certain | Regret | Held |")
    print("|---" * 9 + "|")
    for habits in HABITS:
        pooled = []
        for name, draw in sources(options.data).items():
            random = Random(f"{options.seed} {name}")
            groups = [draw(random) for _ in range(options.votes)]
            runs = [hold_vote(group, habits, random) for group in groups]
            pooled += runs
            if not habits.remark:
                row(name, runs)
        row(f"**all{habits.remark}**", pooled)


if __name__ == "__main__":
    main()
