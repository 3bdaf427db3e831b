"""The page on which a vote is set up."""

from collections.abc import Mapping
from functools import partial

import htpy as h

from regretless_bot import limits
from regretless_bot.conversation.kinds_on_offer import KINDS, Asked, Step
from regretless_bot.conversation.views.drafts import conditions
from regretless_bot.conversation.views.values import option_line
from regretless_bot.platforms.web import create_options, roll_field
from regretless_bot.platforms.web.components import choice_card, notice, panel
from regretless_bot.platforms.web.create_fields import Form
from regretless_bot.platforms.web.markup import HtmlWriter, hidden
from regretless_bot.platforms.web.platform import SPACE
from regretless_bot.reading.opening.proposals import Proposal
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.settings import BOXES, SETTINGS
from regretless_bot.votes.spec import APPROVAL, PROPORTIONAL, RUNOFF, Terms
from regretless_bot.wording import creating as words
from regretless_bot.wording import drafts, group, guests, openings, repeats, series, web
from regretless_bot.wording.text import Text, lines, listed

MINUTES = (20, 60, 3 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)
SWITCHES = {box.key: box.label for box in BOXES if box.key != "names"}
"""The field "names" is the roll, so that setting's box is "show-names"."""
SWITCHES["take turns"] = series.TAKE_TURNS


def problem(html: HtmlWriter, text: Text) -> h.Node:
    return h.div(".reply.problem", tabindex=-1, data_focus=True)[html.text(text)]


def page(form: Form, problem: h.Node = None, review: h.Node = None) -> h.Node:
    html, kind = form.html, form.kind
    title = form.line if kind.options_label else partial(form.lines, rows=3)  # It is all there is.
    question = panel(
        html,
        "",
        title(
            "title", kind.title_label, kind.title_hint, required=True, maxlength=limits.MAX_TITLE
        ),
        form.html.fold(
            "remark",
            words.ADD_REMARK,
            form.lines("description", web.DESCRIPTION, rows=2, maxlength=limits.MAX_DESCRIPTION),
            is_used=bool(form.sent("description")),
        ),
    )
    if not kind.options_label:  # Its text is all there is, and may be long.
        whole = form.lines(
            "title", kind.title_label, rows=5, required=True, maxlength=limits.MAX_MOTION
        )
        question = panel(html, "", whole)
    fields = h.div[
        problem,
        create_options.uploaded_pictures(form),
        review,
        hidden("nonce", form.nonce),
        question,
        create_options.options(form),
        _deciding(form),
        _people(form),
        _timing(form),
        h.div(".folds")[_settings(form)],
    ]
    ending = h.div(".ending")[
        h.section("#preview", hidden=True)[
            h.h2(".eyebrow")[html.say(words.PREVIEW)], h.div[no_preview(html, words.NOTHING_YET)]
        ],
        h.div(".row")[html.submit(words.CHECK_AGAIN, "preview")]
        if review
        else [
            h.div(".row.unscripted")[html.submit(words.PREVIEW, "preview")],
            html.submit(web.CREATE, "create", "main"),
            h.p(".hint.aside")[html.say(words.LINKS_FOLLOW)],
        ],
    ]
    others = [
        h.a(href=f"/new/{name}", aria_current="page" if each is kind else None)[
            html.say(each.label)
        ]
        for name, each in KINDS.items()
    ]
    return h.div(".wide.create")[
        h.h1[html.say(kind.label)],
        h.nav(".others", aria_label=html.say(drafts.ASK_KIND))[others],
        html.form(fields, ending, class_="columns", enctype="multipart/form-data"),
    ]


def preview(form: Form, proposal: Proposal, picked: Mapping[str, str]) -> h.Node:
    """The vote as it was read, and whatever had to be assumed."""
    html = form.html
    sources = {picture.id: picture.source for picture in form.every_picture}
    options = [
        h.li[
            h.img(src=sources[option.picture], alt="") if option.picture in sources else None,
            html.text(option_line(proposal, None, option, SPACE.message)),
        ]
        for option in proposal.options
    ]
    secrecy = "" if proposal.terms.names else kind_of(proposal).secrecy
    notes = [*proposal.notes]
    notes += [openings.REPEATED.format(names=listed(proposal.repeats))] if proposal.repeats else []
    return [
        h.div(".card.sample")[
            h.h3[h.bdi[proposal.title]],
            html.text(proposal.description),
            map(html.text, kind_of(proposal).subject.outline(SPACE.message)),
            h.ul[options] if options else None,
            h.div(".hint")[html.text(lines(conditions(proposal, picked, html.now), secrecy))],
        ],
        [notice(html, note, "doubt") for note in notes],
    ]


def no_preview(html: HtmlWriter, why: Text) -> h.Node:
    return h.div(".blank.hint")[html.text(why)]


