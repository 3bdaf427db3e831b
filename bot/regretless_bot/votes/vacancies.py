"""What "None of the above" does where several are chosen: a place that it wins stays empty."""

import re
from collections.abc import Sequence

from regretless.profile import Profile
from regretless_bot.votes.spelling import fold

_NOBODY = re.compile(
    r"none of (the above|these|them|the (options|candidates))|nota|re-?open nominations"
    r"|kein(e[rs]?) (davon|der (oben )?genannten)"
    r"|ningun[oa] de (l[oa]s anteriores|(est|ell)[oa]s)"
    r"|nenhum(a)? (d[oa]s anteriores|de(l|st|ss)[ea]s)"
    r"|против всех|(никто|ничего|ни один) из (выше)?перечисленн(ых|ого)"
)


def unseated(
    chosen: Sequence[str], profile: Profile, *, is_proportional: bool
) -> tuple[tuple[str, ...], bool]:
    """Those of `chosen`, best first, that get no place, and whether no answer could change that.

    Once "None of the above" is among them, the others must have beaten it: in the ranking, or for
    seats on more than a quota of ballots, so that a minority keeps its share.
    """
    nobody = next((name for name in chosen if _means_nobody(name)), None)
    if nobody is None:
        return (), True
    rows, column = [profile.options.index(name) for name in chosen], profile.options.index(nobody)
    is_known = not profile.unknown[:, rows, column].any()
    if not is_proportional:
        return tuple(chosen[chosen.index(nobody) :]), is_known
    support = profile.masses @ profile.above[:, rows, column]
    left_out = (
        name
        for name, votes in zip(chosen, support, strict=True)
        if _means_nobody(name) or votes * (len(chosen) + 1) <= profile.mass
    )
    return tuple(left_out), is_known


def _means_nobody(name: str) -> bool:
    return bool(_NOBODY.fullmatch(fold(name.partition("(")[0]).strip(" .!")))
