import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from regretless_bot.limits import MAX_OPTIONS, Refusal
from regretless_bot.reading.times.slots import read_slots
from regretless_bot.votes.slots import slot_name
from regretless_bot.votes.spec import Slot

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 2, 12, tzinfo=BERLIN).timestamp()  # A Tuesday.


def read(text):
    return read_slots(text, NOW, BERLIN)


def names(text):
    return ", ".join(str(slot_name(slot, BERLIN, NOW)) for slot in read(text).slots)


def each(days, *times):
    """Days of March 2027, at these times."""
    dates = [f"{datetime(2027, 3, day):%a} {day} Mar" for day in days]
    return ", ".join(f"{day} {time}".strip() for day in dates for time in times or [""])


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            each(range(8, 13), "10:00", "15:00"),
            [
                "Team sync? Mon–Fri next week, 10:00 and 15:00",
                "next week mon-fri 10 or 3pm",
                "10am & 3pm weekdays next week",
                "8-12 March\n10:00\n15:00",
                "weekdays, week of 8 March, 1000 and 1500",
            ],
        ),
        (each([9], "10:00", "14:00", "16:00"), ["Tue 10, 14 or 16h", "tue 10, 2 or 4pm"]),
        (each([6, 7, 13, 14, 20, 21, 27, 28]), ["weekends in March", "March: Sat, Sun"]),
        (
            each([3], "09:00–09:30", "09:30–10:00"),
            ["tomorrow 9-10 every 30 min", "tmrw between 9 and 10am every half hour"],
        ),
        (
            each([5, 6]),
            [
                "Fri, March 5, Sat, March 6",
                "Fri 5, Sat 6 March",
                "March 5 or 6",
                "5 & 6 mar",
                "5.3., 6.3.",
                "3/5, 3/6",
                "1. March 5\n2. March 6",
                "5. March\n6. March",
                "• fri\r\n• sat\r\n",
                "\u200efri\u00a0or\u00a0sat",
                "Fri 5, Sat 6",
                "2027-03-05; 2027-03-06",
                "Party in March\n5 March, 6 March",
                "Trip 5-6 March",
                "every day 5–6 Mar",
                "Fri online\nSat office",
            ],
        ),
        (
            "2–4 Apr",
            ["2.-4. April", "April 2-4", "Fri 2 – Sun 4 Apr", "2.-4.4.", "2 Apr for 3 days"],
        ),
        ("2–4 Apr, 9–11 Apr", ["Trip in April? 2-4, 9-11"]),
        ("30 Mar–2 Apr", ["30-2 April"]),
        ("30 Dec 2027–2 Jan 2028", ["30 Dec - 2 Jan", "30 Dec to 2 Jan 2028"]),
        (each([3], "02:00"), ["5pm PT", "today 5pm Los Angeles time", "today 17:00 (UTC-8)"]),
        (
            each(range(8, 13), "19:00–20:30"),
            ["weekdays next week at 7pm for 90 min", "90 min call: mon-fri 7 in the evening"],
        ),
        (each([9, 10], "18:00–21:00"), ["next Tue/Wed evening"]),
        (each([4], "19:00", "20:00"), ["thu 7 or 8", "thu evening at 7, 8", "thu 19h00, 20.00"]),
        (each([5, 6], "20:00"), ["Dinner fri or sat 8", "8pm fri, sat", "Fri\nSat\n２０：００"]),
        (each([8, 9, 11, 12], "10:00"), ["mon-fri except wed, 10:00", "mon-fri 10 (not 10 March)"]),
        (
            f"{each([4], '10:00')}, {each([5], '11:00')}",
            ["10am thu, 11am fri", "4 Mar 10 5 Mar 11"],
        ),
        (f"{each([13])}, {each([14], '10:00')}", ["Sat 13 Mar\nSun 14 Mar 10:00"]),
        (each([5, 8]), ["Fri or Mon next week"]),
        (each([5], "10:00–12:00"), ["March 5, 10-12", "Friday, March 5, 2027 10:00 AM – 12:00 PM"]),
        (each([5], "22:00–02:00"), ["fri 22-2", "fri 10pm till 2"]),
        (each([5], "11:00–13:00"), ["fri 11-1pm", "fri 11-1"]),
        ("Fri 5 Mar 18:00–Sun 7 Mar 14:00", ["Fri 18:00 - Sun 14:00"]),
        (
            each(range(15, 19), "19:00"),
            [
                "Elternabend KW 11 Mo-Do 19 Uhr",
                "Elternabend? Mo-Do in Kalenderwoche 11, 19 Uhr",
                "week 11 Mon-Thu 7pm",
                "in der 11. KW Mo-Do 19 Uhr",
                "lunes a jueves de la semana 11, 19:00",
                "на 11 неделе пн-чт 19:00",
            ],
        ),
        (each([16, 23, 30]), ["KW11 oder KW 12 oder KW13, Di", "Tuesdays in weeks 11-13"]),
        (
            each([10, 17, 24]),
            [
                "dia 10, 17 ou 24",
                "el 10, 17 o 24",
                "Jantar? dias 10, 17 ou 24",
                "Cena? los días 10, 17 o 24",
                "10, 17 или 24 числа",
                "am 10., 17. oder 24.",
                "Wednesdays 10, 17, 24 March",
            ],
        ),
        (
            each([13, 14]),
            ["sab 13 o dom 14", "сб 13 или вс 14", "Sa 13. oder So 14.", "Sat 13 or Sun 14 March"],
        ),
        (each([12, 13], "21:00"), ["vie 12, sáb 13 a las 21:00", "vie 12 o sáb 13, 21hs"]),
        (
            f"{each([8], '10:00–11:00')}, {each([9], '16:00–17:00')}",
            ["lun 8 de 10 a 11\nmar 9 de 16 a 17"],
        ),
        (
            "Sat 10 Apr, Sun 11 Apr",
            ["Sa/So 10./11. April", "Sat/Sun 10/11 April", "Sat or Sun, April 10 or 11"],
        ),
        (
            "12–14 Mar, 19–21 Mar",
            ["weekend 12-14 March or 3/19-3/21", "Fri 12 - Sun 14, Fri 19 - Sun 21"],
        ),
        (
            "9–11 Apr, 23–25 Apr",
            ["Hen weekend\n- 9-11 April\n- 23-25 April", "Trip? Weekends: 9-11, 23-25 April"],
        ),
        (
            f"{each([16], '18:00–20:00')}, {each([18], '17:00–19:00')}",
            [
                "Treffen\n- 16. März 18-20 Uhr\n- 18. März 17-19 Uhr",
                "16. March 18-20h\n18. March 17-19h",
            ],
        ),
        (each([8, 15]), ["Yoga Mondays\n5-20 March"]),
        ("Sun 3 Oct, Mon 25 Oct", ["3.10 или 25.10", "So 3.10, Mo 25.10"]),
        ("Sat 27 Mar 10:00, Sun 28 Mar 10:00", ["27-28 March 10am"]),
    ],
)
def test_slots_as_people_type_them(expected, texts):
    assert {text: names(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("text", "title", "unread"),
    [
        ("Team sync? Mon 10", "Team sync?", ()),
        ("Lunch on Friday\n12:00\n13:00", "Lunch", ()),
        ("Friday drinks: thu 6pm", "Friday drinks", ()),
        ("Hen weekend\n9-11 April\n23-25 April", "Hen weekend", ()),
        ("Sprint 12\n- Mon 10", "Sprint 12", ()),
        ("Movie night 8pm fri", "Movie night", ()),
        ("1:1 with Bob mon 10", "1:1 with Bob", ()),
        ("🎉 Who's in?\n✅ sat", "🎉 Who's in?", ()),
        ("Board meeting\nsome time soon", "Board meeting", ("some time soon",)),
        ("mon 10 room 12, thu 11 at Central station", "", ("room 12", "at Central station")),
        ("31 Feb, 5 March, 6 March 10:75", "", ("31 Feb", "10:75")),
        ("mon 10-11 for 2 hours", "", ("for 2 hours",)),
        ("mon 10 every 30 min", "", ("every 30 min",)),
        ("mon-wed 10 except fri", "", ("except fri",)),
        ("fri or sat until 18:00", "", ("until",)),
        ("today - friday", "", ("-",)),
        ("fri 20:00 or 21 hours", "", ("21 hours",)),
        ("", "", ()),
    ],
)
def test_every_word_is_title_or_slot_or_unread(text, title, unread):
    assert (read(text).title, read(text).unread) == (title, unread)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("3/4 10am", "I took “3/4” as Sat 3 Apr."),
        ("thu 7", "I took “7” as 19:00."),
        ("next Fri", "I took “next Fri” as Fri 12 Mar."),
        ("Tue 5pm", "I took “Tue” as Tue 2 Mar."),
        ("5 Feb", "I took “5 Feb” as Sat 5 Feb 2028."),
        ("Sat 13", "I took the number in “Sat 13” as a time."),
        ("Mon 5 March", "the weekday and the date don't match. I took Fri 5 Mar."),
        ("today 9am, 5pm", "I left out 1 slot that has passed: Tue 2 Mar 09:00."),
        ("2.-4. April", "I took 2–4 Apr as one slot."),
        ("28 March 2:30am", "skip Sun 28 Mar 02:30, so I took 03:30."),
        ("31 Oct 02:30", "comes twice. I took the first."),
        ("thu 17:00 IST", "from Asia/Kolkata"),
        ("Friday drinks? thu 6pm", "I took “Friday” as part of the title."),
        ("Fri 19, 20", "I took the number in “Fri 19” as a time."),
        ("Fri or Sat 13 March", "I took “Fri” as Fri 5 Mar."),
        ("Mon 10 at 5pm", "I took “Mon 10” as Mon 10 May."),
        ("Mon or Wed, 17/3 or 19/3", "the weekday and the date don't match"),
        ("week 12, Fri", "I took “week 12” as 22–28 Mar."),
        ("Tuesdays in weeks 11-13", "I took “weeks 11-13” as 15 Mar–4 Apr."),
        ("Dinner in two weeks? thu, fri", "I took “weeks” as part of the title."),
        ("Party 13, 14 o 20 x 5 April", "as part of the title."),
        ("Party Good Friday or Easter or 5 April", "as part of the title."),
        ("thu, fri (reply by tomorrow)", "I took “(reply by tomorrow)” as a note."),
        ("8-12 March, 15-19 March", "I took 8–12 Mar as one slot."),
        ("thu 10am, thu 10:00", "listed once: Thu 4 Mar 10:00."),
    ],
)
def test_what_was_assumed_is_said(text, doubt):
    (said,) = read(text).doubts
    assert doubt in str(said) and not read(text).is_plain


