"""What a member's taps and typed rankings add to their log."""

from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.votes.ballots import Ballot, numbers_of
from regretless_bot.votes.kinds.ranked import standing_aside, statements
from regretless_bot.votes.member_events import Action, Press, Rank
from regretless_bot.votes.member_states import Change
from regretless_bot.votes.members import LogEntry, Member, Screen, Statement
from regretless_bot.votes.slots import label, labels
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import card, members, no_opinion, refusals
from regretless_bot.wording.text import Clipped, Text, isolated, lines, listed

SKIPS_BEFORE_STOPPING = 3
_SECONDS_IN_MIND = 3600
_FEW_BELOW = 2


def rank(transition: Transition, event: Rank) -> Reply:
    vote, person = transition.vote, event.person
    member, named = vote.members[person], event.named
    if len(named) == 1 and not event.above_rest:
        [option] = numbers_of(vote, named)
        shown = _question_in_mind(member, transition.now)
        if option in shown and not (event.disliked or event.cannot or event.aside):
            transition.record(person, _best_of(shown, (option,)))
            others = labels(vote, (other for other in shown if other != option))
            return Reply(
                notice=members.read_as_answer(label(vote, named[0]), others, len(vote.live))
            )
        event = replace(event, above_rest=True)  # One name alone can only mean a favourite.
    entry = statements.typed(vote, transition.ballot(person), event)
    dropped = _overrule(transition, person, entry)
    judged = vote.names_of(transition.ballot(person).judged)
    has_rest = not set(judged) <= {*named, *event.disliked, *event.cannot}
    aside = no_opinion.line(labels(vote, entry.tiers[0] if event.aside else ()))
    tiers = [[label(vote, name) for name in tier] for tier in event.tiers]
    tiers += [[members.REST]] if event.above_rest and has_rest else []
    echo = members.read_as(tiers, event.disliked, event.cannot)
    loose = _apart_from_the_rest(transition, event)
    echo = lines(echo, members.REST_IS_OPEN if loose else "")
    is_ranked = named or event.disliked or event.cannot
    return Reply(notice=lines(echo if is_ranked else "", aside, dropped), just_ranked=loose)


def _apart_from_the_rest(transition: Transition, event: Rank) -> tuple[tuple[int, ...], ...]:
    """The typed tiers, if the ballot does not have them above all that went unnamed."""
    if event.above_rest or members.REST in event.named:
        return ()
    vote, ballot = transition.vote, transition.ballot(event.person)
    low = {*event.disliked, *event.cannot}
    tiers = tuple(numbers_of(vote, tier) for tier in event.tiers if low.isdisjoint(tier))
    said = numbers_of(vote, [*event.named, *low])
    rest = [ballot.live.index(option) for option in ballot.judged if option not in said]
    is_said = not tiers or ballot.order.above[ballot.live.index(tiers[-1][0]), rest].all()
    return () if is_said else tiers


def _above_the_rest(transition: Transition, event: Press, screen: Screen) -> Reply:
    vote = transition.vote
    live = ([option for option in tier if option in vote.live] for tier in screen.just_ranked)
    tiers = tuple(tuple(vote.names_of(tier)) for tier in live if tier)
    if not tiers or event.argument != len(vote.members[event.person].log):
        return Reply(notice=members.MOVED_ON)
    return rank(transition, Rank(event.person, tiers, above_rest=True))


def press(transition: Transition, event: Press, screen: Screen) -> Reply | None:
    vote, person = transition.vote, event.person
    match event.action:
        case _ if screen.kind == "aside":
            return standing_aside.press(transition, event, screen)
        case Action.PICK | Action.SAME | Action.SKIP if screen.asks:
            return _answer(transition, event, screen)
        case Action.PICK if screen.kind in ("least", "cant") and event.argument in vote.live:
            return _mark(transition, person, event.argument, screen)
        case Action.ABOVE_REST:
            return _above_the_rest(transition, event, screen)
        case Action.FINISH if screen.kind == "question":
            finish = statements.finish(transition.ballot(person))
            transition.record(person, replace(finish, shown=screen.options))
            return Reply()
    return None


