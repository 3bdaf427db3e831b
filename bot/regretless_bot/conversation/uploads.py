"""A picture that came with a message: fetched, reduced in a worker, and stored."""

from regretless_bot import limits
from regretless_bot.conversation.incoming import Upload
from regretless_bot.conversation.request import Request
from regretless_bot.limits import Refusal
from regretless_bot.reading.pictures import TOO_BIG, reduced
from regretless_bot.storage import pictures
from regretless_bot.wording import openings
from regretless_bot.wording import pictures as wording


def picture_in(request: Request) -> Upload | None:
    return request.upload if request.upload and request.upload.is_picture else None


async def keep(request: Request, upload: Upload, kind: pictures.Holder, holder: str) -> str:
    """Returns its id."""
    if not upload.key:
        raise Refusal(wording.UNREADABLE)
    if upload.size > limits.MAX_PICTURE_BYTES:
        raise Refusal(TOO_BIG)
    if await pictures.count_held(request.store.database, kind, holder) >= limits.MAX_OPTIONS_EVER:
        raise Refusal(openings.TOO_MANY_CHANGES.format(limit=limits.MAX_OPTIONS_EVER))
    if (sent := await request.platform.download(upload)) is None:
        raise Refusal(openings.FILE_UNAVAILABLE)
    picture, content = await request.store.compute(reduced, sent)
    request.transaction.pictures[picture] = content
    request.transaction.write(
        pictures.add(picture, content), *pictures.hold(kind, holder, [picture])
    )
    return picture
