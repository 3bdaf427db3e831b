"""Button presses. Their data may be forged, so each is checked against the database."""

import re

from regretless_bot.chat import buttons, commands
from regretless_bot.chat.markup import body, plain
from regretless_bot.chat.presenter import CHOICE, SCREEN
from regretless_bot.chat.request import CHOICES, Command, Request
from regretless_bot.service.events import Action, Press
from regretless_bot.service.limits import Refusal
from regretless_bot.storage import chats, outbox
from regretless_bot.wording import refusals


async def handle_press(request: Request, data: str) -> None:
    match data.split(":"):
        case [buttons.SCREEN, vote_id, serial, action, argument] if (
            request.is_private and action in list(Action)
        ):
            press = Press(request.chat.id, _number(serial), Action(action), _number(argument))
            await request.apply(vote_id, press)
            if request.message_id:  # Whichever copy of the screen they pressed is the one to edit.
                request.work.write(
                    outbox.bind(request.chat.id, request.message_id, vote_id, SCREEN)
                )
        case [buttons.COMMAND, vote_id, name] if vote_id:
            await commands.run_from_button(request, Command(name, vote_id=vote_id))
        case [buttons.CHOICE, choice_id, index]:
            await _choose(request, choice_id, _number(index))
        case _:
            raise Refusal(refusals.OLD_BUTTON)


async def _choose(request: Request, choice_id: str, index: int) -> None:
    await request.work.hold(("choice", choice_id))
    stored = await chats.choice(request.desk.database, choice_id, request.chat.id)
    if stored is None or index >= len(offered := CHOICES.validate_json(stored[1])):
        raise Refusal(refusals.OLD_BUTTON)
    if stored[0] not in (None, request.user):
        raise Refusal(refusals.NOT_YOUR_BUTTON)
    if stored[0] is None:  # Asked of an anonymous admin, who could be any admin.
        await request.require_admin(request.chat.id)
    request.work.write(chats.drop_choice(choice_id))
    label, command = offered[index]
    chosen = body(plain(f"✓ {label}")) | {"topic": request.topic}
    request.work.send(
        outbox.Outgoing(request.chat.id, "edit", chosen, slot=f"{CHOICE}:{choice_id}")
    )
    request.wants_reply = True
    await commands.run(request, command)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,12}", text):
        raise Refusal(refusals.OLD_BUTTON)
    return int(text)
