"""Reads the form that sets up a vote, and opens it."""

import base64
import binascii
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import date

from regretless_bot import limits
from regretless_bot.charts.thumbnails import thumbnail
from regretless_bot.conversation import intents, rounds
from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.conversation.links import WEB
from regretless_bot.conversation.page_reads import Address
from regretless_bot.conversation.page_request import submit
from regretless_bot.conversation.store import VoteStore
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web import roll_field
from regretless_bot.platforms.web.create_page import MINUTES, SWITCHES, Form, Picture
from regretless_bot.platforms.web.forms import moment_in
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.reading.opening.captions import Captioned
from regretless_bot.reading.opening.fields import Fields, read_fields
from regretless_bot.reading.opening.proposals import Answers, Attachment, Proposal
from regretless_bot.reading.pictures import reduced
from regretless_bot.reading.terms import with_setting
from regretless_bot.votes.spec import Terms, check_guests
from regretless_bot.wording import drafts, openings, pictures
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, clip, joined, lines

_PREVIEW_BYTES = 10_000


def table_of(reader: Reader) -> Attachment | None:
    """A browser does not send a file twice, so a form that is shown again carries it along."""
    table = Attachment(*reader.files["table"][0]) if "table" in reader.files else None
    if not table and reader.sent("kept"):
        content, _, name = reader.sent("kept").partition(" ")
        try:
            table = Attachment(name, base64.b64decode(content))
        except (binascii.Error, ValueError):
            raise Refusal(openings.FILE_UNAVAILABLE) from None
    if table and len(table.data) > limits.MAX_FILE_BYTES:
        raise Refusal(openings.FILE_TOO_BIG.format(limit=limits.MAX_FILE_BYTES // 10**6))
    return table


async def pictures_of(store: VoteStore, reader: Reader) -> tuple[list[Picture], Text]:
    """Those carried along like a table, then the new ones. And why any were left out."""
    sent: list[tuple[str, str, bytes]] = []
    for kept in reader.form.get("kept-picture", []):
        with suppress(ValueError):  # No browser changes it.
            picture, content, *name = kept.split(" ", 2)
            caption = reader.sent(f"kept-caption-{picture}")
            sent.append((caption, "".join(name), base64.b64decode(content)))
    sent += [("", name, data) for name, data in reader.files.get("pictures", [])]
    found: dict[str, Picture] = {}
    reasons: list[Text] = []
    for caption, file_name, data in sent[: limits.MAX_PICTURES]:
        try:
            picture, small = await store.compute(reduced, data)
            preview = await store.compute(thumbnail, small, _PREVIEW_BYTES)
            found.setdefault(picture, Picture(picture, small, preview, caption, file_name))
        except Refusal as refusal:
            reason = pictures.LEFT_OUT.format(reason=refusal.cause)
            reasons.append(joined(": ", [clip(file_name, 60), reason]))
    if len(sent) > limits.MAX_PICTURES:
        reasons.append(pictures.TOO_MANY.format(limit=limits.MAX_PICTURES))
    return list(found.values()), lines(*reasons)


def settings_of(reader: Reader) -> dict[str, str]:
    """Only what differs from the usual, so that a typed setting is not overruled unseen."""
    lengths = {str(minutes): minutes for minutes in MINUTES}
    nominations = lengths.get(reader.sent("nominations"), 0)
    voting = lengths.get(reader.sent("minutes"))
    settings = {name: reader.sent(name) for name in (*SWITCHES, "rule", "repeat")} | {
        "goal": reader.sent("count") and f"top{reader.sent('count')}",
        "nominations": f"{nominations}m" if nominations else "",
        "closes": moment_in(reader.sent("moment"))
        or (f"{nominations + voting}m" if voting else ""),
    }
    for asked in (each for kind in KINDS.values() for each in kind.asks):
        settings[asked.key] = reader.sent(asked.key)
    return {key: value for key, value in settings.items() if value}


async def read(store: VoteStore, reader: Reader, form: Form) -> Proposal:
    if not (title := title_of(reader)):
        raise Refusal(words.NO_QUESTION)
    fields = Fields(title, *map(reader.sent, ("options", "description", "settings")))
    days, hours = _days_of(reader), reader.sent("hours")
    if len(fields.options + fields.setting_lines + hours) > limits.MAX_DRAFT:
        raise Refusal(drafts.TOO_LONG.format(limit=limits.MAX_DRAFT))
    if hours and not days:
        raise Refusal(drafts.PICK_A_DAY)
    picks = {
        name.removeprefix("pick-"): int(reader.sent(name))
        for name in reader.form
        if name.startswith("pick-") and reader.sent(name) in tuple("0123456789")
    }
    defaults = await store.compute(
        with_setting,
        Terms(language=reader.language),
        "time zone",
        reader.sent("zone") or Terms.time_zone,
    )
    captioned = [Captioned(each.id, each.caption, each.file_name) for each in form.pictures]
    answers = Answers(picks, settings_of(reader), pictures=captioned, days=days, hours=hours)
    proposal = await store.compute(
        read_fields,
        KINDS[form.kind].read_fields,
        fields,
        defaults,
        store.clock(),
        form.table,
        answers,
    )

    roll = await roll_field.read(store, reader)
    names = (*roll.entries, *proposal.terms.guests)
    is_open = bool(reader.sent("open")) or proposal.terms.open_link
    if not (names or is_open):
        raise Refusal(words.NOBODY_INVITED)
    check_guests(names)
    terms = replace(proposal.terms, guests=names, open_link=is_open)
    return replace(proposal, terms=terms, notes=(*proposal.notes, *filter(None, [roll.account])))


def _days_of(reader: Reader) -> list[date]:
    try:
        return [date.fromisoformat(day) for day in reader.form.get("day", [])]
    except ValueError:
        raise Refusal(drafts.PICK_A_DAY) from None


def title_of(reader: Reader) -> str:
    return " ".join(reader.sent("title").split())


def is_plain(reader: Reader, proposal: Proposal) -> bool:
    is_overruled = proposal.settings.keys() & settings_of(reader).keys()
    return not (proposal.doubts or proposal.notes or proposal.repeats or is_overruled)


def seal(reader: Reader, form: Form, proposal: Proposal | None = None) -> str:
    """Stands for all that the form says and, with a proposal, for how its doubts were settled.

    Without one it is the organiser's link, so a form that is sent twice opens one vote.
    """
    asides = "seal", "kept", "table", "pictures", "do", "pick-"
    said = {k: v for k, v in reader.form.items() if not k.startswith(asides)}
    files = (
        form.table and form.table.data,
        [(each.caption, each.file_name) for each in form.pictures],
    )
    taken = proposal and [(doubt.key, doubt.taken) for doubt in proposal.doubts]
    return reader.derived("vote", repr((sorted(said.items()), files, taken)))


async def open_vote(
    store: VoteStore, proposal: Proposal, form: Form, token: str, language: str
) -> None:
    """In a room of its own, whose only admin is whoever has the link."""
    room = await store.directory.at(Address(WEB, True, secrets.token_hex(8)), language)
    contents = {each.id: each.content for each in form.pictures if each.id in form.names}
    intent = intents.Open(rounds.new_id(), proposal, token=token, pictures=contents)
    await submit(store, room, intent, is_known=False)
