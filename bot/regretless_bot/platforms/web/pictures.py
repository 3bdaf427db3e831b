"""Options' pictures on a vote's pages. Their addresses begin with the reader's own link."""

from collections.abc import Collection

import htpy as h

from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.spec import Option
from regretless_bot.wording import pictures as wording

THUMBNAIL_BYTES = 48_000
"""For all of a vote's together, so that its first question takes under 100 kB."""
_MOST_SHOWN_LARGE = 3


def image(visit: Visit, option: Option, *, is_large: bool = False) -> h.Node:
    return bool(option.picture) and h.img(
        ".picture.large" if is_large else ".picture",
        src=f"{visit.path}/{option.picture}.{'jpg' if is_large else 'webp'}",
        alt=visit.html.say(wording.SHOWS.format(name=option.name)),
    )


def enlarging(visit: Visit, option: Option, content: h.Node = None) -> h.Node:
    """A link to the whole picture."""
    return (
        bool(option.picture)
        and h.a(
            class_=None if content else "enlarge",
            href=f"{visit.path}/{option.picture}.jpg",
            aria_label=visit.html.say(wording.ENLARGE.format(name=option.name)),
        )[content or "🔍"]
    )


def gallery(visit: Visit, names: Collection[str], *, is_result: bool = False) -> h.Node:
    shown = [option for option in visit.vote.options if option.picture and option.name in names]
    is_large = is_result and len(shown) <= _MOST_SHOWN_LARGE
    figures = [
        h.figure[
            enlarging(visit, option, image(visit, option, is_large=is_large)),
            h.figcaption[h.bdi[option.name]] if len(shown) > 1 or not is_result else None,
        ]
        for option in shown
    ]
    return figures and h.div(class_=None if is_large else "tiles")[figures]
