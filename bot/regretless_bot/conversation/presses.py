"""Button presses. Their data may be forged, so each is checked against the database."""

from regretless_bot.conversation import (
    choices,
    commands,
    drafting,
    guests,
    intents,
    joining,
    nominating,
    repeating,
    voting,
)
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.draft_taps import DraftTap
from regretless_bot.conversation.presenter import SCREEN
from regretless_bot.conversation.request import Command, Request
from regretless_bot.limits import Refusal
from regretless_bot.storage import outbox
from regretless_bot.votes.member_events import Action, Press
from regretless_bot.wording import refusals


async def handle_press(request: Request, intent: Intent) -> None:
    match intent:
        case intents.Answer(vote_id, action=Action.CLEAR_MEMORY):
            await voting.clear_memory(request, vote_id)
        case intents.StepSeries(series_id, step, next_at):
            await repeating.on_press(request, series_id, step, next_at)
        case intents.Answer(vote_id, serial, action, argument) if request.person is not None:
            press = Press(request.person, serial, action, argument)
            if not request.is_private:
                await joining.act_in_room(request, vote_id, press)
                return
            await request.apply(vote_id, press)
            # Whichever copy of the screen they pressed is the one to edit.
            if request.platform.takes_messages:
                request.transaction.write(
                    outbox.bind(request.chat.address, request.origin.message_id, vote_id, SCREEN)
                )
        case intents.TakeBack(vote_id, digest, count):
            await nominating.take_back(request, vote_id, digest, count)
        case intents.AskAboutLink(vote_id, mark):
            await guests.on_press(request, vote_id, mark)
        case intents.OnVote(vote_id):
            name = intent.layout.rpartition(":")[2]
            await commands.run_from_button(request, Command(name, vote_id=vote_id))
        case intents.Choose(choice_id, index):
            await choices.choose(request, choice_id, index)
        case DraftTap():
            await drafting.on_press(request, intent)
        case _:
            raise Refusal(refusals.OLD_BUTTON)