def review(form: Form, proposal: Proposal, picked: Mapping[str, str], seal: str) -> h.Node:
    html = form.html
    doubts = [
        h.fieldset[
            h.legend[html.say(doubt.question)],
            [
                h.label(".choice")[
                    h.input(
                        type="radio", name=f"pick-{doubt.key}", value=n, checked=n == doubt.taken
                    ),
                    h.span[html.say(label)],
                ]
                for n, label in enumerate(doubt.readings)
            ],
        ]
        for doubt in proposal.doubts
    ]
    return h.section(".review")[
        h.h2(tabindex=-1, data_focus=True)[html.say(web.CHECK)],
        preview(form, proposal, picked),
        doubts,
        hidden("seal", seal),
        html.submit(web.CREATE, "create", "main"),
        h.p(".hint.aside")[html.say(web.CHECK_HINT)],
    ]


def _deciding(form: Form) -> h.Node:
    """What this kind asks for."""
    parts = [_asked(form, each) for each in form.kind.asks]
    if Step.COUNT in form.kind.steps:
        parts.append(
            form.line("count", web.HOW_MANY, usual="2", type="number", min=2, required=True)
        )
    if Step.SHARING in form.kind.steps:
        ways = {str(Terms.rule): words.BEST_LIKED, PROPORTIONAL: words.FAIR_SHARES}
        parts.append(form.cards("rule", words.HOW_PICKED, ways))
    return parts and panel(form.html, "", parts)


def _asked(form: Form, asked: Asked) -> h.Node:
    if not asked.choices:
        return form.line(asked.key, asked.label, asked.hint, required=asked.is_needed)
    # Only what differs from the usual is sent, so that it overrules no typed setting.
    values = [*asked.choices] if asked.is_needed else ["", *[*asked.choices][1:]]
    choices = {v: (label, "") for v, label in zip(values, asked.choices.values(), strict=True)}
    own = f"own-{asked.key}"
    return form.cards(asked.key, asked.label, choices), bool(asked.hint) and form.html.fold(
        f"{own}-fold",
        words.SOMETHING_ELSE,
        form.line(own, asked.label, asked.hint),
        is_used=bool(form.sent(own)),
    )


def _people(form: Form) -> h.Node:
    html = form.html
    names = form.box("show-names", usual=form.kind.starts_with_names)
    return panel(
        html,
        web.PEOPLE,
        roll_field.field(html, sends_mail=form.sends_mail),
        choice_card(html, form.box("open"), words.ALSO_FOR_ANYONE, guests.MAY_VOTE_TWICE),
        form.kind.offers("names")
        and choice_card(html, names, SETTINGS["names"].label, words.NAMES_HINT),
        hint=words.NOBODY_NAMED,
    )


def _timing(form: Form) -> h.Node:
    has_times = form.kind.options_step == Step.DAYS
    lengths = {
        str(minutes) if 60 * minutes != Terms.duration else "": drafts.length(60 * minutes)
        for minutes in MINUTES
    }
    lengths |= {"": words.USUAL_LENGTH} if has_times else {}
    rhythms = {"": series.RHYTHMS["off"]} | {k: v for k, v in series.RHYTHMS.items() if k != "off"}
    weekdays = {day.message: day for day in repeats.WEEKDAYS}
    return panel(
        form.html,
        words.TIMING,
        h.div(".pairs")[
            form.menu("minutes", web.CLOSES_AFTER, lengths),
            form.line("moment", web.CLOSES_AT, type="datetime-local"),
            None if has_times else form.zone_menu(),
            form.menu("repeat", web.REPEAT, rhythms),
        ],
        h.p(".hint")[form.html.say(words.WITH_A_LIST.format(rule=form.kind.closes_sooner))],
        h.div(".rhythm")[
            h.p(".hint")[form.html.say(words.FIRST_ROUND)],
            h.div(".pairs")[
                form.menu("weekday", words.WEEKDAY, weekdays, [*weekdays][form.now.weekday()]),
                form.line("hour", words.HOUR, usual=f"{form.now:%H}:00", type="time"),
            ],
        ],
    )


def _settings(form: Form) -> h.Node:
    kind = form.kind
    rules: dict[str, Text] = {"": group.rule_name(Terms.rule), RUNOFF: drafts.RUNOFF}
    rules |= {"schulze": group.rule_name("schulze"), APPROVAL: drafts.APPROVAL}
    nominations = {"": web.NO_NOMINATIONS} | {str(m): drafts.length(60 * m) for m in MINUTES}
    names = ["nominations", "settings", *SWITCHES, *(["rule"] if kind.takes_a_rule else [])]
    return form.html.fold(
        "more",
        web.MORE_SETTINGS,
        kind.takes_a_rule and form.menu("rule", web.RULE, rules),
        kind.takes_nominations and form.menu("nominations", web.NOMINATIONS, nominations),
        [form.switch(name, label) for name, label in SWITCHES.items() if kind.offers(name)],
        form.lines("settings", web.OTHER_SETTINGS, web.OTHER_SETTINGS_HINT, rows=2),
        is_used=any(map(form.sent, names)),
    )
