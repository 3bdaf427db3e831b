"""Voting by the card's own buttons, with no message but the card and the result."""

from itertools import permutations

import pytest

from regretless_bot.votes.lifecycle import UNFOLDED_SECONDS
from regretless_bot.votes.progress import UNDO_WINDOW
from tests.support.world import FOLD, LUNCH, choices

TASTE = ["Sushi", "Thai", "Tacos", "Pizza"]
MORE, ENOUGH = "One more would help", "enough for now"


async def tap(world, user, card, *labels):
    """The last pop-up."""
    for label in labels:
        press = await world.press(user, label, card)
    return press.answer_text


async def visit(world, user, card, taste):
    for name in taste:
        if ENOUGH in await tap(world, user, card, name):
            return
    raise AssertionError("The pop-up never let them go.")


async def test_a_whole_vote_needs_no_message(world):
    card = await world.open()
    keyboard, options = card.keyboard, ["1. Thai", "2. Pizza", "3. Sushi", "4. Tacos"]
    assert card.labels == [*options, "Undo", "My ballot", "Vote", FOLD]
    first = await tap(world, world.bo, card, "Sushi")
    assert "Sushi is your favourite" in first and MORE in first
    assert "1 of 4 voted" in card.text and card.keyboard == keyboard
    for user in world.group.members:
        await visit(world, user, card, TASTE)
    await world.wait(UNDO_WINDOW)
    assert world.result().text.startswith("🏆 Sushi") and "not certain" not in world.result().text
    assert world.group.bot_messages[-2:] == [card, world.result()]
    assert not any(u.private.messages or world.group.only_for(u) for u in world.group.members)
    assert "has ended" in await tap(world, world.bo, card, keyboard[0][0])


async def test_repeated_taps_do_no_harm_and_undo_takes_back_one_step(world):
    card, bo = await world.open(), world.bo
    assert "don't count" in await tap(world, bo, card, "My ballot")
    assert "nothing to undo" in await tap(world, bo, card, "Undo")
    assert not (await world.votes())[0].members
    assert "Tacos is your number 2" in await tap(world, bo, card, "Sushi", "Sushi", "Tacos")
    assert "already your number 1" in await tap(world, bo, card, "Sushi")
    own = await world.press(bo, "My ballot", card)
    assert own.alert and "Sushi > Tacos > the rest" in own.answer_text
    assert "your pick of Tacos" in await tap(world, bo, card, "Undo")
    assert "double tap" in await tap(world, bo, card, "Undo")
    assert "Sushi > the rest" in await tap(world, bo, card, "My ballot")
    await world.wait(2)
    assert "don't count" in await tap(world, bo, card, "Undo") and "0 of 4 voted" in card.text


async def test_one_ballot_follows_a_member_everywhere(world):
    await world.restart(ballots_in_groups=True)
    card, bo = await world.open("Letter? A, B, C, D, E, F"), world.bo
    await tap(world, bo, card, "3. C", "Vote")
    await world.press(bo, "F", world.group.only_for(bo)[-1])
    await tap(world, bo, card, "Vote in private")
    await world.press(bo, "A")
    assert "B is your number 4" in await tap(world, bo, card, "2. B")
    assert "C > F > A > B > the rest" in await world.whisper(bo, "/mine")
    assert "1 of 4 voted" in card.text


async def test_a_tap_on_a_card_that_has_changed_means_what_its_button_said(world):
    card, bo = await world.open(), world.bo
    thai, pizza = card.button("Thai"), card.button("Pizza")
    opening = next(m for m in world.group.messages if m.text.startswith("/vote"))
    world.ann.edit(opening, "/vote Where do we eat?\nCurry\nSushi\nThai\nTacos")
    await world.settle()
    assert "no longer on the list" in await tap(world, bo, card, pizza)
    assert "Thai is your favourite" in await tap(world, bo, card, thai)
    await world.say(world.ann, "/add Ramen")
    assert "Sushi is your number 2" in await tap(world, bo, card, "Sushi")
    await tap(world, bo, card, "Tacos")
    await world.say(world.ann, "/add Soup")
    await tap(world, bo, card, "Soup")
    assert "Thai > Sushi > Tacos > Soup > the rest" in await tap(world, bo, card, "My ballot")


async def test_a_tap_takes_back_a_cant_and_says_so(world):
    card = await world.open()
    await world.join(world.bo, card, "🚫 pizza")
    assert "no longer marked" in await tap(world, world.bo, card, "Pizza")


@pytest.mark.parametrize("others", [1, 2])
async def test_pop_ups_tell_nothing_of_fewer_than_three_other_ballots(world, others):
    seen = set()
    for taste in list(permutations(TASTE))[::9]:
        group = world.add_group("Club", people := world.add_people(3))
        card = await world.open(LUNCH, group)
        for user in people[:others]:
            await visit(world, user, card, taste)
        seen.add(tuple([await tap(world, people[-1], card, name) for name in TASTE]))
    assert len(seen) == 1


