"""Scores the reading of natural messages. They are model-written and model-labelled.

python -m tests.reading.natural_messages
"""

import json
import re
from collections import Counter
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from regretless import RegretlessError
from regretless_bot.reading.opening.meetings import read_when
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.reading.opening.proposals import NoOptions
from regretless_bot.votes.spec import Terms

ZONE = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 3, 10, tzinfo=ZONE).timestamp()
FILE = Path(__file__).with_name("natural_messages.jsonl")
UNSEEN = Path(__file__).with_name("unseen_messages.jsonl")
"""Only scored. Whoever mends the reader by one of them moves them all to the other file."""


def messages(path=FILE):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def read(message):
    command, text = message["text"][1:5], message["text"][5:].lstrip(" ")
    terms = Terms(time_zone=ZONE.key, language=message["language"])
    return {"vote": read_vote, "when": read_when}[command](text, terms, NOW)


def written(moment, *, is_day=False):
    return f"{datetime.fromtimestamp(moment, ZONE):%Y-%m-%dT%H:%M}"[: 10 if is_day else None]


def name_of(option):
    """A slot is labelled by its start and end."""
    if not (slot := option.slot):
        return option.name
    ends = filter(None, [slot.start, slot.end and slot.end - slot.is_all_day])
    return "/".join(dict.fromkeys(written(end, is_day=slot.is_all_day) for end in ends))


def is_right(message, proposal):
    """Its options, how many win, and the deadline. A link after a name is that option's note."""
    also, names = message["also"] or {}, [name_of(option) for option in proposal.options]
    meant = [re.sub(r" https?://\S+$", "", name) for name in message["options"] or []]
    return (
        sorted(map(str.casefold, names)) == sorted(map(str.casefold, meant))
        and proposal.terms.places == also.get("winners", 1)
        and ("closes" not in also or written(proposal.deadline) == also["closes"])
    )


def fate(message):
    try:
        proposal = read(message)
    except NoOptions:
        return "asked for options"
    except RegretlessError:
        return "refused"
    is_draft = proposal.doubts or proposal.notes
    how = "rightly" if is_right(message, proposal) else "wrongly"
    return f"{'drafted' if is_draft else 'opened'} {how}"


if __name__ == "__main__":
    for path in (FILE, UNSEEN):
        for kind, is_clean in (("clean", True), ("other", False)):
            fates = Counter(fate(m) for m in messages(path) if m["clean"] == is_clean)
            print(path.stem, kind, dict(fates))
