"""Rows that look like ballots and are not: summaries, examples and a survey's trial runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from regretless_bot.ballotfiles.faults import quoted
from regretless_bot.ballotfiles.tables.question import Question
from regretless_bot.ballotfiles.tables.table import VOTER
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold

_SIGN = (
    r"(?:sub)?totals?|sum|summary|average|avg|mean|median|overall|final|results?|outcome|"
    r"consensus|combined|aggregated?|rank(?:ing)?s?|scores?|points|tally|borda|winner|standings?|"
    r"example|sample|test|testing|dummy|demo|template|placeholder|"
    r"gesamt|summe|ergebnis|durchschnitt|mittelwert|beispiel|moyenne|résultat|exemple|promedio|"
    r"resultado|ejemplo|totale|esempio"
)
_FILLER = (
    r"grand|group|team|our|the|of|all|an?|weighted|order|place|position|count|votes?|voters?|"
    r"row|entry|ballot|response|answer|user|name|only|\d+"
)
_TOTAL = re.compile(r"(?i:(?:grand )?totals?|sum|average|mean|count|anzahl|итого|всего):?")
_HAS_SIGN = re.compile(rf"\b(?:{_SIGN})\b")
_ONLY_SIGNS = re.compile(rf"\W*(?:(?:{_SIGN}|{_FILLER})\b\W*)+")
_DISOWNED = re.compile(
    r"\b(?:do not|don't|not to be) (?:count|use|include)|\bnot counted|^(?:e\.g\.|example\b)|"
    r"[(\[](?:example|sample|test|ignore|void|invalid|spoil(?:ed|t)|withdrawn|duplicate)\b"
)
_VOID = re.compile(r"ignore(?: this.*)?|void|invalid|spoil(?:ed|t)|duplicate|test|example")
# By column, as labels or as the numbers that stand for them.
_QUALTRICS_TRIALS = {
    "Status": re.compile(r".*(?:preview|test|spam).*|1|2|8|9|12|17"),
    "DistributionChannel": re.compile(r"preview|test"),
}


def totals(rows: Sequence[Row]) -> dict[int, str]:
    """Those that can be told before the layout is known: a label, and then only figures."""
    found = {}
    for row in rows:
        label, *figures = row.filled().values()
        if _TOTAL.fullmatch(label) and not re.search(r"[^\W\d]", "".join(figures)):
            found[row.number] = quoted(label)
    return found


def non_voters(question: Question) -> dict[int, str]:
    """What gives each away, by the row's number."""
    found = {}
    for column in question.table.columns:
        if trial := _QUALTRICS_TRIALS.get(column.heading.code):
            for row in question.table.body:
                if trial.fullmatch(fold(row.cells[column.index])):
                    found[row.number] = "a preview, test or spam in Qualtrics"
    for number, label in _labels(question):
        text = fold(label)
        outside = re.sub(r"\(.*", "", text)
        if _DISOWNED.search(text) or (_HAS_SIGN.search(outside) and _ONLY_SIGNS.fullmatch(outside)):
            found[number] = quoted(label)
    return found


def doubtful_voters(question: Question) -> dict[int, str]:
    """The rows that are counted, although something sets them apart."""
    body, labels = question.table.body, dict(_labels(question))
    found = {n: quoted(x) for n, x in labels.items() if _HAS_SIGN.search(fold(x)) and "@" not in x}
    for column in set(question.table.columns).difference(question.columns):
        void = {x for x in column.values if _DISOWNED.search(fold(x)) or _VOID.fullmatch(fold(x))}
        for row in body if void else ():
            if (cell := row.cells[column.index]) in void:
                found[row.number] = quoted(cell)
    indexes = _label_columns(question)
    named = {row.number for index in indexes for row in body if row.cells[index]}
    if len(body) > 2 and named:
        last, before = body[-1].number, body[-2].number
        if len(named) == len(body) - 1 and last not in named:
            found[last] = "the only one without a name"
        elif last > before + 1 and before - body[0].number == len(body) - 2:
            found.setdefault(last, "apart from the rest")
    return found


def _label_columns(question: Question) -> list[int]:
    """The voters' column, and the first column unless that holds answers."""
    indexes = {0, *(column.index for column in question.table.columns if column.is_headed(VOTER))}
    return sorted(indexes - {column.index for column in question.columns})


def _labels(question: Question) -> Iterator[tuple[int, str]]:
    for index in _label_columns(question):
        labels = {row.number: row.cells[index][:100] for row in question.table.body}
        # What most rows say, as in "Final" or "Ranking 1", "Ranking 2", sets none of them apart.
        stems = {label: label.rstrip("0123456789") for label in set(labels.values())}
        uses = Counter(map(stems.get, labels.values()))
        for number, label in labels.items():
            if label and 2 * uses[stems[label]] <= len(labels):
                yield number, label
