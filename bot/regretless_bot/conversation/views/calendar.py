"""The steps of a draft in which days and times are picked from buttons."""

from datetime import date, timedelta

from regretless_bot.conversation import draft_taps as taps
from regretless_bot.conversation.draft import Draft
from regretless_bot.conversation.draft_taps import draft_button
from regretless_bot.conversation.kinds_on_offer import Step
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.votes.slots import day_name
from regretless_bot.wording import drafts
from regretless_bot.wording.text import Text, bold, clip, joined, listed, paragraphs, spaced

WEEKS_SHOWN = 4
_HOURS = range(8, 23)
_HOURS_IN_A_ROW = 4


def calendar(draft: Draft, today: date) -> View:
    picked = [day_name(date.fromisoformat(day), today) for day in draft.days]
    heading = [spaced("📝", bold(drafts.NEW_VOTE)), clip(draft.text, 300)]
    cancel = draft_button(draft, drafts.CANCEL, taps.CancelDraft())
    if draft.step == Step.HOURS:
        back = draft_button(draft, drafts.BACK, taps.GoTo(Step.DAYS))
        done = draft_button(
            draft, drafts.NEXT if draft.hours else drafts.WHOLE_DAYS, taps.TimesPicked()
        )
        text = paragraphs(heading, listed(picked), drafts.ASK_HOURS)
        return View(text, [*_hours(draft), [done], [back, cancel]])
    first = today + timedelta(-today.weekday(), weeks=WEEKS_SHOWN * draft.calendar_page)
    weeks = [
        [first + timedelta(weekday, weeks=week) for weekday in range(7)]
        for week in range(WEEKS_SHOWN)
    ]
    span = bold(joined(" – ", [day_name(first, today), day_name(weeks[-1][-1], today)]))
    earlier, later = _turn(draft, drafts.EARLIER, -1), _turn(draft, drafts.LATER, 1)
    rows = [
        [_turn(draft, name, 0) for name in drafts.WEEKDAYS],
        *([_day(draft, day, today) for day in week] for week in weeks),
        [earlier, later] if draft.calendar_page else [later],
        [draft_button(draft, drafts.NEXT, taps.GoTo(Step.HOURS)), cancel],
    ]
    return View(paragraphs(heading, listed(picked), drafts.ASK_DAYS, span), rows)


def _turn(draft: Draft, label: Text, pages: int) -> Button:
    return draft_button(draft, label, taps.ShowWeeks(draft.calendar_page + pages))


def _day(draft: Draft, day: date, today: date) -> Button:
    if day < today:
        return _turn(draft, "·", 0)
    is_picked = day.isoformat() in draft.days
    label = f"✓{day.day}" if is_picked else str(day.day)
    return draft_button(draft, label, taps.PickDay(day, not is_picked))


def _hours(draft: Draft) -> list[list[Button]]:
    row = []
    for hour in _HOURS:
        is_picked = (clock := f"{hour:02}:00") in draft.hours
        label = f"✓{clock}" if is_picked else clock
        row.append(draft_button(draft, label, taps.PickHour(hour, not is_picked)))
    return [row[start : start + _HOURS_IN_A_ROW] for start in range(0, len(row), _HOURS_IN_A_ROW)]
