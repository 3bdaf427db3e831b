"""People type in Russian, Spanish, Portuguese and German, and get what English would give."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from regretless_bot.limits import Refusal
from regretless_bot.reading import lexicons, terms, times
from regretless_bot.reading.ballots.marks import read_marks
from regretless_bot.reading.ballots.rankings import Ambiguous, read_ranking
from regretless_bot.reading.changes import read_changes, read_step
from regretless_bot.reading.lexicons.table import spellings, unaccented
from regretless_bot.reading.lexicons.time_words import DAY
from regretless_bot.reading.opening.messages import read_build, read_vote
from regretless_bot.reading.opening.motions import read_motion
from regretless_bot.reading.opening.proposals import Answers
from regretless_bot.reading.times.repeats import read_repeat
from regretless_bot.reading.times.slots import Slot, read_slots, slot_name
from regretless_bot.votes.spec import Terms
from regretless_bot.wording.languages import translation
from tests.support.world import NOON  # Of Tuesday 2 March.

NAMES = ["Thai", "Pizza", "Sushi"]
PAGE = (Path(__file__).parents[2] / "docs/languages.md").read_text(encoding="utf-8")
ROWS = [
    row.replace("`", "").strip("| ").split(" | ")
    for row in re.findall(r"(?m)^\|.*(?:` \|.*){5}", PAGE.partition("## Typing")[2])
]


def vote(text, **picks):
    return read_vote(
        text.replace("⏎", "\n"), Terms(is_zone_chosen=True), NOON, None, Answers(picks)
    )


def plainly(proposal):
    assert not proposal.doubts and not proposal.notes
    return proposal.options, proposal.catalogue, replace(proposal.terms, closes_at=None)


def slots(text):
    read = read_slots(text, NOON, UTC)
    assert read.slots and not read.unread and not read.doubts
    return read.slots


def deadline(text):
    return f"{datetime.fromtimestamp(times.read_deadline(text, NOON, 'UTC'), UTC):%d.%m %H:%M}"


READERS = {
    "A setting": lambda text: plainly(vote(f"Lunch?⏎Thai⏎Pizza⏎Sushi⏎{text}")),
    "/settings": lambda text: terms.read_group_settings(text, Terms()),
    "/vote": lambda text: plainly(vote(f"Lunch? {text}")),
    "/motion": lambda text: plainly(read_motion(f"That we move\n{text}", Terms(), NOON)),
    "/extend": lambda text: times.read_deadline(text, NOON, "UTC", counted_from=NOON + 3600),
    "/when": slots,
    "/again": lambda text: read_changes(text, NAMES, Terms(), NOON),
    "/repeat": lambda text: read_step(text) or read_repeat(text, NOON, UTC),
    "/build": lambda text: plainly(
        read_build(f"Lunch\nA: Thai, Pizza\nB: tea +1, cola +2\n{text}", Terms(), NOON)
    ),
    "A ranking": lambda text: read_ranking(text, NAMES),
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[-5])
def test_every_documented_form_reads_as_its_english(row):
    read, (english, *others) = READERS[row[0] if len(row) > 5 else "A setting"], row[-5:]
    for text in others:
        assert read(text) == read(english), text
        hurried = text if re.search("[а-я]", text) else unaccented(text)
        assert read(hurried.replace("ё", "е")) == read(english), hurried


def test_the_page_has_every_setting():
    named = {terms.key_of(cell.partition(":")[0]) for row in ROWS for cell in row[-4:]}
    assert named >= set(terms.KEYS.values())


@pytest.mark.parametrize("table", ["settings", "values", "times"])
def test_no_spelling_has_two_meanings(table):
    for language in lexicons.LANGUAGES:
        seen = {}
        for meaning, entry in getattr(language, table).items():
            for spelling in map(lexicons.bare, spellings(entry)):
                assert seen.setdefault(spelling, meaning) == meaning, spelling


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("02.03 12:30", "полчаса; media hora; daqui 30 min; eine halbe Stunde"),
        ("02.03 13:30", "полтора часа; 1ч 30м; hora y media; uma hora e meia; 1 Std. 30 Min."),
        ("02.03 14:00", "через 2 часа; en dos horas; daqui a 2 horas; in zwei Stunden"),
        ("02.03 18:00", "до 18 часов; hoy a las 6; hasta las 18hs; até 18h; bis 18 Uhr"),
        ("02.03 20:30", "в 8:30 вечера; a las 8 y media de la noche; heute Abend halb 9"),
        ("02.03 23:59", "до конца дня; 12 de la noche; à meia-noite; bis Mitternacht"),
        ("03.03 09:00", "завтра в 9 утра; mañana a las 9 de la mañana; morgen früh um 9; 9 Uhr"),
        ("03.03 12:00", "завтра в полдень; mañana al mediodía; até amanhã ao meio-dia"),
        ("03.03 18:00", "завтра до 18; manana miercoles 18:00; amanha 18h; MORGEN 18 UHR"),
        ("05.03 17:30", "пт 17.30; el viernes 5 a las 17:30; sexta 17h30; Fr., 5.3., 17.30 Uhr"),
        ("08.03 23:59", "к понедельнику; el próximo lunes; segunda; 2ª feira; bis zum 8."),
        ("09.03 10:00", "вт 10:00; mar 10:00; dia 9 às 10h; nächste Woche Dienstag 10 Uhr"),
        ("31.03 23:59", "до конца месяца; hasta fin de mes; até o fim do mês; Monatsende"),
        ("04.05 18:00", "04.05. 18:00; 4 мая в 18:00; el 4/5 a las 18; 4 de maio às 18h"),
    ],
)
def test_deadlines(expected, texts):
    texts = texts.split("; ")
    assert {text: deadline(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("cierra: mañana a las 6", ["03.03 18:00", "03.03 06:00"]),
        ("Frist: viertel vor 6", ["02.03 17:45", "03.03 05:45"]),
        ("Frist: viertel nach 6", ["02.03 18:15", "03.03 06:15"]),
        ("Frist: halb 6", ["02.03 17:30", "03.03 05:30"]),
        ("cierra: viernes por la mañana", ["05.03 09:00", "05.03 12:00"]),
        ("Frist: Montag morgen", ["08.03 09:00", "08.03 12:00"]),
        ("prazo: sexta que vem 18h", ["12.03 18:00", "05.03 18:00"]),
        ("closes: next friday 6pm", ["12.03 18:00", "05.03 18:00"]),
        ("prazo: 18h", ["02.03 18:00", "03.03 06:00"]),
        ("срок: до 15.10", ["02.03 15:10", "15.10 23:59"]),
        ("срок: в пятницу в 2 ночи", ["06.03 02:00", "05.03 02:00"]),
        ("срок: до конца недели", ["07.03 23:59", "05.03 23:59"]),
    ],
)
def test_a_deadline_with_two_readings_offers_both(line, readings):
    text = f"Lunch? Thai, Pizza, {line}"
    [doubt] = vote(text).doubts
    picked = [vote(text, **{doubt.key: index}).deadline for index in range(2)]
    assert [f"{datetime.fromtimestamp(at, UTC):%d.%m %H:%M}" for at in picked] == readings


@pytest.mark.parametrize(
    "text",
    [
        "morgen 18 Uhr vielleicht",
        "sexta 17h30 ou sábado",
        "a las 10 y 15",
        "a las 6 menos cuarto",
        "kurz nach 6",
        "через 2 дня в 18:00",
        "до 18",
        "в пятницу в",
        "2 dias úteis",
        "morgen a las 18",
    ],
)
def test_a_deadline_with_a_word_left_over_is_refused(text):
    with pytest.raises(times.NotATime):
        deadline(text)


@pytest.mark.parametrize(
    ("reader", "english", "texts"),
    [
        ("/when", "Fri 10-12, Sat 14-16", "в пятницу с 10 до 12, в субботу с 14 до 16"),
        ("/when", "Thu 14-16, Fri 10-12", "quinta das 14h às 16h, sexta das 10 às 12"),
        ("/when", "8-12 March 10-12", "del 8 al 12 de marzo de 10 a 12; 8.-12. März 10-12 Uhr"),
        ("/when", "Thu 09:00, Sun 14:00", "Do 9:00, So 14:00; Vamos ter aula? qui 9h, dom 14h"),
        ("/when", "5 Mar 10:00, 9 Mar 10:00", "5 mar 10:00, mar 9 mar 10:00"),
        ("/when", "Fri 10:00, Sat 11:00", "What to do? Fri 10, Sat 11; Plan A vie 10, sáb 11"),
        ("/when", "weekends in March", "выходные в марте; fines de semana de marzo"),
        ("/repeat", "mondays and thursdays", "по понедельникам и четвергам; toda segunda e quinta"),
        ("/repeat", "weekdays", "по будням; entre semana; dias úteis; Mo–Fr"),
        ("/repeat", "every 2 weeks", "раз в две недели; cada 2 semanas; jede zweite Woche"),
        ("/repeat", "second Tuesday of the month", "segunda terça do mês; 2. Dienstag im Monat"),
        ("/repeat", "daily 9am", "ежедневно в 9:00; cada mañana; todo dia às 9h; jeden Morgen"),
        ("/vote", "Thai, Pizza, closes: friday", "Thai, Pizza. Срок — до пятницы"),
        ("/vote", "Thai, Pizza, closes: fri 18:00", "Thai ou Pizza, prazo: sexta até 18h"),
        ("/again", "without Thai and Pizza", "ohne Thai und Pizza; sin el thai y la pizza"),
        ("/again", 'with "Chili con carne"', "con Chili con carne"),
        ("A ranking", "pizza > thai > rest", "pizza, потом thai, потом остальное"),
        ("A ranking", "pizza = thai > sushi", "pizza y thai > sushi; Pizza oder Thai vor Sushi"),
        ("A ranking", "no thai", "всё кроме thai; não quero o thai; Thai mag ich nicht"),
    ],
)
def test_phrases_read_as_their_english(reader, english, texts):
    for text in texts.split("; "):
        assert READERS[reader](text) == READERS[reader](english), text


@pytest.mark.parametrize("language", ["ru", "es", "pt", "de"])
def test_the_name_of_a_slot_reads_back(language):
    for midnight in range(int(NOON) + DAY // 2, int(NOON) + 360 * DAY, 29 * DAY):
        for slot in (Slot(midnight + 9 * 3600), Slot(midnight, midnight + 5 * DAY, True)):
            read = read_slots(slot_name(slot, UTC, NOON).worded(translation(language)), NOON, UTC)
            assert (read.title, read.slots, read.unread) == ("", (slot,), ())


@pytest.mark.parametrize("text", ["через день", "toda segunda sexta", "jeden Freitag vielleicht"])
def test_a_repeat_that_is_not_plain_is_refused(text):
    with pytest.raises(Refusal):
        read_repeat(text, NOON, UTC)


def test_names_that_look_like_words_of_another_language():
    alike = vote("Wohin?⏎Ziel: Berlin⏎Ziel: Wien")
    assert [option.name for option in plainly(alike)[0]] == ["Ziel: Berlin", "Ziel: Wien"]
    [doubt] = vote("Wohin?⏎Rom⏎Wien⏎Ziel: Berlin").doubts
    assert "Berlin" in str(doubt.question) and any("option" in str(r) for r in doubt.readings)
    assert vote("Programa? Praia, Visitar o museu").doubts
    assert read_ranking("thai > resto", ["Thai", "Resto"]).tiers == (("Thai",), ("Resto",))
    either = read_ranking("thai > resto", ["Thai", "Resto Bar", "Pizza"])
    assert either.above_rest and either.alternatives[0].tiers == (("Thai",), ("Resto Bar",))
    assert len(read_ranking("t e p", ["Thai", "Empanadas", "Pizza"]).tiers) == 3


@pytest.mark.parametrize(
    ("text", "names", "offered"),
    [
        ("давайте борщ, на суши аллергия", ["Борщ", "Суши"], "👍 Борщ · 🚫 Суши"),
        ("без тайской", ["Тайская кухня", "Суши"], "👎 Тайская кухня"),
        ("lieber Pizza als Sushi", NAMES, "Pizza > Sushi"),
        ("ni pizza ni sushi", NAMES, "👎 Pizza, Sushi"),
        ("el martes no puedo", ["vie 5 mar 10:00", "mar 9 mar 10:00"], "🚫 mar 9 mar 10:00"),
    ],
)
def test_a_sentence_is_offered(text, names, offered):
    with pytest.raises(Ambiguous) as asked:
        read_ranking(text, names)
    assert asked.value.candidates[0] == offered


async def test_a_vote_in_russian_from_opening_to_the_next_round(world):
    card = await world.open("Обед? Пицца, Суши или Борщ, срок: до пятницы")
    assert "Fri 5 Mar, 23:59" in card.text
    await world.say(world.ann, "/extend до субботы 12:00")
    assert "Sat 6 Mar, 12:00" in card.text
    await world.join(world.bo, card, "суши, потом остальное")
    await world.say(world.ann, "/close")
    assert "Суши" in world.result().text.splitlines()[0]
    await world.say(world.ann, "/again без пиццы, плюс Плов")
    assert ["Суши", "Борщ", "Плов"] in [each.names for each in await world.votes()]


async def test_a_time_is_found_in_german_with_a_portuguese_deadline(world):
    await world.open("Sync? Mo–Mi nächste Woche, 10 Uhr\nprazo: sexta 17h30", command="when")
    [opened] = await world.votes()
    assert opened.names == [f"{day} Mar 10:00" for day in ("Mon 8", "Tue 9", "Wed 10")]
    assert opened.deadline == NOON + 3 * 24 * 3600 + 5.5 * 3600


@pytest.mark.parametrize("line", ["Gäste: Oma und Sam, alle", "гости: Oma и Sam, все"])
def test_guests_are_listed_in_any_language(line):
    read = vote(f"Lunch? Thai, Pizza⏎{line}").terms
    assert ([each.name for each in read.guests], read.open_link) == (["Oma", "Sam"], True)


@pytest.mark.parametrize(
    "text",
    [
        "wed is fine, thursday if need be, not friday",
        "only Wednesday; maybe Thursday",
        "Fr geht nicht, Mi passt, Do zur Not",
        "el viernes no puedo, miercoles si, jueves si hace falta",
        "só quarta, talvez quinta",
        "в среду могу, в четверг если надо, в пятницу не могу",
    ],
)
def test_marks_are_typed_by_the_day(text):
    wed, thu, fri = names = ["Wed 3 Mar 10:00", "Thu 4 Mar 10:00", "Fri 5 Mar 10:00"]
    read = read_marks(text, names)
    assert (read.tiers, read.if_need_be, read.cannot) == (((wed,),), (thu,), (fri,))
    assert not read.is_plain


@pytest.mark.parametrize(
    ("line", "setting"),
    [
        ("every Friday at 10", "repeat"),
        ("toda segunda às 9h", "repeat"),
        ("каждую пятницу в 10", "repeat"),
        ("with a runoff", "rule"),
        ("com segundo turno", "rule"),
        ("выбираем двоих", "goal"),
        ("2 Plätze", "rule"),
    ],
)
def test_a_setting_without_its_name_is_asked_about(line, setting):
    read = vote(f"Lunch?⏎Thai⏎Pizza⏎Sushi⏎{line}")
    assert read.doubts and setting in read.settings
    assert [option.name for option in read.options] == NAMES


def test_rhythms_can_be_the_options():
    assert len(plainly(vote("How often?⏎every Friday⏎every two weeks⏎never"))[0]) == 3
    assert vote("Wir brauchen zwei Leute⏎Ann⏎Bo⏎Cy").doubts


def test_thousands_in_any_language_are_priced_or_named():
    read = read_build("T\nA: a +20к, b +1,5 mil, c 15к\nB: x +3 тыс., y", Terms(), NOON)
    assert json.loads(read.catalogue)["prices"] == {"A": {"a": 20000, "b": 1500}, "B": {"x": 3000}}
    assert "c 15к" in str(read.notes[-1])
