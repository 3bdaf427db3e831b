"""The part of the form that lists the options: as rows, or on a calendar."""

import base64
from datetime import date, timedelta

import htpy as h

from regretless_bot import limits
from regretless_bot.conversation.kinds_on_offer import Step
from regretless_bot.platforms.web.components import panel
from regretless_bot.platforms.web.create_fields import Form, Picture
from regretless_bot.votes.slots import day_name
from regretless_bot.wording import creating as words
from regretless_bot.wording import drafts, pictures, web
from regretless_bot.wording.formats import DatePart
from regretless_bot.wording.text import Text, joined

LENGTHS = (30, 60, 90, 120, 180, 240, 480)
"""Of a meeting, in minutes."""
_PICTURE_TYPES = "image/jpeg,image/png,image/webp,image/gif"
_ROWS_AT_FIRST, _ROWS_ADDED = 3, 5
_WEEKS_AT_FIRST, _WEEKS = 5, 26
_USUAL_TIMES = [f"{hour:02}:00" for hour in range(7, 23)]
_TIMES = [f"{hour:02}:{minute:02}" for hour in range(24) for minute in (0, 30)]


def options(form: Form) -> h.Node:
    kind = form.kind
    if kind.options_step == Step.DAYS:
        return _days(form), _times(form)
    if not kind.options_label:
        return None
    numbers = form.numbered("option")[: limits.MAX_OPTIONS]
    start = max(map(int, numbers), default=0) + 1
    wanted = _ROWS_ADDED if form.sent("do") == "more" else _ROWS_AT_FIRST - len(numbers)
    numbers = [*numbers, *map(str, range(start, start + wanted))][: limits.MAX_OPTIONS]
    more = h.button(name="do", value="more", formnovalidate=True)[
        form.html.say(words.ADD_PART if kind.has_parts else words.ADD_ROW)
    ]
    rows = h.ol("#rows", class_={"parts": kind.has_parts}, data_most=limits.MAX_OPTIONS)[
        [_row(form, each) for each in numbers]
    ]
    at_once = [
        form.lines(
            "options", web.PARTS if kind.has_parts else words.LIST, kind.options_hint, rows=5
        ),
        _table(form),
        kind.takes_pictures and _uploads(form),
    ]
    return panel(
        form.html,
        kind.options_label,
        rows,
        h.template("#row")[_row(form, "#")],
        h.div(".row.quiet.unscripted")[more],
        kind.has_parts and form.line("ceiling", words.CEILING),
        form.html.fold(
            "list",
            words.RULES if kind.has_parts else words.AT_ONCE,
            at_once,
            is_used=bool(form.sent("options") or form.table),
        ),
        hint=words.PARTS_HINT if kind.has_parts else "",
    )


def _row(form: Form, number: str) -> h.Element:
    """The script puts a number in place of "#"."""
    say, extra, picture = form.html.say, form.kind.per_option, form.row_pictures.get(number)
    title, first, second = words.OPTION.format(number=number), words.NAME, words.NOTE
    longest: int | None = limits.MAX_NOTE
    if form.kind.has_parts:
        title, first, second = words.PART.format(number=number), words.ADD_PART, words.CHOICES
        longest = None

    def about(label: Text) -> str:
        return say(joined(": ", [title, label]))

    def field(stem: str, label: str, **more: h.Attribute) -> h.VoidElement:
        name = f"{stem}-{number}"
        return h.input(
            more,
            class_=stem,
            name=name,
            value=form.sent(name),
            aria_label=label,
            autocomplete="off",
        )

    upload = h.input(
        type="file",
        name=f"picture-{number}",
        accept=_PICTURE_TYPES,
        aria_label=about(words.PICTURE),
    )
    return h.li(data_number=number)[
        field("option", say(title), placeholder=say(first), maxlength=limits.MAX_OPTION_NAME),
        field("note", about(second), placeholder=say(second), maxlength=longest),
        extra is not None
        and h.label(".per")[
            h.small[say(extra.label)],
            field("amount", about(extra.label), placeholder=extra.usual, inputmode="decimal"),
        ],
        form.kind.takes_pictures
        and h.span(".upload")[
            upload,
            h.img(src=picture.source, alt="") if picture else None,
            _keeping(form, f"kept-row-{number}", picture, number) if picture else None,
        ],
        h.button(".remove", type="button", hidden=True, aria_label=about(web.REMOVE))["✕"],
    ]


def _keeping(form: Form, name: str, picture: Picture, number: object) -> h.VoidElement:
    label = form.html.say(pictures.KEEP.format(number=number))
    return h.input(
        ".corner", type="checkbox", name=name, value=picture.packed, checked=True, aria_label=label
    )


