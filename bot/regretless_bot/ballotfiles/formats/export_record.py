"""How a vote was counted, in the one line of free text that PrefLib and BLT files allow."""

import re
from collections.abc import Sequence

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.formats.vote_csv import ExportedTerms
from regretless_bot.ballotfiles.parsed import ParsedFile

_START = "[Regretless; "


def record_of(terms: ExportedTerms, options: Sequence[str], caveat: str) -> str:
    def numbers(names: Sequence[str]) -> str:
        return " ".join(str(options.index(name) + 1) for name in names)

    fields = {
        "Rule" if isinstance(terms.rule, str) else "Points": str(terms.rule).strip("[]"),
        "Goal": terms.goal,
        "Tie-break": terms.tie_break,
        "Chosen": numbers(terms.chosen),
        "Tied": numbers(terms.tied),
        "Note": caveat,
    }
    return _START + "; ".join(f"{key}: {value}" for key, value in fields.items() if value) + "]"


def take_record(parsed: ParsedFile) -> ExportedTerms | None:
    """Moves the record out of the description or the title, and its caveat into the notes."""
    _, start, record = (parsed.description or parsed.title).rpartition(_START)
    if not start:
        return None
    fields = dict(re.findall(r"(?:^|; )([\w-]+): ([^;\]]*)", record))
    parsed.title = parsed.title.removesuffix(start + record).strip()
    parsed.ties_are_overvotes = False
    parsed.notes += [fields["Note"]] if "Note" in fields else []
    names = {str(number): name for number, name in enumerate(parsed.options, 1)}
    try:
        return ExportedTerms(
            fields.get("Rule") or [float(points) for points in fields["Points"].split(",")],
            fields["Goal"],
            tie_break=fields.get("Tie-break", ""),
            chosen=tuple(names[number] for number in fields.get("Chosen", "").split()),
            tied=tuple(names[number] for number in fields.get("Tied", "").split()),
        )
    except (KeyError, ValueError):
        raise RegretlessError(f"the record that starts '{_START}' is damaged.") from None
