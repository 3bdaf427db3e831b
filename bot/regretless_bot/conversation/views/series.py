"""A room's repeating votes, with the buttons that run them."""

from collections.abc import Sequence

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import rolls
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.repeats import describe
from regretless_bot.votes.roll import Circle
from regretless_bot.votes.series import UNANSWERED_BEFORE_PAUSE, Series, SeriesAction
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import offers
from regretless_bot.wording import rolls as roll_words
from regretless_bot.wording import series as wording
from regretless_bot.wording.text import Text, bold, clip, italic, listed, paragraphs, spaced

_WAY_OUT_OF = {
    Circle.EVERYONE: roll_words.ONLY_REGULARS,
    Circle.REGULARS: roll_words.EVERYONE_AGAIN,
}


def listing(
    every: Sequence[Series],
    closes: Sequence[float | None],
    now: float,
    notice: Text,
    in_group: bool,
) -> View:
    numbers = [f"{n}." if len(every) > 1 else "" for n in range(1, len(every) + 1)]
    room = 1200 // len(every)
    entries = [
        [
            spaced(number, "🔁", bold(clip(series.title, room // 2))),
            listed([o.name for o in series.options if not o.is_stock], room // 2),
            *habits(series.terms),
            *rolls.in_terms(series.terms, room // 8),
            roll_words.NEEDS_THREE if series.terms.circle == Circle.REGULARS else "",
            *_next_round(series, end),
        ]
        for number, series, end in zip(numbers, every, closes, strict=True)
    ]
    rows = [_buttons(series, number) for number, series in zip(numbers, every, strict=True)]
    rows += [
        [_button(series, spaced(number, wording.DO_NOT_SKIP), SeriesAction.RESUME)]
        for number, series in zip(numbers, every, strict=True)
        if series.is_skipping(now)
    ]
    rows += [
        [Button(spaced(number, label), intents.WaitFor(series.id, circle == Circle.EVERYONE))]
        for number, series in zip(numbers, every, strict=True)
        for circle, label in _WAY_OUT_OF.items()
        if in_group and series.terms.circle == circle and not series.terms.voters
    ]
    has_lists = not all(kind_of(series).is_about_its_text for series in every)
    return View(
        paragraphs(notice, *entries, italic(offers.CHANGE_SERIES) if has_lists else ""), rows
    )


def habits(terms: Terms) -> list[Text]:
    return [
        wording.REPEATS.format(rhythm=describe(terms.repeat)) if terms.repeat else "",
        wording.winners_rest(terms.rest_winners) if terms.rest_winners else "",
        wording.TAKES_TURNS if terms.take_turns else "",
    ]


def paused_by_itself(series: Series) -> View:
    text = wording.NOBODY_CAME.format(title=clip(series.title, 200), count=UNANSWERED_BEFORE_PAUSE)
    return View(text, [_buttons(series, "")])


def offer_of_regulars(series: Series, count: int, size: int) -> View:
    text = roll_words.OFFER.format(title=clip(series.title, 100), count=count, size=size)
    return View(text, [[Button(roll_words.ONLY_REGULARS, intents.WaitFor(series.id, True))]])


def stamp(series: Series) -> int:
    return round(series.next_at or 0)


def _next_round(series: Series, closes: float | None) -> list[Text]:
    if series.next_at is None or closes is None:
        return [wording.PAUSED]
    zone = series.terms.time_zone
    return [
        wording.NEXT.format(time=spell_out(series.next_at, zone)),
        wording.NEXT_CLOSES.format(time=spell_out(closes, zone)),
    ]


def _buttons(series: Series, number: str) -> list[Button]:
    steps = {SeriesAction.SKIP: wording.SKIP, SeriesAction.PAUSE: wording.PAUSE}
    steps = (steps if series.next_at else {SeriesAction.RESUME: wording.RESUME}) | {
        SeriesAction.END: wording.END
    }
    return [_button(series, spaced(number, label), step) for step, label in steps.items()]


def _button(series: Series, label: Text, step: SeriesAction) -> Button:
    return Button(label, intents.StepSeries(series.id, step, stamp(series)))