def _uploads(form: Form) -> h.Node:
    megabytes = limits.MAX_UPLOAD_BYTES // 10**6
    hint = pictures.UPLOAD_HINT.format(limit=limits.MAX_PICTURES, total=megabytes)
    upload = h.input(
        "#pictures",
        name="pictures",
        type="file",
        multiple=True,
        accept=_PICTURE_TYPES,
        aria_describedby="pictures-hint",
    )
    return form.html.labelled(pictures.PICTURES, upload, "pictures", hint)


def uploaded_pictures(form: Form) -> h.Node:
    """Those that came together are named here."""
    say = form.html.say
    tiles = [
        h.div[
            h.img(".picture", src=picture.source, alt=say(pictures.NAME.format(number=number))),
            _keeping(form, "kept-picture", picture, number),
            h.input(
                name=f"kept-caption-{picture.id}",
                value=picture.caption,
                placeholder=form.names.get(picture.id, ""),
                maxlength=limits.MAX_NOTE,
                autocomplete="off",
                aria_label=say(pictures.CAPTION.format(number=number)),
            ),
        ]
        for number, picture in enumerate(form.pictures, 1)
    ]
    return tiles and panel(
        form.html, pictures.PICTURES, h.div(".tiles")[tiles], hint=pictures.CAPTION_HINT
    )


def _table(form: Form) -> h.Node:
    if not form.kind.takes_a_table:
        return None
    file = h.input("#table", type="file", name="table", accept=".csv,.tsv,.xlsx")
    kept = None
    if form.table:
        name, content = form.table
        value = f"{base64.b64encode(content).decode()} {name}"
        kept = h.label(".choice")[
            h.input(type="checkbox", name="kept", value=value, checked=True),
            h.span[form.html.say(web.TABLE_KEPT.format(name=name))],
        ]
    return form.html.labelled(web.TABLE, file, "table"), kept


def _days(form: Form) -> h.Node:
    today = form.now.date()
    monday = today - timedelta(today.weekday())
    days = [monday + timedelta(n) for n in range(7 * _WEEKS)]
    soon, later = days[: 7 * _WEEKS_AT_FIRST], days[7 * _WEEKS_AT_FIRST :]
    is_used = any(day >= str(later[0]) for day in form.html.reader.form.get("day", []))
    return panel(
        form.html,
        words.WHICH_DAYS,
        _calendar(form, soon),
        form.html.fold("later", web.LATER_DAYS, _calendar(form, later), is_used=is_used),
    )


def _calendar(form: Form, days: list[date]) -> h.Node:
    say, today = form.html.say, form.now.date()

    def cell(day: date) -> h.Element:
        if day < today:
            return h.span(".past", aria_hidden="true")[day.day]
        month = (
            h.small[say(DatePart(day, "MMM"))] if day.day == 1 or day in (today, days[0]) else ""
        )
        return form.chip("day", str(day), [month, day.day], day_name(day, today))

    weekdays = [h.small(aria_hidden="true")[say(name)] for name in drafts.WEEKDAYS]
    return h.div(".chips.calendar", role="group", aria_label=say(words.WHICH_DAYS))[
        weekdays, [cell(day) for day in days]
    ]


def _times(form: Form) -> h.Node:
    kind, say = form.kind, form.html.say
    other = [time for time in _TIMES if time not in _USUAL_TIMES]
    lengths = {"": words.NO_END} | {str(each): drafts.length(60 * each) for each in LENGTHS}
    filled = [each for each in form.numbered("slot") if form.sent(f"slot-{each}")]
    last = max(map(int, filled), default=0)

    def chips(times: list[str]) -> h.Node:
        return h.div(".chips.times", role="group", aria_label=say(words.WHICH_TIMES))[
            [form.chip("time", time, time) for time in times]
        ]

    def slot(number: object) -> h.Element:
        name, label = f"slot-{number}", say(words.SLOT.format(number=number))
        return h.li(data_number=str(number))[
            h.input(type="datetime-local", name=name, value=form.sent(name), aria_label=label)
        ]

    singles = [
        h.ol("#rows", data_most=limits.MAX_OPTIONS)[map(slot, [*filled, last + 1, last + 2])],
        h.template("#row")[slot("#")],
        form.lines("options", kind.options_label, kind.options_hint, rows=2),
    ]
    is_used = not set(other).isdisjoint(form.html.reader.form.get("time", []))
    return panel(
        form.html,
        words.WHICH_TIMES,
        chips(_USUAL_TIMES),
        h.div(".pairs")[form.menu("length", words.LENGTH, lengths), form.zone_menu()],
        form.html.fold("other-times", words.OTHER_TIMES, chips(other), is_used=is_used),
        form.html.fold(
            "singles", words.SINGLES, singles, is_used=bool(filled or form.sent("options"))
        ),
        hint=words.TIMES_HINT,
    )
