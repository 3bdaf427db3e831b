"""Drafts and edits of the opening message, through the chat."""

from tests.support.world import LUNCH

UNCLEAR = "/vote Lunch? Thai, Pizza and Sushi"


async def send(world, text, user=None, **options):
    """Returns the user's message, and the bot's last one."""
    message = (user or world.ann).say(world.group, text, **options)
    await world.settle()
    return message, world.group.bot_messages[-1]


async def edit(world, message, text):
    message.sender.edit(message, text)
    await world.settle()
    return world.group.bot_messages[-1]


async def tap(world, draft, *labels):
    for label in labels:
        await world.press(world.ann, label, draft)


async def only_vote(world):
    [vote] = await world.votes()
    return vote


async def test_a_draft_is_its_authors_survives_a_restart_and_opens_once(world):
    _, draft = await send(world, f"{UNCLEAR}\ncloses: 20m")
    assert draft.text.startswith("📝") and "3. Sushi" in draft.text
    assert not any(label.startswith("Vote") for label in draft.labels)
    world.group.promote(world.cy)
    for user, label in [(world.bo, "Open"), (world.cy, "Open"), (world.cy, "Cancel")]:
        assert "Only" in (await world.press(user, label, draft)).answer_text
    assert await world.say(world.bo, "nice", reply_to=draft) == "" and not await world.votes()
    await tap(world, draft, "One: “Pizza and Sushi”")
    await world.restart()
    await world.wait(3600)
    presses = [world.ann.press(draft, "Open") for _ in range(2)]
    await world.settle()
    vote = await only_vote(world)
    assert vote.names == ["Thai", "Pizza and Sushi"] and vote.deadline == world.now + 1200
    assert "open already" in presses[1].answer_text and not draft.buttons


async def test_any_admin_may_open_an_anonymous_admins_draft(world):
    _, draft = await send(world, "/vote Lunch? Thai, Pizza\nI'm paying!", anonymous=True)
    assert "Only admins" in (await world.press(world.bo, "Open", draft)).answer_text
    world.group.promote(world.bo)
    await world.press(world.bo, "Open", draft)
    vote = await only_vote(world)
    assert (vote.description, vote.opener) == ("I'm paying!", None)


async def test_a_deadline_that_has_passed_is_asked_about(world):
    _, draft = await send(world, f"{UNCLEAR}\ncloses: 13:00")
    await world.wait(2 * 3600)
    await tap(world, draft, "Open")
    assert "has passed" in draft.text and not await world.votes()
    _, draft = await send(world, "18:00", reply_to=draft)
    await tap(world, draft, "Open")
    assert (await only_vote(world)).deadline == world.now + 4 * 3600


async def test_a_bare_vote_leads_through_every_step(world):
    _, draft = await send(world, "/vote")
    await tap(world, draft, "Pick several")
    _, draft = await send(world, "Games, or what?", reply_to=draft)
    options, draft = await send(world, "Chess, Go, Pocker", reply_to=draft)
    await tap(world, draft, "2", "best liked", "1 hour", "Settings", "Shuffle", "Back")
    _, refusal = await send(world, "rule: dictator", reply_to=draft)
    _, draft = await send(world, "rule: veto", reply_to=refusal)
    _, draft = await send(world, "Darts", reply_to=draft)
    assert sum(bool(message.buttons) for message in world.group.bot_messages[1:]) == 1
    await tap(world, draft, "Open")
    await edit(world, options, "Chess, Go, Poker")
    vote = await only_vote(world)
    assert (vote.title, vote.names) == ("Games, or what?", ["Chess", "Go", "Poker", "Darts"])
    assert (vote.terms.goal, vote.terms.shuffle, vote.terms.rule) == ("top2", True, "veto")
    assert vote.deadline == world.now + 3600


async def test_a_decision_with_parts_step_by_step(world):
    _, draft = await send(world, "/vote")
    await tap(world, draft, "A decision with parts")
    _, draft = await send(world, "Offsite", reply_to=draft)
    parts = "Place: Lisbon, Berlin\nStay: hotel +900, cabin +600\nnever: Berlin, cabin"
    _, draft = await send(world, parts, reply_to=draft)
    await tap(world, draft, "3 days")
    assert "900" in draft.text and "Berlin + cabin" in draft.text
    await tap(world, draft, "Open")
    assert (await only_vote(world)).catalogue


async def test_a_table_with_notes_gets_a_draft_that_keeps_the_file(world):
    table = b"Attribute,Value,Colour\nPlace,Lisbon,red\nPlace,Berlin,\nStay,hotel,\nStay,cabin,\n"
    _, draft = await send(world, "/build Offsite", document=("trip.csv", table))
    assert "⚠️" in draft.text and "Colour" in draft.text and "Place: Lisbon, Berlin" in draft.text
    await world.restart()
    await tap(world, draft, "Open")
    assert "Lisbon" in (await only_vote(world)).catalogue


async def test_an_edit_corrects_a_draft_and_outdates_its_buttons(world):
    message, draft = await send(world, UNCLEAR)
    stale = draft.button("Open")
    await edit(world, message, "/vote Dinner? Thai, Pizza and Pho")
    assert "3. Pho" in draft.text
    assert "just changed" in (await world.press(world.ann, stale, draft)).answer_text
    await tap(world, draft, "Cancel")
    assert await edit(world, message, f"/vote {LUNCH}") is draft and not await world.votes()


