"""Who is spoken to in which language, and that nothing is left in English."""

import re
from contextlib import suppress
from random import Random

import pytest

from regretless.errors import RegretlessError
from regretless_bot.conversation.kinds_on_offer import KINDS as KINDS_OF_DRAFT
from regretless_bot.platforms.telegram import connector
from regretless_bot.playground.standin import NotPossible
from regretless_bot.reading.opening.messages import read_build
from regretless_bot.reading.opening.proposals import Answers, Attachment
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import group, members, web
from regretless_bot.wording.card import HOW_TO_RANK
from regretless_bot.wording.languages import NAMES, translation
from tests import translations
from tests.support.world import LUNCH, NOON, open_world

OPTIONS = "Ёлка?\nдуб\nклён\nлипа\nива\nбук"
KINDS = [
    f"/vote {OPTIONS}\nrepeat: fridays 10:00\ntake turns: on\nstandings: on",
    f"/vote {OPTIONS}\ngoal: top2\nthreshold: 1.5\nhead start: дуб 0.5\nturnout: 2",
    f"/vote {OPTIONS}\nrule: instant-runoff",
    f"/vote {OPTIONS}\nrule: schulze",
    f"/vote {OPTIONS}\nseats: 2",
    f"/vote {OPTIONS}\nrule: approval",
    f"/vote {OPTIONS}\nnominations: 1h, 2 each",
    "/when wed-fri 10:00",
    "/build Ёлка\nгде: лес +900€, дом +100.50€\nкогда: май, июнь\nnever: лес, май\nbudget: 950",
]


def said(sentence, code):
    return sentence.worded(translation(code))


def all_that_was_shown(world):
    for call in world.telegram.calls:
        if call.method != "setMyCommands":
            text = call.parameters.get("text") or call.parameters.get("caption") or ""
            rows = (call.parameters.get("reply_markup") or {}).get("inline_keyboard", [])
            yield re.sub("<[^>]*>|&[a-z]+;", "", text)
            yield from (button["text"] for row in rows for button in row)


async def tap_about(world, user, newest, random, taps):
    for _ in range(taps):
        if buttons := [button for button in newest().buttons if button.data]:
            with suppress(NotPossible):
                await world.press(user, random.choice(buttons[:3] * 3 + buttons), newest())


async def test_no_kind_of_vote_shows_any_english(tmp_path, pseudo):
    async with open_world(tmp_path / "votes.db", ballots_in_groups=True) as world:
        ann, bo, cy, random = world.ann, world.bo, world.cy, Random(1)
        ann.language = bo.language = cy.language = pseudo
        world.telegram.calls.clear()
        chat = world.add_group("Клуб", [bo, cy, world.di])
        for kind in KINDS:
            await world.say(ann, kind, chat)
            card = next(m for m in reversed(chat.bot_messages) if m.text.startswith("🗳"))
            if "nominations" in kind:
                await world.say(bo, "ель", chat, reply_to=card)
                await world.say(ann, "/go", chat)
            await tap_about(world, bo, lambda card=card: card, random, 4)
            row = next(row for row in card.keyboard if row[0].data.endswith(":ballot"))
            await world.press(bo, row[0], card)
            await tap_about(world, bo, lambda: chat.only_for(bo)[-1], random, 6)
            await world.press(cy, row[1], card)
            await tap_about(world, cy, lambda: world.screen(cy), random, 4)
            for text in ("/mine", "дуб > ива", "чепуха"):
                await world.whisper(cy, text)
            for command in ("/status", "/remind", "/extend", "/add", "/go"):
                await world.say(ann, command, chat)
            await world.wait(1200)
            await world.whisper(cy, "1 > 2")
            for command in ("/close", "/export"):
                await world.say(ann, command, chat)
            result = world.results(chat)[-1]
            await world.press(bo, result.buttons[0], result)
        for command in ("/vote", "/when", "/vote Ёлка? дуб, ива and бук"):
            await world.say(ann, command, chat)
            await tap_about(world, ann, lambda: chat.bot_messages[-1], random, 6)
        for command in ("/help", "/history", "/repeat", "/settings", "/settings rule: чепуха"):
            await world.say(ann, command, chat)
        for command in ("/start", "/help", "/forget"):
            await world.whisper(cy, command)
        assert len(world.results(chat)) == len(KINDS)
        typed = r"/[a-z]+(@\w+)?|UTC|ива and бук|\b[AB]\b"
        left = [t for t in all_that_was_shown(world) if re.search("[A-Za-z]", re.sub(typed, "", t))]
        assert not left, left


