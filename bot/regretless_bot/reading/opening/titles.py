"""Where the title ends, whether there is one, and what it says about the vote."""

import re

from regretless_bot.limits import MAX_OPTION_NAME, MAX_OPTIONS
from regretless_bot.reading import lists
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.lexicons import any_of, spelled
from regretless_bot.reading.numbers import read_count
from regretless_bot.reading.opening import asides
from regretless_bot.reading.opening.setting_lines import SettingLines, Stated
from regretless_bot.reading.opening.shapes import PICK, SEATS, SEVERAL, TIME, TOPIC, words
from regretless_bot.reading.options import PICTURE, has_marks
from regretless_bot.votes.spec import APPROVAL
from regretless_bot.wording import openings

QUESTION = ("?", "？", "؟")
_WHICH = words("which|top|next|best|our|elect|need", "which")
_RHYTHMS = ("fortnightly", "weekly", "monthly")
_RANK = words(r"rank|ranking|in order", "rank")


def with_greeting(lines: list[str], doubts: Doubts) -> list[str]:
    """In `Hi all!⏎Lunch?⏎…`, the title runs to the question. A question may also come last."""
    asking = [at for at, line in enumerate(lines) if re.search("[?？؟]", lists.masked(line))]
    is_last = asking == [len(lines) - 1] and len(lines) > 2 and not has_marks(lines)[-1]
    if is_last and not lists.items_of(lines[-1])[2:]:
        last, moved = lines[-1], [lines[-1], *lines[:-1]]
        is_likely = len(last.split()) > len(lines[0].split())
        readings = (openings.as_title(last), moved), (openings.as_in_list(last), lines)
        return doubts.ask(
            openings.what_is(last), *readings, likeliest=moved if is_likely else lines
        )
    if len(asking) != 1 or not 0 < (end := asking[0]) < 3 or any(has_marks(lines)[: end + 1]):
        return lines
    joined = [" ".join(lines[: end + 1]), *lines[end + 1 :]]
    if len(joined) < 3 and len(lists.items_of(joined[-1].rpartition("?")[2])) < 2:
        return lines
    if lines[end - 1].endswith((".", "!", ",")) or all(has_marks(joined[1:]) or [False]):
        return joined
    readings = (openings.as_title(lines[end]), joined), (openings.as_option(lines[end]), lines)
    return doubts.ask(openings.what_is(lines[end]), *readings, likeliest=readings[end > 1][1])


def split_title(line: str) -> tuple[str, str]:
    """The title, and what follows it on its line."""
    quoted = re.match(rf"({lists.QUOTED})[\s,:]*(?=.)", line)
    if quoted and quoted[1][-2] in "?？؟:" and len(lists.items_of(line[quoted.end() :])) > 1:
        return lists.unquoted(quoted[1]), line[quoted.end() :]
    mask = lists.masked(line)
    mark = re.search(r"[?？؟][?？؟!]*+:?+(?!\s*(?:[,;،]|$))", mask)
    if not (mark := mark or re.search(r":(?=\s)|：(?=.)", mask)):
        counted = re.search(r" (?=(?:1[.)]|a\)).* (?:2[.)]|b\))[^0-9])", mask)
        return (line[: counted.start()], line[counted.end() :]) if counted else (line, "")
    return lists.unquoted(line[: mark.end()].rstrip(":： ,")), line[mark.end() :].strip()


def if_a_title(first: str, body: list[str], settings: SettingLines, starts_below: bool) -> str:
    """Empty if the first line is an option, which is likelier if it `starts_below` the command."""
    is_marked = has_marks([first, *body])[0]
    is_worded = settings.found or (len(first.split()) > 2 and not re.search(lists.AND, first))
    if not is_marked and (
        re.search(r"[?？؟]|[:：]$", first)
        or len(first) > MAX_OPTION_NAME
        or any(has_marks(body))
        or (len(body) == 1 and not lists.items_of(first)[1:])
        or (not starts_below and is_worded)
        or all(re.match(PICTURE, line) and not re.match(PICTURE, first) for line in body)
        or (re.search(TOPIC, first) and not any(re.search(TOPIC, line) for line in body))
    ):
        return first
    is_alike = starts_below and len(first.split()) <= len(body[0].split()) + 1
    readings = (openings.as_title(first), first), (openings.as_option(first), "")
    is_option = is_marked or is_alike or (len(body) == 1 and not lists.items_of(body[0])[1:])
    likeliest = "" if is_option else first
    return settings.doubts.ask(openings.what_is(first), *readings, likeliest=likeliest)


def times_in_title(title: str, settings: SettingLines) -> None:
    """For a rota, whose title says nothing of how many win."""
    asides.look_within(title[:300], _times(title[:300], settings, "daily", *_RHYTHMS), settings)


def _times(title: str, settings: SettingLines, *rhythms: str) -> list[Stated]:
    """One of the `rhythms` may be an adjective, with an ending: "wöchentlicher", "еженедельная"."""
    meant = dict(asides.times_within(title, settings))
    for rhythm in rhythms:
        stems = [each.removesuffix("о").removesuffix("o") for each in spelled("times", rhythm)]
        if re.search(rf"(?i)\b{any_of([rhythm, *stems])}\w{{0,3}}\b", title):
            meant.setdefault("repeat", rhythm)
    return list(meant.items())


def settings_in_title(title: str, options: int, settings: SettingLines) -> None:
    """A title is plain if it names no deadline, no rhythm and no number of options."""
    title = title[:300]
    meant = _times(title, settings, *_RHYTHMS)
    if re.search(SEVERAL, title):
        meant.append(("rule", APPROVAL))
    elif re.search(_RANK, title):
        meant.append(("goal", "ranking"))
    asides.look_within(title, meant, settings)
    if not {"goal", "seats", "rule"} & dict(settings.found).keys():
        settings.found += _places(title, options or MAX_OPTIONS, settings.doubts)


def count_in(title: str, options: int) -> tuple[int, bool]:
    """A number that may say how many are to be picked, or 0, and whether that is likely."""
    dates = rf"{TIME}|[0-9]+\.? (?:de |of )?{lists.MONTH}|{lists.MONTH} [0-9]+"
    undated = re.sub(rf"((?:{PICK}|{_WHICH}) [0-9]+ )|{dates}", r"\1", title[:300])
    for word in re.finditer(r"(?<![\w#№$€£:./])\w+(?![\w%€°º]|[-:./][0-9])", undated):
        if 1 < (count := read_count(word[0]) or 0) < options:
            before, after = undated[: word.start()].split()[-2:], undated[word.end() :]
            is_chosen = re.search(f"{PICK}|{_WHICH}", " ".join(before)) or re.search(PICK, after)
            is_counting = re.match(r" [^\W\d]|\)", after)  # Unlike "Dinner for 2?".
            # In Portuguese, "dos" is "of the".
            is_of = word[0] == "dos" and before and before[-1].lower() not in ("las", "los")
            if is_chosen or (is_counting and not is_of):
                return count, bool(is_chosen or not before or not word[0].isdigit())
    return 0, False


def _places(title: str, options: int, doubts: Doubts) -> list[Stated]:
    count, is_likely = count_in(title, options)
    if not count:
        return []
    best, fair = [("goal", f"top{count}")], [("seats", str(count))]
    is_fair = re.search(rf"(?i:fair|elect)|{SEATS}", title)
    return doubts.ask(
        openings.HOW_MANY_MEANT,
        (openings.BEST_FEW.format(count=count), best),
        (openings.FAIR_FEW.format(count=count), fair),
        (openings.JUST_ONE, []),
        likeliest=fair if is_fair else best if is_likely else [],
    )
