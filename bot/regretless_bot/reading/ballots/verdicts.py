"""A vote on a motion, typed: `yes`, `dagegen`, `I abstain`."""

import re
from collections.abc import Mapping, Sequence

from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.rankings import Ranking
from regretless_bot.reading.lexicons import role
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import motions

_WORDS = {
    "For": rf"y|yes|yeah?|yep|aye|for(?: it)?|in favou?r|agreed?|approve|\+1|{role('in favour')}",
    "Against": rf"no|n|nay|nope|against(?: it)?|opposed?|disagree|reject|-1|{role('against')}",
    "Abstain": rf"abstain(?:ed|ing)?|abstention|{role('abstain')}",
}
_SIGNS = {"For": "👍✅✔", "Against": "👎❌🚫"}
_LEAD_IN = rf"(?:(?:i vote|i am|i'm|i|my vote is|vote|actually|{role('i vote')})[:,]? )?"
_POLITE = rf"(?:,? (?:please|thanks|thank you|{role('please')}))?"
_AROUND = re.compile(r"^[^\w+-]+|[^\w?]+$")


def verdict_in(text: str) -> str | None:
    """The choice that the whole text stands for."""
    text = fold(text)
    said = {name for name, signs in _SIGNS.items() if set(signs) & set(text)}
    if words := _AROUND.sub("", text):
        named = {
            name
            for name, way in _WORDS.items()
            if re.fullmatch(f"{_LEAD_IN}(?:{way}){_POLITE}", words)
        }
        said = said | named if named else set()
    return said.pop() if len(said) == 1 else None


def read_verdict(text: str, names: Sequence[str], resolved: Mapping[str, str]) -> Ranking:
    """One that goes on, as "yes, but…" does, has to be confirmed."""
    if whole := verdict_in(text):
        return Ranking(((whole,),))
    clauses = {verdict_in(clause) for clause in re.split(r"[,.;!\n]| - ", text)[:20]} - {None}
    if len(clauses) == 1 and (said := clauses.pop()):
        return Ranking(((said,),), is_plain=False)
    raise Refusal(motions.HOW_TO_TYPE)


def are_yes_and_no(names: Sequence[str]) -> bool:
    """With or without a way to abstain."""
    said = sorted(verdict_in(name) or "?" for name in names) if len(names) <= len(_WORDS) else []
    return said in (["Against", "For"], ["Abstain", "Against", "For"])
