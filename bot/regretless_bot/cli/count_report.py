"""The workings of a count as text: its rounds and transfers, or its head-to-head table."""

from collections.abc import Iterator, Mapping

from regretless.counting.records import Count, Round
from regretless.goals import Goal
from regretless_bot.ballotfiles.tallying.counts import FileCount
from regretless_bot.cli.ballot_files import aligned, counted

_DECIMALS = 5  # As Scotland's law has it.
_TIE_BREAKS = {
    "earlier round": "the latest round in which they differed decides",
    "listed order": "the listed order stands in for a lot",
}
_TIE_DECIDED = {
    True: "A tie decided the result: breaking it another way changes what is chosen.",
    False: "No tie decided the result.",
    None: "A tie may have decided the result: there are too many ways to break them to try.",
}


def count_report(tally: FileCount, rule: str, goal: Goal) -> list[str]:
    result, count = tally.result, tally.result.count
    assert count is not None
    lines = [*(_rounds(count) if count.rounds else _duels(count)), f"Rule: {rule}"]
    if count.quota is not None:
        lines[-1] += f"; {counted(goal.top or 1, 'seat')}"
        level = result.ties[0] if result.ties else ()
        elected = [name for name in result.winners if name not in level]
        lines.append(f"Elected: {', '.join(elected) or 'nobody'}")
        if level:
            lines.append(f"Tied for the rest: {', '.join(level)}. The rounds show one way to end.")
        if tally.unseated:
            lines.append(f"Seats left empty, in place of: {', '.join(tally.unseated)}")
    else:
        tied = " (tied)" if result.winners[1:] else ""
        lines.append(f"Winner: {', '.join(result.winners)}{tied}")
        if goal.top != 1:
            label = f"Top {goal.top}" if goal.top else "Ranking"
            lines.append(f"{label}: {', '.join(result.ranking[: goal.top])}")
    lines += [_TIE_DECIDED[count.tie_decided], *_treatments(tally, count)]
    if result.reason == "certain":
        return [*lines, *(["Nothing unknown can change the result."] if count.unknown_as else [])]
    doubt = "" if tally.possible_winners.exact else " (some may be unable to win)"
    return [
        *lines,
        "Not certain: what the ballots leave unknown may change the result.",
        f"Possible winners: {', '.join(tally.possible_winners)}{doubt}",
    ]


def _treatments(tally: FileCount, count: Count) -> Iterator[str]:
    if not tally.is_finished:
        yield (
            "On unfinished ballots, options never mentioned count as last, "
            "and the others as low as the answers allow."
        )
    elif count.rounds:
        yield "Unranked options get nothing: a ballot is exhausted once all that it ranks are gone."
    else:
        yield "Unranked options count as below the ranked ones, and level with each other."
    some = f"Equal ranks ({counted(tally.with_equal_ranks, 'ballot')})"
    if not count.rounds:
        yield "A ballot counts for neither of two equal options."
    elif not tally.is_finished:
        yield "Equal options share a ballot."
    elif tally.with_equal_ranks and tally.equal_ranks == "share":
        yield f"{some} share the ballot. `--equal-ranks exhaust` ends it, as public elections do."
    elif tally.with_equal_ranks:
        yield (
            f"{some} end the ballot when it reaches two that continue, as in public elections. "
            "`--equal-ranks share` splits it."
        )
    if count.quota is not None and not (count.has_exact_quota or tally.has_whole_weights):
        yield "The quota is a whole number, so give weights in units in which 1 is small."


def _rounds(count: Count) -> Iterator[str]:
    figures = [votes for each in count.rounds for votes in (*each.votes.values(), each.exhausted)]
    decimals = _DECIMALS if any(votes % 1 for votes in figures) else 0
    quota = "" if count.quota is None else f" Quota: {_figure(count.quota)}."
    if count.has_exact_quota:
        quota += " An option must exceed it."
    yield f"Valid votes: {_figure(count.ballots)}.{quota}"
    if count.blank:
        yield f"Not counted, as empty or with every option level: {_figure(count.blank)}."
    yield ""
    rows, before = [("Transfer", "Votes", "")], None
    for each in count.rounds:
        rows += _round_rows(each, before, decimals)
        before = each
    heading, *table = aligned(rows)
    for number, each in enumerate(count.rounds, 1):
        size = len(each.votes) + 1 + bool(number > 1 and count.rounds[number - 2].excluded)
        yield from (f"Round {number}", heading, *table[:size])
        del table[:size]
        yield from _decisions(each, count)
        yield ""


def _round_rows(each: Round, before: Round | None, decimals: int) -> Iterator[tuple[str, str, str]]:
    """With the option just excluded, so that the transfers add up to nothing."""
    earlier = before or each
    names = sorted(earlier.votes, key=lambda name: -each.votes.get(name, -1))
    rows = [(earlier.votes[name], each.votes.get(name, 0), name) for name in names]
    for old, new, name in (*rows, (earlier.exhausted, each.exhausted, "(exhausted)")):
        yield "" if new == old else f"{new - old:+,.{decimals}f}", f"{new:,.{decimals}f}", name


def _decisions(each: Round, count: Count) -> Iterator[str]:
    if each.unknown:
        yield f"Of {counted(each.unknown, 'vote')}, the choice at this stage is not known."
    if outright := count.outright(each):
        ground = "with the quota" if count.quota else "with a majority of the live votes"
        yield f"Elected, {ground}: {', '.join(outright)}"
    if each.tie_break:
        level = ", ".join([each.excluded or each.surplus_of or "", *each.tied])
        yield f"Level: {level}; {_TIE_BREAKS[each.tie_break]}."
    if each.excluded:
        yield f"Excluded: {each.excluded}"
    if each.surplus_of:
        surplus = _figure(each.votes[each.surplus_of] - (count.quota or 0))
        yield f"Surplus to transfer: {surplus}, of {each.surplus_of}"
    if left := [name for name in each.elected if name not in outright]:
        yield f"Elected, with no rival left: {', '.join(left)}"


def _duels(count: Count) -> Iterator[str]:
    yield from _square("Head to head: votes for the row over the column", count.head_to_head)
    yield from _square("Strongest path from the row to the column, by winning votes", count.paths)


def _square(heading: str, table: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
    rows = [("", *(str(number) for number, _ in enumerate(table, 1)), "")]
    for number, (name, row) in enumerate(table.items(), 1):
        cells = (_figure(row[rival]) if rival in row else "-" for rival in table)
        rows.append((str(number), *cells, name))
    yield from (heading, *aligned(rows), "")


def _figure(votes: float) -> str:
    return f"{votes:,.6f}".rstrip("0").rstrip(".")
