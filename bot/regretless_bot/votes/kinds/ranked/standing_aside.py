"""The list on which a member marks the options that they have no opinion on."""

from regretless_bot.limits import Refusal
from regretless_bot.votes.member_events import Action, Press
from regretless_bot.votes.members import LogEntry, Mark, Screen
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import refusals


def press(transition: Transition, event: Press, screen: Screen) -> Reply | None:
    """The list stays open, since few mark only one."""
    ballot = transition.ballot(event.person)
    if not transition.kind.no_opinion(transition.vote):
        return None
    if event.action == Action.MARK:
        option, mark = divmod(event.argument, len(Mark))
        if option not in ballot.live:
            raise Refusal(refusals.OLD_BUTTON)
        if (is_marked := mark == Mark.YES) != (option in ballot.aside):
            transition.record(
                event.person, LogEntry("aside" if is_marked else "judge", ((option,),))
            )
        return Reply(screen)
    if event.action == Action.INVERT:
        known = LogEntry("judge", (tuple(sorted(ballot.aside)),))
        transition.record(event.person, LogEntry("aside", (tuple(ballot.judged),), also=(known,)))
        return Reply(Screen("aside", from_question=screen.from_question))
    return None