async def test_an_edit_corrects_a_vote_until_someone_answers(world):
    message, card = await send(world, "/vote Lunch? Thai, Piza\ncloses: 20m")
    deadline = (await only_vote(world)).deadline
    await world.wait(60)
    assert await edit(world, message, message.text) is card
    await edit(world, message, "/vote Lunch? Thai, Pizza\ncloses: 20m")
    assert "2. Pizza" in card.text and (await only_vote(world)).deadline == deadline
    assert "changed nothing" in (await edit(world, message, "/vote Lunch? Thai")).text
    draft = await edit(world, message, UNCLEAR)
    assert "Sushi" not in card.text
    await tap(world, draft, "Apply")
    assert "3. Sushi" in card.text
    await world.join(world.bo, card, "Thai")
    assert "answered" in (await edit(world, message, f"/vote {LUNCH}")).text
    assert (await only_vote(world)).title == "Lunch?"


async def test_an_edit_retries_a_refused_vote_and_reruns_nothing_else(world):
    message, _ = await send(world, "/vote Lunch?")
    assert (await edit(world, message, f"/vote {LUNCH}")).text.startswith("🗳")
    addition, last = await send(world, "/add Ramen")
    for edited, text in [(addition, "/add Pho"), (addition, UNCLEAR), (message, "/cancel")]:
        assert await edit(world, edited, text) is last
    vote = await only_vote(world)
    assert vote.is_open and vote.names[-1] == "Ramen"


async def test_a_question_alone_is_asked_for_its_options(world):
    _, asking = await send(world, "/vote should we keep the cat")
    _, draft = await send(world, "Yes\nNo", reply_to=asking)
    await send(world, "Starten", reply_to=draft)
    vote = await only_vote(world)
    assert (vote.title, list(vote.names)) == ("should we keep the cat", ["Yes", "No"])


async def test_a_reply_is_a_comment_unless_it_is_added_and_may_cancel(world):
    _, draft = await send(world, UNCLEAR)
    _, draft = await send(world, "looks good", reply_to=draft)
    _, draft = await send(world, "/add we eat at home", reply_to=draft)
    assert "4. we eat at home" in draft.text and "5. " not in draft.text
    await send(world, "cancel", reply_to=draft)
    assert "Lunch" not in draft.text and not await world.votes()


async def test_a_reply_to_the_opening_message_finds_its_vote_and_no_other(world):
    lunch, lunch_card = await send(world, f"/vote {LUNCH}")
    _, draft = await send(world, UNCLEAR)
    assert "is a draft" in await world.say(world.ann, "/close", reply_to=draft)
    day_card = await world.open("Day? Mon, Tue")
    await world.say(world.ann, "/add Ramen", reply_to=lunch)
    assert "Ramen" in lunch_card.text and "Ramen" not in day_card.text


async def test_the_largest_draft_fits_a_message(world):
    options = "\n".join(f"{n} {'x' * 50}" for n in range(48))
    doubts = "\n".join(f"{letter * 9}: {'y' * 60}" for letter in "abcdefg")
    _, draft = await send(world, f"/vote {'t' * 299}?\n{options}\n{doubts}")
    assert "2 more to check" in draft.text and not world.malformed_requests()


async def test_a_reply_that_speaks_of_a_setting_is_no_option(world):
    _, draft = await send(world, UNCLEAR)
    await world.say(world.ann, "close at 13:30\ndo this every Friday", reply_to=draft)
    shown = world.group.bot_messages[-1].text
    assert "Closes Tue 2 Mar, 13:30" in shown and "Repeats" in shown and "close at" not in shown


async def test_a_group_is_asked_for_its_time_zone_once(world):
    _, draft = await send(world, f"/vote {LUNCH}\ncloses: 18:30")
    assert "Which time zone" in draft.text and not await world.votes()
    _, draft = await send(world, "Athens", reply_to=draft)
    await tap(world, draft, "Open")
    vote = await only_vote(world)
    assert "Athens" not in vote.names and vote.deadline == world.now + 4.5 * 3600
    _, card = await send(world, "/vote Day? Mon, Tue\ncloses: 19:00")
    assert card.text.startswith("🗳") and "19:00 (Europe/Athens)" in card.text


async def test_utc_is_an_answer_too(world):
    _, draft = await send(world, f"/vote {LUNCH}\ncloses: 18:30")
    await tap(world, draft, "Open")
    _, card = await send(world, "/vote Day? Mon, Tue\ncloses: 19:00")
    assert card.text.startswith("🗳")


async def test_three_bare_lines_below_the_command_have_no_title(world):
    _, draft = await send(world, "/vote\nThai\nPizza\nSushi")
    await tap(world, draft, "Open")
    assert (await only_vote(world)).names == ["Thai", "Pizza", "Sushi"]


async def test_the_card_offers_a_fix_until_someone_answers(world):
    _, card = await send(world, "/vote Lunch?\nThai\nPizza\nSushi\nAnna")
    assert "Only" in (await world.press(world.bo, "Fix", card)).answer_text
    fix = await world.folded(card, "Fix")
    await tap(world, card, "Fix")
    _, draft = await send(world, "remove 4", reply_to=world.group.bot_messages[-1])
    assert "Anna" in card.text
    await tap(world, draft, "Apply")
    assert (await only_vote(world)).names == ["Thai", "Pizza", "Sushi"] and "Anna" not in card.text
    await world.join(world.bo, card, "Thai")
    await world.wait(60)
    assert not any("Fix" in label for label in card.labels)
    assert "answered" in (await world.press(world.ann, fix, card)).answer_text
    await world.say(world.ann, "/close")
    await world.say(world.ann, "/again")
    again = world.group.bot_messages[-1]
    await world.folded(again, "Close")
    assert again.text.startswith("🗳") and not any("Fix" in label for label in again.labels)