async def test_a_tap_goes_round_the_marks_and_the_rest_can_be_fine(world):
    card, bo = await world.open("Where? Park, Pub, Home\nrule: approval"), world.bo
    assert "Tap any that you can't accept" in card.text
    for said in ("No: Pub", "If need be: Pub", "Fine: Pub", "No: Pub"):
        assert said in await tap(world, bo, card, "Pub")
        await world.wait(2)
    for user in world.group.members:
        assert ENOUGH in await tap(world, user, card, "The rest are fine", "The rest are fine")
    assert "Fine: Park, Home\nNo: Pub" in await tap(world, bo, card, "My ballot")
    await tap(world, world.cy, card, "Home")
    await world.wait(UNDO_WINDOW)
    assert world.result().text.startswith("🏆 Park")


async def test_seats_ask_for_every_place_until_a_member_is_done(world):
    card, bo, done = await world.open(f"{LUNCH}\nseats: 2"), world.bo, "Done: none of the rest"
    assert "favourite first" in await tap(world, bo, card, done)
    assert done in await tap(world, bo, card, "Tacos")
    assert ENOUGH in await tap(world, bo, card, done, done)
    assert "Tacos > Thai = Pizza = Sushi" in await tap(world, bo, card, "My ballot")
    assert "Tacos > the rest" in await tap(world, bo, card, "Undo", "My ballot")


async def test_a_marked_card_says_what_a_tap_means_and_what_is_unanswered(world):
    card, bo = await world.open("Where? Park, Pub, Home\nrule: approval"), world.bo
    assert card.labels[:3] == ["🚫 1. Park", "🚫 2. Pub", "🚫 3. Home"] and "Twice" not in card.text
    first = await tap(world, bo, card, "Pub")
    assert "again for 🤔 if need be" in first and "don't count as fine until" in first
    assert "double tap" in await tap(world, bo, card, "Pub")
    assert "No: Pub\nNot answered: Park, Home" in await tap(world, bo, card, "My ballot")
    await world.wait(2)
    undone = await tap(world, bo, card, "Pub", "Undo")
    assert "If need be: Pub\nIt now stands as:\nNo: Pub" in undone
    await world.wait(2)
    assert "stands as:\nNot answered: Pub" in await tap(world, bo, card, "Undo")


async def test_a_tap_lifts_an_option_out_of_the_rest(world):
    card, bo = await world.open(f"{LUNCH}\nseats: 2"), world.bo
    said = await tap(world, bo, card, "Tacos", "Done: none of the rest", "Pizza")
    assert "Noted: Pizza is your number 2" in said and "clashes" not in said
    assert "Tacos > Pizza > Thai = Sushi" in await tap(world, bo, card, "My ballot")


async def test_an_added_option_is_named_as_unplaced_and_then_with_what_it_passed(world):
    card, bo = await world.open(), world.bo
    await tap(world, bo, card, *TASTE)
    await world.say(world.ann, "/add Soup")
    assert "Tacos > Pizza\nNot placed yet: Soup" in await tap(world, bo, card, "My ballot")
    assert "Soup is your number 4, above Pizza." in await tap(world, bo, card, "Soup")
    assert "Not placed" not in await tap(world, bo, card, "My ballot")


@pytest.mark.parametrize("pick", ["Thai", "Sushi"])
async def test_removing_asks_for_another_look_whoever_picked_it(world, pick):
    await tap(world, world.bo, await world.open(), pick)
    plea = "Removed Thai. If you had picked what is gone, please look at your ballot again."
    assert (await world.say(world.ann, "/remove Thai")).endswith(plea)


async def test_the_note_on_time_zones_does_not_read_as_a_choice(world):
    card = await world.open("Call? tomorrow 10:00, tomorrow 15:00", command="when")
    await world.press(world.bo, "Vote", card)
    assert "By your own clock, the earliest time is" in world.screen(world.bo).text


async def test_a_ballot_too_long_for_a_pop_up_is_given_by_the_cards_numbers(world):
    names = [f"- The rather long name of option {letter}" for letter in "ABCDEFGHIJKL"]
    card = await world.open("\n".join(["Which?", *names]))
    await tap(world, world.bo, card, *card.buttons[11:0:-1])
    own = await tap(world, world.bo, card, "My ballot")
    assert " > ".join(map(str, range(12, 0, -1))) in own


@pytest.mark.parametrize(
    "text",
    [
        f"{LUNCH}\nshuffle: on",
        f"{LUNCH}\nquestions: pairs",
        f"Which? {', '.join('ABCDEFGHIJKLM')}",
    ],
)
async def test_some_votes_keep_the_plain_card(world, text):
    card = await world.open(text)
    assert card.labels[:4] == ["Vote", "Decide now", "More time", "Close"]
    await world.press(world.bo, "Vote", card)
    assert choices(world.screen(world.bo))


async def test_the_organisers_buttons_unfold_below_the_others_for_a_while(world):
    card = await world.open()
    folded = card.labels
    assert "Only admins" in await tap(world, world.bo, card, FOLD) and card.labels == folded
    await tap(world, world.ann, card, FOLD, FOLD)
    await tap(world, world.bo, card, "Thai")
    assert card.labels == [*folded, "Decide now", "More time", "Close"]
    close = card.button("Close")
    await world.wait(UNFOLDED_SECONDS)
    assert card.labels == folded
    await tap(world, world.ann, card, close)
    assert world.result()


async def test_someone_who_was_removed_cannot_tap(world):
    card = await world.open()
    world.group.kick(world.cy)
    assert (await world.press(world.cy, "Thai", card)).alert and "0 of 3 voted" in card.text