def place_next(transition: Transition, person: int, option: int) -> Text:
    """Below those that they have placed, and above all the others."""
    vote, ballot = transition.vote, transition.ballot(person)
    name = Clipped(isolated(labels(vote, [option])[0]), 40)
    placed: list[int] = []
    was_with_the_rest = False
    for tier in _places(ballot):
        is_last = set(ballot.judged) <= {*placed, *tier, *ballot.cannot}
        if was_with_the_rest := option in tier and is_last and len(tier) > 1:
            break
        if option in tier:
            return card.ALREADY_PLACED.format(name=name, place=len(placed) + 1)
        placed += tier
    rest = tuple(other for other in ballot.judged if other != option and other not in placed)
    kind: Statement = "ranking" if option in ballot.cannot else "answer"  # Takes back a "can't".
    dropped = _overrule(transition, person, LogEntry(kind, ((option,),), rest, tuple(placed)))
    noted = (card.PLACED if placed else card.FAVOURITE).format(name=name, place=len(placed) + 1)
    is_passing = option in ballot.left_out or len(rest) <= _FEW_BELOW
    if placed and rest and is_passing and option not in ballot.aside:
        # An option that was added may pass one that they think of as placed.
        others = listed(list(map(isolated, labels(vote, rest))), 40)
        noted = card.PLACED_ABOVE.format(name=name, place=len(placed) + 1, others=others)
    return lines(noted, "" if was_with_the_rest else dropped)


def _places(ballot: Ballot) -> list[list[int]]:
    """From the top. An option that was added after their picks does not unseat those."""
    order, rows = ballot.order, ballot.order.judged
    if any(entry.over for entry in ballot.entries):
        rows = [row for row in rows if order.unknown[row].sum() < len(rows) - 1] or rows
    tiers = [[ballot.live[rows[row]] for row in tier] for tier in order.among(rows).top()]
    is_last_open = sum(map(len, tiers)) == len(rows) < len(ballot.judged)
    return tiers[:-1] if is_last_open else tiers


def _question_in_mind(member: Member, now: float) -> tuple[int, ...]:
    """Long after they walked away from a list, one name is a change of favourite."""
    options = (member.page or member.screen).options
    was_called = (member.pinged_at or 0) > member.active_at
    is_current = len(options) == 2 or was_called or now < member.active_at + _SECONDS_IN_MIND
    return options if is_current else ()


def _overrule(transition: Transition, person: int, entry: LogEntry) -> Text:
    """Record a statement that may clash with earlier ones, and say what gave way."""
    earlier = transition.ballot(person)
    transition.record(person, entry)
    names = labels(transition.vote, range(len(transition.vote.options)))
    dropped = transition.ballot(person).dropped_from(earlier)
    cannot = transition.ballot(person).cannot  # That these sink goes without saying.
    pairs = [(names[a], names[b], tied) for a, b, tied in dropped if a not in cannot]
    changes = [members.dropped(pairs)]
    unmarked = sorted(earlier.cannot - cannot)
    changes += [members.UNMARKED_CANT.format(name=names[option]) for option in unmarked]
    if judged := sorted(earlier.aside - transition.ballot(person).aside):
        again = listed([isolated(names[option]) for option in judged], 200)
        changes.insert(0, no_opinion.TAKEN_BACK.format(names=again))
    return lines(*changes)


def _best_of(shown: tuple[int, ...], best: tuple[int, ...]) -> LogEntry:
    others = tuple(option for option in shown if option not in best)
    return LogEntry("answer", (best,), over=others, shown=shown)


def _answer(transition: Transition, event: Press, screen: Screen) -> Reply:
    person, shown, configurations = event.person, screen.options, screen.configurations
    picked = event.argument if event.action == Action.PICK else None
    if picked is not None and picked not in (shown or range(len(configurations))):
        raise Refusal(refusals.OLD_BUTTON)
    if event.action == Action.SKIP:
        transition.record(person, LogEntry("skip", shown=shown, configurations=configurations))
        if transition.ballot(person).skips_in_a_row >= SKIPS_BEFORE_STOPPING:
            transition.note(person, Change.STOPPED, steps_since_stop=0)
        return Reply()
    name: Text | None
    if configurations:
        entry = LogEntry("compare", configurations=configurations, favourite=picked)
        name = None if picked is None else members.parts(configurations[picked])
    else:
        entry = _best_of(shown, shown if picked is None else (picked,))
        name = None if picked is None else labels(transition.vote, [picked])[0]
    transition.record(person, entry)
    return Reply(notice=members.noted(name))


def _mark(transition: Transition, person: int, option: int, screen: Screen) -> Reply:
    vote, cannot = transition.vote, transition.ballot(person).cannot
    [name], back = labels(vote, [option]), None if screen.from_question else Screen("ballot")
    if screen.kind == "least":
        entry, notice = statements.least(vote, option, cannot), members.MARKED_LEAST
    elif option in cannot:
        transition.record(person, LogEntry("can", ((option,),)))
        return Reply(back, members.UNMARKED_CANT.format(name=name))
    else:
        entry, notice = statements.cant(vote, option), members.MARKED_CANT
    return Reply(back, lines(notice.format(name=name), _overrule(transition, person, entry)))
