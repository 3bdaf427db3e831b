"""Typed rankings such as `thai > 2 = sushi`, read forgivingly but never by guessing."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from regretless_bot.limits import Refusal
from regretless_bot.reading.ballots.items import (
    Item,
    Joint,
    Mark,
    has_unknown_mark,
    is_mark,
    items_of,
)
from regretless_bot.reading.ballots.sentences import Opinion, is_common, read_sentences
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import Ambiguous, candidates, letters, match_option, on_the_card
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import ballot_refusals, no_opinion
from regretless_bot.wording.members import REST
from regretless_bot.wording.text import clip, isolated

__all__ = ["Ambiguous", "Ranking", "match_option", "read_ranking"]

_REST_WORDS = ("rest", "others", "all others", "everything else", "anything else", "all else")
_FOREIGN_REST = re.compile(role("rest"))
_ARROWS = (Joint.BETTER, Joint.WORSE, Joint.AT_LEAST)
_TYING = (Joint.TIE, Joint.AND)
_AGAINST = (Mark.DISLIKE, Mark.CANT, Mark.ASIDE)


@dataclass(frozen=True)
class Ranking:
    tiers: tuple[tuple[str, ...], ...]
    above_rest: bool = False
    disliked: tuple[str, ...] = ()
    cannot: tuple[str, ...] = ()
    is_plain: bool = field(default=True, compare=False)
    """It has signs, or only whole names and numbers, so it is hardly small talk."""
    alternatives: tuple["Ranking", ...] = field(default=(), compare=False)
    """What else the text may mean. If there is any, its author has to choose."""
    if_need_be: tuple[str, ...] = ()
    aside: tuple[str, ...] = ()
    """Options without an opinion. `REST` stands for all that have no place."""


class _Doubt(Enum):
    """Each is a reading that some texts allow, but that is not the first."""

    NUMBERS_ARE_THE_CARDS = auto()
    LIST_IS_A_TIE = auto()
    WRITTEN_ORDER_COUNTS = auto()
    MARK_COVERS_THE_LIST = auto()
    SIGN_IS_A_DISLIKE = auto()
    REST_IS_A_NAME = auto()


def read_ranking(
    text: str,
    names: Sequence[str],
    resolved: Mapping[str, str] | None = None,
    *,
    takes_aside: bool = True,
) -> Ranking:
    """`resolved` maps words that were ambiguous to the candidates that the member then picked."""
    try:
        ranking = _read_list(text, names, resolved or {})
    except Refusal as refusal:
        # The "I" of a sentence is no doubt between Indian and Italian.
        is_doubt = isinstance(refusal, Ambiguous) and not is_common(refusal.typed)
        try:
            opinions, left_out = read_sentences(text, names)
        except Refusal as unclear:
            raise (refusal if is_doubt else unclear) from None
        if not opinions or (is_doubt and any(candidates(words, names) for words in left_out)):
            raise
    else:
        if ranking.aside and not takes_aside:
            raise Refusal(no_opinion.NOT_HERE)
        return ranking
    if opinions[0].aside and not takes_aside:
        raise Refusal(no_opinion.NOT_HERE)
    opinions = [opinion for opinion in opinions if takes_aside or not opinion.aside]
    readings = {_in_signs(opinion): Ranking(**opinion._asdict()) for opinion in opinions}
    # No ambiguous name ends in a line break, so the two kinds of answer stay apart.
    if chosen := readings.get((resolved or {}).get(key := f"{text}\n", "")):
        return chosen
    question = ballot_refusals.IS_THIS_MEANT
    if left_out:
        question = ballot_refusals.IS_THIS_MEANT_WITHOUT.format(
            words=clip(" … ".join(left_out), 80)
        )
    listing = "\n".join(f"• {reading}" for reading in readings)
    raise Ambiguous(key, list(readings), question.format(readings=listing))


def _in_signs(opinion: Opinion) -> str:
    def listed(names: Sequence[str], joint: str) -> str:
        return joint.join(map(isolated, names))

    order = " > ".join(listed(tier, " = ") for tier in opinion.tiers)
    parts = {"⭐ " if opinion.above_rest else ("👍 " if len(opinion.tiers) == 1 else ""): order}
    parts |= {"👎 ": listed(opinion.disliked, ", "), "🚫 ": listed(opinion.cannot, ", ")}
    parts["🤷 "] = listed(opinion.aside, ", ")
    return " · ".join(sign + names for sign, names in parts.items() if names)


def _read_list(text: str, names: Sequence[str], resolved: Mapping[str, str]) -> Ranking:
    items = list(items_of(text, names))
    if not items:
        raise Refusal(ballot_refusals.EMPTY_RANKING)
    reader = _Reader(names, resolved)
    readings = [reader.read(items)]
    for doubt in reader.doubts:
        with suppress(Refusal):
            readings.append(_Reader(names, resolved, doubt).read(items))
    first, *others = dict.fromkeys(readings)
    return replace(first, alternatives=tuple(others))


@dataclass
class _Reader:
    names: Sequence[str]
    resolved: Mapping[str, str]
    supposed: _Doubt | None = None
    doubts: dict[_Doubt, None] = field(default_factory=dict)

    def read(self, typed: list[Item]) -> Ranking:
        items = _spread_back(self._spread_marks(self._named(typed)))
        aside = tuple(item.text for item in items if item.mark == Mark.ASIDE)
        items = [item for item in items if item.mark != Mark.ASIDE]
        marked = {m: tuple(i.text for i in items if i.mark == m and i.text) for m in _AGAINST}
        tiers = self._tiers(items) if items else []
        above_rest = len(tiers) > 1 and tiers[-1] == (REST,)
        if tiers == [(REST,)] and (aside or any(marked.values())):
            tiers = []
        elif tiers == [(REST,)] or any(item.mark in _AGAINST for item in items if not item.text):
            raise Refusal(ballot_refusals.EMPTY_RANKING)
        kept = tuple(tiers[:-1] if above_rest else tiers)
        is_plain = bool(aside) or self._is_plain(typed, items)
        disliked, cannot = marked[Mark.DISLIKE], marked[Mark.CANT]
        return Ranking(kept, above_rest, disliked, cannot, is_plain, aside=aside)

    def _is_plain(self, typed: list[Item], named: list[Item]) -> bool:
        known, first = set(map(fold, self.names)), typed[0]
        if any(is_mark(item.text) and fold(item.text) not in known for item in typed):
            return False  # In "no, thai" the "no" is hardly Noodles.
        spelled = letters(first.text)
        is_whole = spelled.isdecimal() or spelled == "".join(letters(item.text) for item in named)
        return is_whole or bool(typed[1:] or first.mark or first.place)

    def _supposes(self, doubt: _Doubt) -> bool:
        self.doubts[doubt] = None
        return doubt == self.supposed

    def _named(self, typed: list[Item]) -> list[Item]:
        """One item for each option, with its proper name as the text."""
        items: list[Item] = []
        for item in typed:
            for position, (phrase, name) in enumerate(self._names_in(item.text)):
                if position and item.mark:
                    raise Refusal(ballot_refusals.UNCLEAR_MARK.format(typed=item.text))
                named = Item(name, Joint.COMMA) if position else replace(item, text=name)
                is_odd = not item.mark and has_unknown_mark(phrase, name)
                if is_odd and self._supposes(_Doubt.SIGN_IS_A_DISLIKE):
                    named = replace(named, mark=Mark.DISLIKE)
                if all(name != earlier.text for earlier in items):
                    items.append(named)
                elif name != items[-1].text or not _is_part_of(named.sign, name):
                    raise Refusal(ballot_refusals.RANKED_TWICE.format(name=name or phrase))
        return items

    def _names_in(self, text: str) -> Iterator[tuple[str, str]]:
        """One name, or several with only spaces between them: `thai pizza`, `3 1 2`."""
        known = set(map(fold, self.names))
        if text[0] in "({[" and text[-1] not in ")}]" and fold(text) not in known:
            raise Refusal(ballot_refusals.NO_BRACKETS)
        if fold(text) not in known and self._is_the_rest(fold(text).rstrip(".!")):
            yield text, REST
            return
        words, are_numbers = text.split(), set()
        longest = max(len(name.split()) for name in self.names) + 2
        while words:
            phrases = (" ".join(words[:size]) for size in range(min(longest, len(words)), 0, -1))
            phrase = next((p for p in phrases if candidates(p, self.names)), text)
            words = words[len(phrase.split()) :]
            are_numbers.add(phrase.isdecimal() and fold(phrase) not in known)
            if len(are_numbers) > 1 and not text.replace(" ", "").isdecimal():
                # In "Sushi 1" the number is a place or a score, not another option.
                raise Refusal(ballot_refusals.UNKNOWN_OPTION.format(typed=text))
            yield phrase, self._name(phrase)

    def _is_the_rest(self, text: str) -> bool:
        """Beside "Resto Bar", "resto" could be either."""
        if text.removeprefix("the ") in _REST_WORDS:
            return True
        return bool(_FOREIGN_REST.fullmatch(text)) and not (
            candidates(text, self.names) and self._supposes(_Doubt.REST_IS_A_NAME)
        )

    def _name(self, phrase: str) -> str:
        if self.resolved.get(phrase) in self.names:
            return self.resolved[phrase]
        name = match_option(phrase, self.names)
        is_both = phrase.isdecimal() and fold(phrase) == fold(name)
        if is_both and self._supposes(_Doubt.NUMBERS_ARE_THE_CARDS):
            if numbered := on_the_card(phrase, self.names):
                return numbered
            raise Refusal(ballot_refusals.UNKNOWN_OPTION.format(typed=phrase))
        return name

    def _spread_marks(self, items: list[Item]) -> list[Item]:
        """In "no pizza or sushi", one mark is about both."""
        for index in range(1, len(items)):
            before, item = items[index - 1 : index + 1]
            if item.mark or not before.lead or item.place:
                continue
            starts_a_chain = any(after.joint in _ARROWS for after in items[index + 1 :][:1])
            is_listed = item.joint == Joint.COMMA and not starts_a_chain and before.mark in _AGAINST
            if item.joint in _TYING or (
                is_listed
                and (before.lead.endswith(":") or self._supposes(_Doubt.MARK_COVERS_THE_LIST))
            ):
                items[index] = replace(item, mark=before.mark, lead=before.lead)
        return items

    def _tiers(self, items: list[Item]) -> list[tuple[str, ...]]:
        """An option that is marked against stays only where an arrow or a number places it."""
        joints = {item.joint for item in items[1:]}
        is_rising = Joint.WORSE in joints
        if is_rising and joints - {Joint.WORSE, Joint.TIE}:
            raise Refusal(ballot_refusals.MIXED_ARROWS)
        has_arrows = not joints.isdisjoint(_ARROWS)
        is_numbered = self._goes_by_numbers(items, has_arrows=has_arrows)
        levels = self._by_place(items) if is_numbered else self._as_written(items, joints)
        tiers: defaultdict[tuple[float, int], list[Item]] = defaultdict(list)
        for at, (item, level) in enumerate(zip(items, levels, strict=True)):
            has_arrow = any(each.joint in _ARROWS for each in items[at : at + 2])
            if has_arrow or (is_numbered and item.place) or item.mark not in _AGAINST:
                is_top = item.mark == Mark.LIKE and not (has_arrows or is_numbered)
                tiers[(-1, 0) if is_top else level].append(item)
        ordered = [tiers[level] for level in sorted(tiers, reverse=is_rising)]
        _check_marked_come_last(ordered)
        return [tuple(item.text for item in tier) for tier in ordered]

    def _goes_by_numbers(self, items: list[Item], *, has_arrows: bool) -> bool:
        """Whether numbers before names are places. In "5. Burgers" it may be the card's."""
        numbered = [item for item in items if item.place is not None]
        places = sorted(item.place or 0 for item in numbered)
        are_the_cards = all(on_the_card(str(i.place), self.names) == i.text for i in numbered)
        if are_the_cards and (has_arrows or len(numbered) < 2):
            return False
        if items[0].place is None or (len(places) == 1 and places != [1]):
            raise Refusal(ballot_refusals.UNCLEAR_NUMBERS)
        is_doubtful = has_arrows or (are_the_cards and places[-1] != len(places))
        return not (is_doubtful and self._supposes(_Doubt.WRITTEN_ORDER_COUNTS))

    @staticmethod
    def _by_place(items: list[Item]) -> Iterator[tuple[float, int]]:
        level: tuple[float, int] = (0, 0)
        for index, item in enumerate(items):
            if item.place is not None:
                level = (item.place, 0)
            elif item.joint == Joint.LINE or (item.joint in _ARROWS and item.text == REST):
                level = (math.inf, index)
            elif item.joint in _ARROWS:
                level = (level[0], index)
            yield level

    def _as_written(self, items: list[Item], joints: set[Joint]) -> Iterator[tuple[float, int]]:
        """A comma ranks and "and" ties, but "A, B and C" or "A > B, C" could be either."""
        doubtful = {Joint.AT_LEAST}
        if Joint.BETTER in joints:
            doubtful.add(Joint.COMMA)
        if Joint.COMMA in joints:
            doubtful.add(Joint.AND)
        level = 0
        for item in items:
            if item.joint in doubtful:
                level += not self._supposes(_Doubt.LIST_IS_A_TIE)
            else:
                level += item.joint not in _TYING
            yield level, 0


def _spread_back(items: list[Item]) -> list[Item]:
    """In "pizza & sushi 👎", one mark is about both."""
    for index in reversed(range(1, len(items))):
        before, item = items[index - 1 : index + 1]
        if item.mark and not (item.lead or before.mark) and item.joint in _TYING:
            items[index - 1] = replace(before, mark=item.mark)
    return items


def _is_part_of(sign: str, name: str) -> bool:
    """Both halves of "fish and chip" lead to "Fish & Chips"."""
    return bool(sign) and fold(sign).replace("&", "and") in fold(name).replace("&", "and")


def _check_marked_come_last(tiers: list[list[Item]]) -> None:
    against = None
    for tier in tiers:
        against = against or next((item for item in tier if item.mark in _AGAINST), None)
        if against and any(item.mark not in _AGAINST for item in tier):
            raise Refusal(ballot_refusals.MARKED_BUT_RANKED.format(name=against.text))