@pytest.mark.parametrize(
    "text",
    [
        "Mon–Fri next week, 10:00 and 15:00",
        "13/4, 3/4 2-3pm",
        "Elternabend KW 11 Mo-Do 19 Uhr",
        "Hütte? Sa/So 10./11. April",
        "Review? 9 March 14:00, 11 March 9:30",
        "Cabin? 12-14 March, 2-4 April",
        "First hike\nSat, April 3\nSun, April 11",
        "Call? next Monday 10am, 11am",
    ],
)
def test_a_plain_text_raises_no_doubt(text):
    assert read(text).doubts == () and read(text).is_plain


def test_a_note_stays_with_its_slots():
    slots = read("Mon 10-11, Wed, Thu 2-3pm (online, room 2)").slots
    assert [slot.note for slot in slots] == ["", "online, room 2", "online, room 2"]


def test_the_limit_counts_what_is_left():
    assert len(read("next 50 days").slots) == MAX_OPTIONS
    assert len(read("next 70 days except weekends").slots) == MAX_OPTIONS
    for text in ("next 51 days", "next 99 months 0-24 every minute", "mon 10, " * 300):
        with pytest.raises(Refusal, match="more than 50 slots"):
            read(text)
    with pytest.raises(Refusal, match="too long"):
        read("mon 10, " * 3000)


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"])
def test_a_name_reads_back_as_its_slot_across_clock_changes(zone):
    zone, chance = ZoneInfo(zone), random.Random(1)
    midnights = [datetime(2027, 3, 3, tzinfo=zone) + timedelta(day) for day in range(800)]
    changes = [day for day in midnights if day.utcoffset() != (day + timedelta(1)).utcoffset()]
    slots = []
    for day in changes + chance.sample(midnights, 15):
        end = day + timedelta(chance.choice([1, 1, 3, 40]))
        slots.append(Slot(day.timestamp(), end.timestamp(), is_all_day=True))
        for half_hours in [*range(8), 46, 47, 48, 49] if day in changes else [chance.randrange(48)]:
            start = day.timestamp() + 1800 * half_hours
            hours = chance.choice([0, 0.5, 1, 12, 12.5, 19, 24, 50])
            slots.append(Slot(start, start + 3600 * hours if hours else None))
    for slot in slots:
        name = str(slot_name(slot, zone, NOW))
        assert read_slots(name, NOW, zone).slots == (slot,), name


def test_any_jumble_is_read_or_refused_and_no_strange_word_is_lost():
    words = (
        "mon|fri|weekends|march|feb|2027|next|this|week|day|month|0|5|12|24|31|99|3/4|1.2.|5th|"
        "9999-99-99|10:30|7pm|noon|evening|-|-|,|,|or|\n|\n|?|at|every|not|for|90 min|(x)|PT|today"
    )
    chance = random.Random(2)
    for _ in range(600):
        typed = [*chance.choices(words.split("|"), k=chance.randint(1, 9)), "zebra"]
        chance.shuffle(typed)
        try:
            found = read(" ".join(typed))
        except Refusal:
            continue
        assert "zebra" in " ".join([found.title, *found.unread]), typed
        assert all(slot.start < (slot.end or 1e12) > NOW for slot in found.slots), typed
