"""What a vote costs, and how often it is proved, when members come once and ignore every ping.

python -m tests.bench.one_visit DATA [--groups N] [--only WORDS] [--seed N]

Real ballots go through the chat's own life cycle, on a simulated clock. To measure an earlier
release, run this file by its path from a checkout of that release, with PYTHONPATH=. set.
"""

import argparse
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

from regretless import Vote
from regretless_bot.votes import events, memory
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.lifecycle import handle
from regretless_bot.votes.member_events import Join, Press
from tests.bench.chat_kinds import respond_by
from tests.bench.life_cycle import Terms, new_vote
from tests.bench.question_counts import FILES, real_groups

BETWEEN_VISITS, LOTS = 60, 100


@dataclass(frozen=True)
class Case:
    label: str
    options: int = 8
    voters: int = 10
    rule: str = "borda"
    goal: str = "winner"
    absent: int = 0
    answering: int = 0
    """So many answer their pings."""
    earlier: str = ""
    """The chat has held one vote before: on the "same" options, or on "other" ones like them."""
    share: float = 1
    """Of the usual number of groups."""


CASES = [
    Case("Borda, 8 options"),
    Case("Borda, 10 options", 10),
    Case("Instant-runoff, 10 options", 10, rule="instant-runoff"),
    Case("Schulze, 10 options", 10, rule="schulze"),
    Case("Top 3, 10 options", 10, goal="top3"),
    Case("The same tastes as last week", earlier="same", share=0.6),
    Case("4 members", voters=4),
    Case("30 members", voters=30, share=0.4),
    Case("200 members", voters=200, share=0.08),
    Case("Half of 20 never vote, first vote", absent=10, share=0.6),
    Case("Half of 20 never vote, second vote", absent=10, earlier="other", share=0.6),
    Case("Half answer pings", answering=5, share=0.6),
]


@cache
def size_of(path):
    return len(real_groups(path, 1, 1)[0][0])


def groups_for(case, folder, count, random):
    """Equally many from each file that has enough options, and each on a random choice of them."""
    files = [name for name in FILES if size_of(folder / name) >= case.options]
    each = max(round(count * case.share / len(files)), 1)
    for name in files:
        for names, group in real_groups(folder / name, case.voters, each):
            kept = random.sample(names, case.options)
            letters = {name: f"Option {chr(ord('A') + x)}" for x, name in enumerate(kept)}
            yield [[letters[name] for name in sorted(kept, key=taste.get)] for taste in group]


class Chat:
    def __init__(self, vote, rankings, answering):
        self.vote, self.now, self.answers, self.pings = vote, 0, 0, 0
        self._analysis, self._respond, self._answering = Analysis(), respond_by(rankings), answering
        self.happen(events.Opened())

    def happen(self, event):
        self.vote, effects = handle(self.vote, event, self.now, self._analysis)
        pinged = [each.person for each in effects if getattr(each, "ping", False)]
        self.pings += len(pinged)
        for person in pinged:
            if person < self._answering:
                self.answer(person)

    def answer(self, person):
        while self.vote.is_open and (screen := self.vote.members[person].screen).asks:
            self.answers += 1
            self.happen(Press(person, screen.serial, *self._respond(person, self.vote, screen)))

    def wait(self, seconds):
        until = self.now + seconds
        while self.vote.is_open and self.vote.wake_at <= until:
            self.now = max(self.vote.wake_at, self.now)
            self.happen(events.Tick())
        self.now = until


def hold_vote(case, rankings, earlier, random):
    terms = Terms(rule=case.rule, goal=case.goal)
    vote = new_vote(sorted(rankings[0]), case.voters + case.absent, terms, random)
    if hasattr(vote, "past"):  # The release that is compared does not estimate turnout.
        vote.past = replace(vote.past, usual_turnout=earlier and earlier.turnout)
    chat = Chat(vote, rankings, case.answering)
    for person in random.sample(range(case.voters), case.voters):
        log = earlier.members[person].log if earlier and person in earlier.members else ()
        kept = (memory.remembered(vote, earlier, log),) if log and case.earlier == "same" else ()
        if chat.vote.is_open:  # Or else those who are left could not have changed it.
            chat.happen(Join(person, kept))
            chat.answer(person)
            chat.wait(BETWEEN_VISITS)
    chat.wait(terms.duration)
    return chat


def is_right(case, chosen, rankings):
    """By everyone's full ballots. A runoff that a tie decides may go any way that a lot could."""
    names, random, winners = sorted(rankings[0]), Random(0), set()
    for _ in range(LOTS if case.rule == "instant-runoff" else 1):
        listed = random.sample(names, len(names))
        full = Vote(listed, map(str, range(len(rankings))), case.rule, case.goal)
        for voter, ranking in enumerate(rankings):
            full.tell(str(voter), ranking)
        result = full.result()
        if case.goal != "winner":
            rest = max(result.scores[name] for name in names if name not in chosen)
            return all(result.scores[name] >= rest for name in chosen)
        if set(chosen) <= (winners := winners | set(result.winners)):
            return True
    return False


def measure(case, rankings, random):
    earlier = hold_vote(case, rankings, None, random).vote if case.earlier else None
    chat = hold_vote(case, rankings, earlier, random)
    outcome, right = chat.vote.outcome, is_right(case, chat.vote.chosen, rankings)
    efforts = chat.answers / outcome.turnout, chat.pings / outcome.turnout
    return outcome.is_certain, right, bool(outcome.may_tie), *efforts


def run(options):
    print("| Case | Groups | Certain | Right | May be tied | Answers | With Vote | Pings |")
    print("|---" * 8 + "|")
    for case in CASES:
        if any(words in case.label for words in options.only):
            random = Random(options.seed)
            groups = groups_for(case, options.data, options.groups, random)
            runs = [measure(case, group, random) for group in list(groups)]
            *shares, answers, pings = map(fmean, zip(*runs, strict=True))
            cells = [case.label, len(runs), *(f"{share:.0%}" for share in shares)]
            cells += [f"{figure:.2f}" for figure in (answers, answers + 1, pings)]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with the PrefLib files")
    parser.add_argument("--groups", type=int, default=100, help="in a row of ten members")
    parser.add_argument("--only", nargs="+", default=[""], metavar="WORDS", help="of the labels")
    parser.add_argument("--seed", type=int, default=0)
    run(parser.parse_args())


if __name__ == "__main__":
    main()
