"""What a member's taps and typed rankings add to their log."""

from dataclasses import dataclass, replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes import ballot_words, statements
from regretless_bot.votes.ballots import standing_entries, steps_taken
from regretless_bot.votes.member_events import Action, Press, Rank
from regretless_bot.votes.member_states import Change
from regretless_bot.votes.members import LogEntry, Member, Screen
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import label, labels
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import ballot_refusals, members, refusals, series
from regretless_bot.wording.text import Text, lines, offering

SKIPS_BEFORE_STOPPING = 3
_SECONDS_IN_MIND = 3600


@dataclass(frozen=True)
class Reply:
    """What the member sees next. Without a screen, that is their next question, if any."""

    screen: Screen | None = None
    notice: Text = ""


def can_undo(vote: VoteState, person: int) -> bool:
    if vote.members[person].has_just_stopped:
        return True
    last = standing_entries(vote.members[person].log)[-1:]
    # A comparison is spent once the shortlist has been drawn from it.
    return bool(last) and (vote.is_building or not last[0].configurations)


def rank(transition: Transition, event: Rank) -> Reply:
    vote, person = transition.vote, event.person
    member, named = vote.members[person], [name for tier in event.tiers for name in tier]
    if len(named) == 1 and not event.above_rest:
        [option] = statements.numbers_of(vote, named)
        shown = _question_in_mind(member, transition.now)
        if option in shown and not (event.disliked or event.cannot):
            record(transition, person, _best_of(shown, (option,)))
            others = labels(vote, (other for other in shown if other != option))
            return Reply(
                notice=members.read_as_answer(label(vote, named[0]), others, len(vote.live))
            )
        event = replace(event, above_rest=True)  # One name alone can only mean a favourite.
    entry = statements.typed(vote, transition.ballot(person), event)
    dropped = _overrule(transition, person, entry)
    has_rest = not set(vote.names) <= {*named, *event.disliked, *event.cannot}
    tiers = [[label(vote, name) for name in tier] for tier in event.tiers]
    echo = members.read_as(
        tiers, event.disliked, event.cannot, above_rest=event.above_rest, has_rest=has_rest
    )
    return Reply(notice=lines(echo, dropped))


def press(transition: Transition, event: Press, screen: Screen) -> Reply:
    """`screen` is the one that the button was on."""
    vote, person = transition.vote, event.person
    match event.action:
        case Action.PICK | Action.SAME | Action.SKIP if screen.asks and screen.kind != "marks":
            return _answer(transition, event, screen)
        case Action.PICK if screen.kind in ("least", "cant") and event.argument in vote.live:
            return _mark(transition, person, event.argument, screen)
        case Action.FINISH if screen.kind == "question":
            tiers = transition.ballot(person).as_finished()
            record(transition, person, LogEntry("ranking", tiers, shown=screen.options))
        case Action.AS_LAST_TIME if screen.offer:
            return _confirm(transition, event, screen, screen.offer)
        case Action.UNDO:
            return _undo(transition, person)
        case Action.RESUME:
            transition.note(person, Change.RESUMED)
        case Action.MORE:
            transition.note(person, Change.ASKED_FOR_MORE)
        case Action.CLEAR if not vote.is_building:
            record(transition, person, LogEntry("clear"))
            transition.note(person, Change.SET_BACK)
            return Reply(notice=members.CLEARED)
        case _:
            raise Refusal(refusals.OLD_BUTTON)
    return Reply()


def stop(transition: Transition, person: int) -> Reply:
    transition.note(person, Change.STOPPED, steps_since_stop=0)
    return Reply()


def _question_in_mind(member: Member, now: float) -> tuple[int, ...]:
    """Long after they walked away from a list, one name is a change of favourite."""
    options = (member.page or member.screen).options
    was_called = (member.pinged_at or 0) > member.active_at
    is_current = len(options) == 2 or was_called or now < member.active_at + _SECONDS_IN_MIND
    return options if is_current else ()


