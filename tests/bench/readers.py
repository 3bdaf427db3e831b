"""CPU time of every reader of users' text on awkward inputs, at one length and at ten times it.

python -m tests.bench.readers [LENGTH [READER ...]]

LENGTH is the longer one: 4,000 by default, which fills a Telegram message. A linear reader takes
at most about ten times as long on it, and a quadratic one a hundred times.
"""

import gc
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from regretless import RegretlessError
from regretless_bot.conversation.commands import ballots, options, running, titles
from regretless_bot.conversation.commands.command import Command
from regretless_bot.reading import changes, numbers, times
from regretless_bot.reading.ballots.marks import read_marks
from regretless_bot.reading.ballots.rankings import read_ranking
from regretless_bot.reading.ballots.sentences import options_in
from regretless_bot.reading.catalogues import parse_catalogue
from regretless_bot.reading.catalogues.combinations import read_combination
from regretless_bot.reading.guests import read_guests
from regretless_bot.reading.names import candidates
from regretless_bot.reading.names.lookalikes import lookalike
from regretless_bot.reading.names.removals import read_removal, without_named
from regretless_bot.reading.opening.meetings import read_when
from regretless_bot.reading.opening.messages import read_build, read_vote
from regretless_bot.reading.options import option_readings, read_options
from regretless_bot.reading.terms import read_group_settings
from regretless_bot.reading.times.repeats import read_repeat
from regretless_bot.reading.times.slots import read_slots
from regretless_bot.votes.course import Course
from regretless_bot.votes.model import Place, VoteState
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.stages import Stage

NOW = datetime(2027, 3, 2, 12, tzinfo=UTC).timestamp()
NAMES = ["Thai Garden", "Pizza Hut", "Fish, chips", "Борщ", "Room 12"]
SLOTS = ["Fri 5 Mar 10:00", "Fri 5 Mar 14:00", "Sat 6 Mar 10:00"]
PARTS = ["Place: Lisbon, Berlin", "Stay: hotel +900, cabin +400"]
CATALOGUE = parse_catalogue(PARTS).catalogue
TERMS = Terms()
VOTE = VoteState(
    id="v",
    place=Place(1, "Club"),
    title="Friday lunch?",
    options=tuple(map(Option, NAMES)),
    terms=TERMS,
    opened_at=NOW,
    deadline=NOW + 3600,
)
NOMINATING = replace(VOTE, course=Course(Stage.NOMINATING))


def aimed(read, text):
    grammar = titles.Grammar(read=read, explains_misfit=True)
    return titles.targets(grammar, Command("", f"lunch {text}"), [VOTE], [VOTE], NOW)


def built(line):
    return read_build("\n".join(["Trip", *PARTS, line]), TERMS, NOW)


READERS = {
    "vote": lambda text: read_vote(text, TERMS, NOW),
    "vote-list": lambda text: read_vote(f"Lunch? Thai, {text}", TERMS, NOW),
    "vote-line": lambda text: read_vote(f"Lunch?\nThai\nPizza\n{text}", TERMS, NOW),
    "vote-closes": lambda text: read_vote(f"Lunch?\nThai\nPizza\ncloses: {text}", TERMS, NOW),
    "when": lambda text: read_when(f"Call? {text}", TERMS, NOW),
    "build-line": built,
    "build-values": lambda text: built(f"Food: {text}"),
    "build-rule": lambda text: built(f"never: {text}"),
    "combination": lambda text: read_combination(CATALOGUE, text),
    "add": lambda text: (option_readings(text), read_options(text)),
    "settings": lambda text: read_group_settings(text, TERMS),
    "guests": read_guests,
    "slots": lambda text: read_slots(text, NOW, UTC),
    "deadline": lambda text: times.read_deadline(text, NOW, "UTC"),
    "zone": times.read_time_zone,
    "quiet-hours": times.read_quiet_hours,
    "repeat": lambda text: read_repeat(text, NOW, UTC),
    "series": lambda text: (
        changes.is_for_a_series(text),
        list(changes.without_title(text, "Friday lunch")),
        changes.read_series_terms(text, TERMS, NOW, NOW),
    ),
    "again": lambda text: changes.read_changes(text, NAMES, TERMS, NOW),
    "again-without": lambda text: changes.read_changes(f"without {text}", NAMES, TERMS, NOW),
    "remove": lambda text: read_removal(text, SLOTS + NAMES, are_times=True),
    "draft-reply": lambda text: without_named(f"remove {text}", list(map(Option, NAMES))),
    "ranking": lambda text: read_ranking(text, NAMES),
    "marks": lambda text: read_marks(text, SLOTS),
    "name": lambda text: (candidates(text, NAMES), lookalike(text, NAMES), options_in(text, NAMES)),
    "title-deadline": lambda text: aimed(running.extend, text),
    "title-removal": lambda text: aimed(options.remove, text),
    "nomination": lambda text: options.add(
        Command("", text, is_implied=True), NOMINATING, NOW, False
    ),
    "card-reply": lambda text: ballots.answered(
        Command("", text, is_implied=True), VOTE, False, 999
    ),
    "number": lambda text: (numbers.read_share(text), numbers.read_count(text)),
}
RUNS = [
    *' \n\u00a01,;.->=/|:?()["«€👎\u0301aя',
    *(" \n", "1 ", "1,", "1.", "1:", "1-", "000 ", ", ", "()", "+1", "a ", "a.", "a, ", "a\n"),
    *("thai ", "thai > ", "no ", "and ", "with a ", "without thai ", "fri ", "fri 10, "),
    *("5 March ", "до ", "if ", "not a if ", "we ", "Berlin, ", "budget "),
]
SHAPES = [(edge, run) for run in RUNS for edge in ("", "x")]
NOTICEABLE, GIVE_UP = 0.02, 3
"""In seconds."""


def seconds(read, shape, length):
    edge, run = shape
    text = edge + run * (length // len(run)) + edge
    signal.setitimer(signal.ITIMER_PROF, GIVE_UP)
    start = time.process_time()
    with suppress(RegretlessError, TimeoutError):
        read(text)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - start


def is_steep(read, shape, length):
    """Timed again, on texts that no cache has seen. Half the length is a quarter if quadratic."""
    short, half, long = (
        min(seconds(read, shape, length // part - 15 * again) for again in (1, 2, 3))
        for part in (10, 2, 1)
    )
    return long >= GIVE_UP or (long > max(NOTICEABLE, 20 * short) and long > 2.8 * half)


def give_up(number, frame):
    raise TimeoutError


def main(length="4000", *chosen):
    signal.signal(signal.SIGPROF, give_up)
    gc.disable()
    size = int(length)
    print(f"{len(SHAPES)} inputs each. The slowest at {size} characters, and at a tenth of that:")
    for name in chosen or READERS:
        read, timings = READERS[name], []
        for shape in SHAPES:
            seconds(read, shape, 20)  # Compiles its patterns.
            timings.append((seconds(read, shape, size), seconds(read, shape, size // 10), shape))
        long, short, shape = max(timings)
        print(f"{name:14} {1000 * long:6.0f} ms {1000 * short:6.1f} ms  {shape}", flush=True)
        for long, short, shape in timings:
            if long > max(NOTICEABLE, 20 * short) and is_steep(read, shape, size):
                print(f"    faster than linear growth: {shape}, {1000 * long:.0f} ms")
        gc.collect()


if __name__ == "__main__":
    main(*sys.argv[1:])
