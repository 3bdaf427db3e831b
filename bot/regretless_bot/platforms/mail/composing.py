"""A notice is worded when it is queued, and becomes a mail, with its links, when it is sent."""

from email.charset import QP, Charset
from email.header import Header
from email.mime.base import MIMEBase
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import formataddr, formatdate
from typing import Any

import htpy as h
from markupsafe import Markup

from regretless_bot.conversation.views.notices import Notice
from regretless_bot.platforms.unabridged import unabridged
from regretless_bot.settings import MailServer
from regretless_bot.storage.mailboxes import Mailbox, State
from regretless_bot.storage.outbox import Queued
from regretless_bot.wording import mail as words
from regretless_bot.wording import marks
from regretless_bot.wording.languages import pick, translation
from regretless_bot.wording.text import Joined, Styled, Text, clip, paragraphs, worded

# The newer policies would decode a title that looks like an encoded word, and encode a long URL.
_POLICY = compat32.clone(linesep="\r\n", max_line_length=0)
_UTF8 = Charset("utf-8")
_UTF8.body_encoding = QP
_TAGS = {"bold": h.strong, "italic": h.em}
_PAGE = "font:16px/1.5 system-ui,sans-serif;max-width:34em;margin:0 auto;padding:16px"
_BUTTON = (
    "display:inline-block;padding:12px 24px;border-radius:8px;"
    "background:#3b49d6;color:#fff;font-weight:600;text-decoration:none"
)


def draw(notice: Notice, language: str | None, zone: str, now: float) -> dict[str, Any]:
    """As JSON for the outbox. It holds no address and no link."""
    catalogue = translation(language)
    body = paragraphs(notice.text, marks.in_zone(zone) if notice.has_times else "")

    def say(text: Text) -> str:
        return worded(unabridged(text, zone, now), catalogue)

    def marked_up(text: Text) -> Markup:
        match text:
            case Joined(separator, parts):
                return marked_up(separator).join(map(marked_up, parts))
            case Styled(style, inner) if style in _TAGS:
                return Markup(_TAGS[style][marked_up(inner)])
        return Markup("<br>\n").join(worded(text, catalogue).split("\n"))

    subject = "".join(sign for sign in " ".join(say(notice.subject).split()) if sign >= " ")
    return {
        "subject": clip(subject, 150),
        "text": say(body),
        "html": str(marked_up(unabridged(body, zone, now))),
        "action": say(notice.action),
        "warning": say(notice.warning),
        "language": pick([language]),
        "at": now,
    }


def compose(queued: Queued, box: Mailbox, server: MailServer, root: str) -> bytes:
    """`root` is the address of the web pages."""
    body, attachment = queued.message.body, queued.message.attachment
    place = "vote" if box.guest else "manage"
    link = f"{root}/mail/{box.secret}" if box.secret else f"{root}/{place}/{box.token}"
    way_out = f"{root}/unsubscribe/{box.key}"
    # No encoded text can hold "=_", so these boundaries need no search.
    parts = _parts(body, _name_of(box), link, way_out)
    message: MIMEBase = MIMEMultipart("alternative", "=_text", parts)
    if attachment:
        event = MIMEText(attachment.decode(), "calendar", "utf-8")
        event.add_header("Content-Disposition", "attachment", filename=body["name"])
        message = MIMEMultipart("mixed", "=_file", [message, event])
    headers = {
        "From": formataddr((server.sender_name, server.sender)),
        "Subject": _as_text(body["subject"]),
        "Date": formatdate(body["at"], usegmt=True),
        # The same if a crash has it sent twice, so that the reader's provider can drop one.
        "Message-ID": f"<{queued.id}.{int(body['at'] * 1000)}.{box.key[:8]}@{server.domain}>",
        "Content-Language": body["language"],
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{way_out}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    for name, value in headers.items():
        message[name] = value
    # An address is never encoded, even if it is not ASCII (RFC 6532).
    return f"To: {recipient(box)}\r\n".encode() + message.as_bytes(policy=_POLICY)


def recipient(box: Mailbox) -> str:
    """Raises `ValueError` for a domain that cannot exist."""
    user, _, domain = box.address.rpartition("@")
    return f"{user}@{domain.encode('idna').decode()}"


def _as_text(subject: str) -> str:
    is_plain = subject.isascii() and "=?" not in subject
    return subject if is_plain else Header(subject, "utf-8", header_name="Subject").encode()


def _name_of(box: Mailbox) -> str:
    """None for an address that may be a stranger's, nor one that was made from the address."""
    is_made_up = box.name == box.address.partition("@")[0]
    return "" if is_made_up or box.state == State.UNCONFIRMED else box.name


def _parts(body: dict[str, Any], name: str, link: str, way_out: str) -> list[MIMEText]:
    language = translation(body["language"])
    stop = worded(words.UNSUBSCRIBE, language)
    greeting = name and worded(words.GREETING.format(name=name), language)
    plain = [body["text"], f"{body['action']}:\n{link}", body["warning"], f"{stop}:\n{way_out}"]
    page = h.html(lang=body["language"])[
        h.head[h.meta(name="viewport", content="width=device-width"), h.title[body["subject"]]],
        h.body[
            h.div(style=_PAGE)[
                greeting and h.p[greeting],
                h.p[Markup(body["html"])],
                h.p[h.a(href=link, style=_BUTTON)[body["action"]]],
                h.p(style="font-size:14px")[body["warning"], h.br, h.a(href=way_out)[stop]],
            ]
        ],
    ]
    texts = {"plain": "\n\n".join(filter(None, [greeting, *plain])), "html": str(page)}
    return [MIMEText(text, kind, _UTF8) for kind, text in texts.items()]  # type: ignore[arg-type]
