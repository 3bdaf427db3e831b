"""Gives weekdays their week or month: "Mon and Tue next week", "March: Fridays"."""

from collections.abc import Sequence

from regretless_bot.reading.times.phrases import Dates, Phrase, Weekdays


def periods_of_weekdays(phrases: Sequence[Phrase]) -> dict[Phrase, list[Phrase]]:
    """Periods head their weekdays if the text starts that way, and otherwise follow them."""
    days = [phrase for phrase in phrases if phrase.kind == "D"]
    periods = [at for at, phrase in enumerate(days) if _is_period(phrase, days, at)]
    free = [at for at, phrase in enumerate(days) if _free_weekdays(phrase)]
    if not periods or not free:
        return {}
    are_headings = periods[0] < free[0]
    found: dict[Phrase, list[Phrase]] = {}
    current: list[Phrase] = []
    is_used, limit = False, 7
    for at, phrase in enumerate(days) if are_headings else reversed(list(enumerate(days))):
        if _is_period(phrase, days, at):
            current, is_used, limit = [phrase, *([] if is_used else current)], False, 7
        elif (weekdays := _free_weekdays(phrase)) and current:
            # In "Fri or Mon next week", Friday is this week's.
            if are_headings or weekdays.recur or weekdays.days[0] <= limit:
                found[phrase], is_used, limit = current, True, weekdays.days[0]
            else:
                current = []
    return found


def _free_weekdays(phrase: Phrase) -> Weekdays | None:
    meaning = phrase.meaning
    return meaning if isinstance(meaning, Weekdays) and meaning.weeks_ahead is None else None


def _is_period(phrase: Phrase, days: Sequence[Phrase], at: int) -> bool:
    if isinstance(dates := phrase.meaning, Dates):
        neighbours = days[max(at - 1, 0) : at + 2]
        return dates.whole_week or bool(dates.last and any(map(_free_weekdays, neighbours)))
    return phrase.is_period