def record(transition: Transition, person: int, entry: LogEntry) -> None:
    member = transition.vote.members[person]
    if steps_taken(member.log) >= limits.MAX_LOG_ENTRIES:
        full = ballot_refusals.LOG_FULL.format(limit=limits.MAX_LOG_ENTRIES)
        raise Refusal(offering(full, "leave", ballot_refusals.START_AFRESH))
    since = member.steps_since_stop + member.stopped
    transition.update(person, log=(*member.log, entry), steps_since_stop=since)


def _overrule(transition: Transition, person: int, entry: LogEntry) -> Text:
    """Record a statement that may clash with earlier ones, and say what gave way."""
    earlier = transition.ballot(person)
    record(transition, person, entry)
    names = labels(transition.vote, range(len(transition.vote.options)))
    dropped = transition.ballot(person).dropped_from(earlier)
    cannot = transition.ballot(person).cannot  # That these sink goes without saying.
    pairs = [(names[a], names[b], tied) for a, b, tied in dropped if a not in cannot]
    changes = [members.dropped(pairs)]
    unmarked = sorted(earlier.cannot - cannot)
    changes += [members.UNMARKED_CANT.format(name=names[option]) for option in unmarked]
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
        record(transition, person, LogEntry("skip", shown=shown, configurations=configurations))
        has_had_enough = transition.ballot(person).skips_in_a_row >= SKIPS_BEFORE_STOPPING
        return stop(transition, person) if has_had_enough else Reply()
    name: Text | None
    if configurations:
        entry = LogEntry("compare", configurations=configurations, favourite=picked)
        name = None if picked is None else members.parts(configurations[picked])
    else:
        entry = _best_of(shown, shown if picked is None else (picked,))
        name = None if picked is None else labels(transition.vote, [picked])[0]
    record(transition, person, entry)
    return Reply(notice=members.noted(name))


def _confirm(transition: Transition, event: Press, screen: Screen, offer: LogEntry) -> Reply:
    """An argument of 1 or 2 also says that the newcomer is better, or worse."""
    pair = screen.newcomer if event.argument else None
    more = (pair if event.argument == 1 else (pair[1], pair[0]),) if pair else ()
    record(transition, event.person, replace(offer, kept=offer.kept + more, shown=screen.options))
    transition.set_screen(event.person, Screen("done"))
    chains = ([[name] for name in labels(transition.vote, each)] for each in more)
    return Reply(notice=lines(series.CONFIRMED, *map(members.chain, chains)))


def _mark(transition: Transition, person: int, option: int, screen: Screen) -> Reply:
    vote, cannot = transition.vote, transition.ballot(person).cannot
    [name], back = labels(vote, [option]), None if screen.from_question else Screen("ballot")
    if screen.kind == "least":
        entry, notice = statements.least(vote, option, cannot), members.MARKED_LEAST
    elif option in cannot:
        record(transition, person, LogEntry("can", ((option,),)))
        return Reply(back, members.UNMARKED_CANT.format(name=name))
    else:
        entry, notice = statements.cant(vote, option), members.MARKED_CANT
    return Reply(back, lines(notice.format(name=name), _overrule(transition, person, entry)))


def _undo(transition: Transition, person: int) -> Reply:
    vote = transition.vote
    if not can_undo(vote, person):
        raise Refusal(ballot_refusals.NOTHING_TO_UNDO)
    # Even if the same question follows, a second tap must not undo a second step.
    transition.set_screen(person, Screen("done"))
    transition.note(person, Change.SET_BACK)
    if vote.members[person].has_just_stopped:
        transition.note(person, Change.RESUMED)
        return Reply(notice=members.UNDID_STOP)
    undone = standing_entries(vote.members[person].log)[-1]
    record(transition, person, LogEntry("undo"))
    screen = None
    if undone.configurations:
        number = len(transition.ballot(person).comparisons) + 1
        screen = Screen("comparison", configurations=undone.configurations, number=number)
    elif undone.kind == "marks":
        shown = tuple(option for option in undone.shown if option in vote.live)
        screen = transition.question_screen(person, shown) if shown else None
    elif transition.ballot(person).are_unordered(undone.shown):
        screen = transition.question_screen(person, undone.shown)
    return Reply(screen, ballot_words.undone(vote, undone))
