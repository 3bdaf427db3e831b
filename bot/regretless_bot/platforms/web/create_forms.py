"""Answers the form that sets up a vote: with a preview, a question, or the open vote."""

import secrets
from dataclasses import replace
from datetime import date, datetime, timedelta

import htpy as h
from aiohttp import web

from regretless.errors import RegretlessError
from regretless_bot import limits
from regretless_bot.conversation import intents, page_reads, rounds
from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.conversation.links import WEB
from regretless_bot.conversation.page_request import submit
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views.rolls import cost_of_weights
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web import create_page, create_uploads, layout, roll_field
from regretless_bot.platforms.web.create_fields import Form
from regretless_bot.platforms.web.create_options import LENGTHS
from regretless_bot.platforms.web.create_page import MINUTES, SWITCHES
from regretless_bot.platforms.web.forms import moment_in
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.reading.opening.captions import Captioned
from regretless_bot.reading.opening.fields import Fields, read_fields
from regretless_bot.reading.opening.proposals import Answers, Attachment, NoOptions, Proposal
from regretless_bot.reading.terms import with_setting
from regretless_bot.votes import clock
from regretless_bot.votes.agreement import in_agreement
from regretless_bot.votes.spec import Terms, check_guests
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import creating as words
from regretless_bot.wording import drafts, openings, pictures
from regretless_bot.wording import web as web_words

GLANCE = "glance"
"""What the script sends for the preview alone."""
_ON_A_WEEKDAY = "weekly", "every two weeks"


async def answer(store: VoteStore, request: web.Request, reader: Reader) -> web.Response:
    html, kind = HtmlWriter(reader, store.clock()), KINDS[request.match_info["kind"]]
    now = datetime.fromtimestamp(html.now, clock.zone(reader.zone or Terms.time_zone))
    nonce = reader.sent("nonce") or secrets.token_hex(16)
    form = Form(html, kind, now, nonce, sends_mail=store.mailer is not None)
    if form.sent("do") == GLANCE:
        return web.Response(text=str(h.div[await _glance(store, form)]), content_type="text/html")
    problem: h.Node = None
    review: h.Node = None
    try:
        await create_uploads.take(store, form)
        if not form.is_fresh and form.sent("do") != "more":
            token = _seal(form)
            if await page_reads.link_with(store.database, token) is None:
                review = await _open_or_review(store, form, token)
            if review is None:
                return layout.go_to(request, f"/manage/{token}")
    except RegretlessError as refusal:
        problem = create_page.problem(html, refusal.cause)
    return layout.page(
        reader,
        html.say(kind.label),
        create_page.page(form, problem, review),
        has_times=form.is_fresh,
        status=422 if problem else 200,
        uses=("create",),
    )


async def _glance(store: VoteStore, form: Form) -> h.Node:
    try:
        await create_uploads.take(store, form)
        proposal = await _read(store, form, tidy(form.sent("title")) or "…")
    except RegretlessError as refusal:
        why = words.NOTHING_YET if isinstance(refusal, NoOptions) else refusal.cause
        return create_page.no_preview(form.html, why)
    return create_page.preview(form, proposal, _settings(form))


async def _open_or_review(store: VoteStore, form: Form, token: str) -> h.Node:
    if not (title := tidy(form.sent("title"))):
        raise Refusal(web_words.NO_QUESTION)
    proposal, settings = (
        await _with_voters(store, form, await _read(store, form, title)),
        _settings(form),
    )
    form.names = {option.picture: option.name for option in proposal.options}
    seal = _seal(form, proposal)
    is_overruled = proposal.settings.keys() & settings.keys()
    is_plain = not (proposal.doubts or proposal.notes or proposal.repeats or is_overruled)
    # Pictures that have come together are yet to be named.
    wants_review = form.sent("do") == "preview" or "pictures" in form.html.reader.files
    if wants_review or not (is_plain or form.sent("seal") == seal):
        return create_page.review(form, proposal, settings, seal)
    # In a room of its own, whose only admin is whoever has the link.
    address = page_reads.Address(WEB, True, secrets.token_hex(8))
    room = await store.directory.at(address, form.html.reader.language)
    contents = {each.id: each.content for each in form.every_picture if each.id in form.names}
    intent = intents.Open(rounds.new_id(), proposal, token=token, pictures=contents)
    await submit(store, room, intent, is_known=False)
    return None


