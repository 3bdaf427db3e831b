"""The pieces that every page is built from. Their styles are in static/page.css."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Literal

import htpy as h

from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text

Tone = Literal["", "good", "doubt", "bad", "accent", "blank"]


def panel(html: HtmlWriter, heading: Text, *content: h.Node, hint: Text = "") -> h.Element:
    return h.section(".panel")[
        h.h2[html.say(heading)] if heading else None,
        h.div(".hint")[html.text(hint)] if hint else None,
        content,
    ]


def notice(html: HtmlWriter, text: Text, tone: Tone = "") -> h.Element:
    return h.div(class_=["notice", tone])[html.text(text)]


def badge(html: HtmlWriter, text: Text, tone: Tone = "") -> h.Element:
    return h.span(class_=["badge", tone])[html.say(text)]


def bar(share: float, up_to: float = 0, tone: Tone = "", mark: float | None = None) -> h.Element:
    """Solid to `share` and pale to `up_to`, from 0 to 1. The figures must stand beside it."""
    # A drawing, because the content security policy allows no style attribute.
    return h.svg(class_=["bar", tone], aria_hidden="true")[
        up_to > share and h.rect(".pale", width=_percent(up_to), height="100%"),
        h.rect(width=_percent(share), height="100%"),
        mark is not None and h.line(x1=_percent(mark), x2=_percent(mark), y2="100%"),
    ]


def stacked_bar(shares: Mapping[Tone, float]) -> h.Element:
    parts = zip(shares.items(), accumulate(shares.values(), initial=0), strict=False)
    return h.svg(".bar", aria_hidden="true")[
        [
            h.rect(class_=tone or "plain", x=_percent(start), width=_percent(share), height="100%")
            for (tone, share), start in parts
        ]
    ]


def _percent(share: float) -> str:
    return f"{100 * min(max(share, 0), 1):.3g}%"


def table(label: str, columns: Sequence[h.Node], rows: Iterable[Sequence[h.Node]]) -> h.Element:
    """Each row's first cell is its heading. A wide table scrolls by itself, not the page."""
    return h.div(".table", role="region", aria_label=label, tabindex=0)[
        h.table[
            bool(columns)
            and h.thead[h.tr[[h.th(scope="col")[each] if each else h.td for each in columns]]],
            h.tbody[
                [
                    h.tr[h.th(scope="row")[name], [h.td[cell] for cell in cells]]
                    for name, *cells in rows
                ]
            ],
        ]
    ]


def choice_card(
    html: HtmlWriter, control: h.VoidElement, label: Text, hint: Text = ""
) -> h.Element:
    """Around a radio button or a checkbox. Put several in `.cards`."""
    return h.label(".choice.boxed")[
        control, h.span[h.strong[html.say(label)], " ", h.small(".line")[html.say(hint)]]
    ]


def copy_field(
    html: HtmlWriter, value: str, name: str, label: Text = words.COPY, style: str = ""
) -> h.Element:
    """`name` is its id, and its label's is that with "-label". The page must use "copy"."""
    return h.div(".address")[
        h.input(id=name, value=value, readonly=True, aria_labelledby=f"{name}-label"),
        copy_button(html, name, label, style),
    ]


def copy_button(
    html: HtmlWriter, name: str, label: Text = words.COPY, style: str = ""
) -> h.Element:
    return h.button(
        class_=style or None,
        type="button",
        hidden=True,
        data_copy=name,
        data_done=html.say(words.COPIED),
        aria_describedby=f"{name}-label",
    )[html.say(label)]


def confirm(html: HtmlWriter, name: str, label: Text, costs: Text, *controls: h.Node) -> h.Element:
    """Asks first, without a script: `label` opens what it costs, and a form of `controls`."""
    return h.details(".confirm", id=name)[
        h.summary[html.say(label)], h.div[html.text(costs), html.form(controls)]
    ]