@pytest.mark.parametrize("code", sorted(NAMES.keys() - {"en"}))
def test_no_translation_is_missing_stale_or_has_wrong_placeholders(code):
    assert sorted(translations.faults(translations.read(code))) == []


def test_the_check_finds_each_kind_of_fault():
    catalogue = translations.read("de")
    del catalogue["Vote"]
    catalogue.add("Gone", "Weg")
    catalogue["Close"].string = ""
    catalogue["Closes {time}"].string = "Endet am {zeit}"
    kinds = sorted(fault.partition(":")[0] for fault in translations.faults(catalogue))
    assert kinds == ["missing", "stale", "untranslated", "wrong placeholders"]


@pytest.mark.parametrize("code", NAMES)
def test_the_examples_that_people_are_shown_open_without_a_doubt(code):
    examples = [(kind.read, said(kind.example, code)) for kind in KINDS_OF_DRAFT.values()]
    examples += [(read_build, "?" + said(web.PARTS_HINT, code).partition(":")[2])]
    for read, example in examples:
        proposal = read(example, Terms(), NOON, None, Answers())
        assert not proposal.doubts and not proposal.notes, example


@pytest.mark.parametrize(
    ("rules", "table"),
    [
        ("бюджет: 5", ""),
        ("нельзя: лес\nнельзя: дом", ""),
        ("лес требует май\nлес требует июнь\nнельзя: дом", ""),
        ("нельзя: лес или май, июнь", ""),
        ("нельзя: луг, май\nлес требует\nлес требует дом\nчепуха какая", ""),
        ("еда: суп +5€, каша +3$", ""),
        ("правило: одобрение", ""),
        ("", "где,требует,когда\nлес,апрель,май\nдом,май,июнь\nсад,июнь,июль"),
        ("", "где,несовместимо с,когда\nлес,апрель,май\nдом,май,июнь\nсад,июнь,июль"),
    ],
)
def test_a_refused_build_is_explained_without_english(pseudo, rules, table):
    file = Attachment("ёлка", table.encode()) if table else None
    parts = "" if table else "где: лес +900, дом +100\nкогда: май, июнь\n"
    with pytest.raises(RegretlessError) as refusal:
        read_build(f"Ёлка\n{parts}{rules}", Terms(), NOON, file, Answers())
    cause = refusal.value.cause
    assert "апрель" in str(cause) or not table
    assert not re.search("[A-Za-z]", said(cause, "ru") + said(cause, pseudo))
    english = set(re.findall("[a-z]{3,}", str(cause)))
    assert english.isdisjoint(set(re.findall(r"\w+", said(cause, "es"))) - {"hotel", "hostel"})


async def test_a_person_follows_their_app_until_they_choose(world):
    world.bo.language = "pt-BR"
    card = await world.open()
    await world.join(world.bo, card)
    assert (
        said(members.your_choice(1), "pt") in world.screen(world.bo).text and "Vote" in card.labels
    )
    await world.whisper(world.bo, "/language")
    await world.press(world.bo, "Deutsch")
    await world.restart()
    assert said(members.HELP, "de") in await world.whisper(world.bo, "/help")
    await world.whisper(world.bo, "/language auto")
    assert said(members.HELP, "pt") in await world.whisper(world.bo, "/help")
    world.bo.language = "fi"
    assert "/language" in await world.whisper(world.bo, "/language Klingon")
    assert str(members.HELP) in await world.whisper(world.bo, "/help")


@pytest.mark.parametrize("kind", ["group", "supergroup"])
async def test_a_group_starts_in_the_language_of_whoever_added_the_bot(world, kind):
    await world.settle()
    world.ann.language = "es"
    chat = world.add_group("Club", [world.bo], kind=kind)
    await world.settle()
    assert said(group.GREETING, "es") in chat.bot_messages[0].text
    assert str(group.HELP) in await world.say(world.ann, "/help")
    world.ann.language = "de"
    if kind == "group":
        chat.migrate()
    card = await world.open(LUNCH, chat)
    assert said(HOW_TO_RANK, "es") in card.text
    assert said(HOW_TO_RANK, "ru") in (await world.open(f"{LUNCH}\nlanguage: ru", chat)).text
    await world.say(world.bo, "/language en", chat)
    assert said(HOW_TO_RANK, "es") in card.text
    await world.say(world.ann, "/settings language: Português", chat)
    assert said(HOW_TO_RANK, "pt") in card.text


async def test_each_language_has_its_menu(world, monkeypatch):
    monkeypatch.setattr(connector, "NAMES", NAMES)
    await world.restart()
    for code in NAMES:
        world.bo.language = code
        menu = world.telegram.menu(world.bo, world.group)
        assert menu["vote"] == said(group.START_VOTE, code)
