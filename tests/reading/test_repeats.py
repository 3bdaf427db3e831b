import json
from dataclasses import asdict
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from regretless_bot.limits import Refusal
from regretless_bot.reading.times.repeats import read_repeat
from regretless_bot.votes.repeats import Repeat, describe, next_after

BERLIN = ZoneInfo("Europe/Berlin")


def at(text, zone=BERLIN):
    return datetime.fromisoformat(text).replace(tzinfo=zone).timestamp()


NOW = at("2027-03-02 12:15:30")  # A Tuesday.


def rounds(text, now=NOW, count=3, form="%d %b"):
    repeat = Repeat(**json.loads(json.dumps(asdict(read_repeat(text, now, BERLIN)))))
    moments = [now := next_after(repeat, now, BERLIN) for _ in range(count)]
    return ", ".join(datetime.fromtimestamp(moment, BERLIN).strftime(form) for moment in moments)


@pytest.mark.parametrize(
    ("texts", "echo", "days"),
    [
        (
            ["fridays 10:00", "every Friday at 10", "10am fri.", "weekly on Fri, 10h"],
            "Fridays at 10:00",
            "05 Mar, 12 Mar, 19 Mar",
        ),
        (
            ["weekdays", "mon-fri", "every weekday", "daily except weekends"],
            "Weekdays at 12:15",
            "03 Mar, 04 Mar, 05 Mar",
        ),
        (
            ["Mon and Thu 11:30", "thu/mon 11.30", "mon 11:30, thu 11:30"],
            "Mondays and Thursdays at 11:30",
            "04 Mar, 08 Mar, 11 Mar",
        ),
        (["weekly", "once a week", "every week"], "Tuesdays at 12:15", "09 Mar, 16 Mar, 23 Mar"),
        (
            ["every two weeks", "every other tuesday", "fortnightly", "every second week"],
            "Every 2 weeks on Tuesdays at 12:15",
            "16 Mar, 30 Mar, 13 Apr",
        ),
        (
            ["every other monday at 7", "every 2 weeks on monday evening at 7"],
            "Every 2 weeks on Mondays at 19:00",
            "08 Mar, 22 Mar, 05 Apr",
        ),
        (["daily 5pm", "every day at 17"], "Every day at 17:00", "02 Mar, 03 Mar, 04 Mar"),
        (["every other day", "every 2 days"], "Every 2 days at 12:15", "04 Mar, 06 Mar, 08 Mar"),
        (["monthly", "every month"], "Every month on day 2 at 12:15", "02 Apr, 02 May, 02 Jun"),
        (["quarterly"], "Every 3 months on day 2 at 12:15", "02 Jun, 02 Sep, 02 Dec"),
        (
            ["first Monday of the month", "every 1st mon", "monthly on the first monday"],
            "Every month on the first Monday at 12:15",
            "05 Apr, 03 May, 07 Jun",
        ),
        (
            ["2nd and last friday of each month at noon"],
            "Every month on the second and last Friday at 12:00",
            "12 Mar, 26 Mar, 09 Apr",
        ),
        (
            ["1st and 15th 9am", "monthly on the 1st & 15th at 9"],
            "Every month on day 1 and day 15 at 09:00",
            "15 Mar, 01 Apr, 15 Apr",
        ),
        (
            ["last day of the month", "every last day of the month", "every 31st"],
            "Every month on the last day at 12:15",
            "31 Mar, 30 Apr, 31 May",
        ),
    ],
)
def test_repeats_as_people_type_them(texts, echo, days):
    for text in texts:
        assert (str(describe(read_repeat(text, NOW, BERLIN))), rounds(text)) == (echo, days), text
    assert rounds(echo.replace("day 1 and day 15", "1st and 15th").replace("day 2", "2nd")) == days


@pytest.mark.parametrize("text", ["off", "Never", " no. "])
def test_off(text):
    assert read_repeat(text, NOW, BERLIN) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fridays after lunch", "“after lunch”"),
        ("fridays until 5 March", "“5 March”"),
        ("fridays 10:00 PT", "“PT”"),
        ("fridays 10-12", "“10-12”"),
        ("next friday", "“next friday”"),
        ("twice a week", "“twice a”"),
        ("hourly", "once a day at most"),
        ("every 30 min", "once a day at most"),
        ("every 0 days", "once a day at most"),
        ("every 60 weeks", "once a year"),
        ("daily 10:00 and 15:00", "one time of day"),
        ("every second tuesday", "two things"),
        ("monthly on fridays", "which days"),
        ("fifth friday of the month", "which days"),
        ("every 32nd", "which days"),
        ("weekly monthly", "which days"),
        ("mondays except monday", "which days"),
        ("10:00", "how often"),
        ("", "how often"),
    ],
)
def test_what_is_left_over_or_unclear_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_repeat(text, NOW, BERLIN)


def test_a_short_month_takes_its_last_day_and_the_next_goes_back():
    assert rounds("monthly", at("2027-01-30 09:00")) == "28 Feb, 30 Mar, 30 Apr"
    assert rounds("monthly", at("2028-01-31 09:00")) == "29 Feb, 31 Mar, 30 Apr"
    assert rounds("30th and 31st", at("2027-02-01 09:00")) == "28 Feb, 30 Mar, 31 Mar"


def test_each_day_has_one_round_when_the_clocks_change():
    spring = rounds("daily 02:30", at("2027-03-27 00:00"), form="%d %H:%M")
    autumn = rounds("daily 02:30", at("2027-10-30 00:00"), form="%d %H:%M")
    assert (spring, autumn) == ("27 02:30, 28 03:30, 29 02:30", "30 02:30, 31 02:30, 01 02:30")
    repeat = read_repeat("daily 02:30", NOW, BERLIN)
    assert next_after(repeat, at("2027-03-28 03:10"), BERLIN) == at("2027-03-28 03:30")
    assert next_after(repeat, at("2027-10-31 02:10") + 3600, BERLIN) == at("2027-11-01 02:30")


def test_the_clock_and_the_rhythm_outlast_a_new_zone_and_an_outage():
    repeat, tokyo = read_repeat("every other friday 10:00", NOW, BERLIN), ZoneInfo("Asia/Tokyo")
    assert next_after(repeat, at("2027-04-05 00:00"), tokyo) == at("2027-04-16 10:00", tokyo)