async def _read(store: VoteStore, form: Form, title: str) -> Proposal:
    reader = form.html.reader
    rows, days = _rows(form), _days(reader)
    slots = [_slot(form, form.sent(f"slot-{number}")) for number in form.numbered("slot")]
    ceiling = form.sent("ceiling").strip() and f"budget: {form.sent('ceiling')}"
    options = "\n".join(filter(None, [*rows.values(), *slots, form.sent("options"), ceiling]))
    times = [_slot(form, time) for time in reader.form.get("time", [])]
    hours = ", ".join(filter(None, [*times, form.sent("hours")]))
    description = form.sent("description")
    if not form.kind.options_label and (typed := form.sent("title").strip().splitlines()):
        title, description = tidy(typed[0]), "\n".join(map(tidy, typed[1:]))
    fields = Fields(title, options, description, form.sent("settings"))
    if len(options + fields.setting_lines + hours) > limits.MAX_DRAFT:
        raise Refusal(drafts.TOO_LONG.format(limit=limits.MAX_DRAFT))
    if hours and not days:
        raise Refusal(drafts.PICK_A_DAY)
    picks = {
        name.removeprefix("pick-"): int(form.sent(name))
        for name in reader.form
        if name.startswith("pick-") and form.sent(name) in tuple("0123456789")
    }
    zone, defaults = form.sent("zone") or Terms.time_zone, Terms(language=reader.language)
    defaults = await store.compute(with_setting, defaults, "time zone", zone)
    shown = [Captioned(p.id, line=[*rows].index(row)) for row, p in form.row_pictures.items()]
    shown += [Captioned(each.id, each.caption, each.file_name) for each in form.pictures]
    answers = Answers(picks, _settings(form), pictures=shown, days=days, hours=hours)
    table = Attachment(*form.table) if form.table else None
    proposal = await store.compute(
        read_fields, form.kind.read_fields, fields, defaults, store.clock(), table, answers
    )
    if form.sent("length") and not any([*times, *slots]):
        return replace(proposal, notes=(*proposal.notes, words.LENGTH_UNUSED))
    return proposal


async def _with_voters(store: VoteStore, form: Form, proposal: Proposal) -> Proposal:
    roll = await roll_field.read(store, form.html.reader)
    names = (*roll.entries, *proposal.terms.guests)
    is_open = bool(form.sent("open")) or proposal.terms.open_link or not names
    check_guests(names)
    terms = replace(proposal.terms, guests=names, open_link=is_open)
    terms = in_agreement(terms, (), proposal.options) if is_open else terms
    notes = roll.account, cost_of_weights(terms, None if is_open else len(names))
    return replace(proposal, terms=terms, notes=(*proposal.notes, *filter(None, notes)))


def _rows(form: Form) -> dict[str, str]:
    """Each one that is filled in, as its line would be typed."""
    found, extra = {}, form.kind.per_option
    for row in form.numbered("option"):
        name, note, amount = (tidy(form.sent(f"{f}-{row}")) for f in ("option", "note", "amount"))
        if not name and row in form.row_pictures:
            name = form.html.say(pictures.NAME.format(number=row))
        if not name and (note or amount):
            raise Refusal(words.NO_NAME.format(text=note or amount))
        if name and extra and amount:
            name = extra.pattern.format(name=name, amount=amount)
        if name and form.kind.has_parts:
            if not note:
                raise Refusal(words.NO_CHOICES.format(name=name))
            found[row] = f"{name.rstrip(':')}: {note}"
        elif name:
            found[row] = f"{name} | {note}" if note else name
    return found


def _slot(form: Form, start: str) -> str:
    """A picked time, with or without its day, as it would be typed."""
    minutes = {str(each): each for each in LENGTHS}.get(form.sent("length"))
    try:
        end = datetime.strptime(start[-5:], "%H:%M") + timedelta(minutes=minutes or 0)
    except ValueError:  # It was typed after all, or left empty.
        return start
    return f"{moment_in(start)}–{end:%H:%M}" if minutes else moment_in(start)


def _days(reader: Reader) -> list[date]:
    try:
        return [date.fromisoformat(day) for day in reader.form.get("day", [])]
    except ValueError:
        raise Refusal(drafts.PICK_A_DAY) from None


def _settings(form: Form) -> dict[str, str]:
    """Only what differs from the usual, so that a typed setting is not overruled unseen."""
    sent, lengths = form.sent, {str(minutes): minutes for minutes in MINUTES}
    nominations, voting = lengths.get(sent("nominations"), 0), lengths.get(sent("minutes"))
    weekday = sent("weekday") if sent("repeat") in _ON_A_WEEKDAY else ""
    settings = {name: sent(name) for name in (*SWITCHES, "rule")} | {
        "names": sent("show-names"),
        "goal": sent("count") and f"top{sent('count')}",
        "nominations": f"{nominations}m" if nominations else "",
        "closes": moment_in(sent("moment")) or (f"{nominations + voting}m" if voting else ""),
        "repeat": sent("repeat") and tidy(f"{sent('repeat')} {weekday} {sent('hour')}"),
    }
    for asked in form.kind.asks:
        picked, own = sent(asked.key), sent(f"own-{asked.key}")
        if picked and own and not asked.is_needed:
            raise Refusal(openings.SET_TWICE.format(key=asked.label))
        settings[asked.key] = own or picked
    return {key: value for key, value in settings.items() if value}


def _seal(form: Form, proposal: Proposal | None = None) -> str:
    """Stands for all that the form says and, with a proposal, for how that was read.

    Without one it is the organiser's link, so a form that is sent twice opens one vote.
    """
    reader = form.html.reader
    asides = "seal", "kept", "table", "picture", "roll", "do", "pick-"
    said = {k: v for k, v in reader.form.items() if any(v) and not k.startswith(asides)}
    files = form.table, [(each.caption, each.file_name) for each in form.every_picture]
    taken = proposal and ([(d.key, d.taken) for d in proposal.doubts], proposal.terms.guests)
    return reader.derived("vote", repr((sorted(said.items()), files, taken)))
