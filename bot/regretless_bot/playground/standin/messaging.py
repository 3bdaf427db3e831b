"""Bot API methods that send, change and answer messages."""

import re
from html import escape
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from . import markup
from .chats import MAX_CAPTION, MAX_TEXT, Chat, File, Message, PrivateChat
from .groups import Group
from .inline import Article
from .keyboards import read_keyboard, read_picker
from .wire import ApiError, Json, bad_request, field
from .world import TOO_OLD, World

MEGABYTE = 1 << 20
MAX_RAW_TEXT_BYTES = 32_768
MAX_ENTITY_BYTES, BYTES_PER_ENTITY = 9500, 20
MAX_FORMATTED_DATE, MAX_DATE, MAX_SECONDS_AHEAD = 31, 127, 1098 * 24 * 3600
MAX_ANSWER = 200
MAX_RESULTS, MAX_RESULT_ID_BYTES = 50, 64
DELETABLE_FOR = 48 * 3600
# Ignoring these, as Telegram ignores unknown parameters, would let a test pass for a wrong reason.
NOT_IMITATED = ("entities", "caption_entities")


class Upload(NamedTuple):
    name: str
    content: bytes


class Content(NamedTuple):
    text: str
    html: str
    entities: list[Json]


def send_message(world: World, parameters: Json) -> Json:
    content = _read_text(world, parameters, too_long="message is too long")
    return _send(world, parameters, content)


def send_photo(world: World, parameters: Json) -> Json:
    content = _read_caption(world, parameters)
    return _send(world, parameters, content, photo=_read_file(world, parameters, "photo"))


def send_document(world: World, parameters: Json) -> Json:
    content = _read_caption(world, parameters)
    return _send(world, parameters, content, document=_read_file(world, parameters, "document"))


def edit_message_text(world: World, parameters: Json) -> Json | bool:
    content = _read_text(world, parameters, too_long="MESSAGE_TOO_LONG")
    message = _editable(world, parameters)
    if message.photo or message.document:
        raise bad_request("there is no text in the message to edit")
    return _edit(world, parameters, message, content)


def edit_message_reply_markup(world: World, parameters: Json) -> Json | bool:
    message = _editable(world, parameters)
    return _edit(world, parameters, message, Content(message.text, message.html, message.entities))


def delete_message(world: World, parameters: Json) -> bool:
    chat = world.chat_for(parameters, "read")
    message = chat.find(field(parameters, "message_id", int, 0))
    if not message:
        raise bad_request("message to delete not found")
    if not (message.from_bot or chat.kind == "private" or chat.is_admin(world.bot)):
        raise bad_request("message can't be deleted")
    if world.clock() - message.date >= DELETABLE_FOR:
        raise bad_request("message can't be deleted for everyone")
    chat.erase(message)
    return True


def edit_ephemeral_message_text(world: World, parameters: Json) -> bool:
    message = world.ephemeral.find(parameters, "edit")
    content = _read_text(world, parameters, too_long="MESSAGE_TOO_LONG")
    if len(content.text) > world.ephemeral.longest_edit:
        raise bad_request("MEDIA_CAPTION_TOO_LONG")
    _edit(world, parameters, message, content)
    return True


def edit_ephemeral_message_reply_markup(world: World, parameters: Json) -> bool:
    message = world.ephemeral.find(parameters, "edit")
    _edit(world, parameters, message, Content(message.text, message.html, message.entities))
    return True


def delete_ephemeral_message(world: World, parameters: Json) -> bool:
    message = world.ephemeral.find(parameters, "delete")
    message.chat.erase(message)
    return True


def answer_callback_query(world: World, parameters: Json) -> bool:
    press = world.unanswered_press(field(parameters, "callback_query_id", str, ""))
    text, url = field(parameters, "text", str, ""), field(parameters, "url", str, "")
    if len(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url and world.start_payload(url) is None:
        raise bad_request("URL_INVALID")
    press.alert = field(parameters, "show_alert", bool, False)
    press.answered, press.answer_text, press.url = True, text, url
    press.user.open_link(url)
    world.changed()
    return True


def answer_inline_query(world: World, parameters: Json) -> bool:
    search = world.inline.searches.get(field(parameters, "inline_query_id", str, ""))
    if not search or search.answered or world.clock() - search.time > world.callback_age:
        raise bad_request(TOO_OLD)
    results = [_read_article(world, each) for each in field(parameters, "results", list, [])]
    if len(results) > MAX_RESULTS:
        raise bad_request("RESULTS_TOO_MUCH")
    if len({article.id for article in results}) < len(results):
        raise bad_request("RESULT_ID_DUPLICATE")
    if field(parameters, "cache_time", int, 300):
        raise bad_request("the stand-in does not imitate cache_time")
    button = field(parameters, "button", dict, {})
    payload = field(button, "start_parameter", str, "")
    if button and not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", payload):
        raise bad_request("START_PARAM_INVALID")
    search.answered, search.results, search.start_payload = True, results, payload
    world.changed()
    return True


def _read_article(world: World, result: Json) -> Article:
    if field(result, "type", str, "") != "article":
        raise bad_request("the stand-in imitates no results but articles")
    result_id, title = field(result, "id", str, ""), field(result, "title", str, "")
    if not 0 < len(result_id.encode()) <= MAX_RESULT_ID_BYTES:
        raise bad_request("RESULT_ID_INVALID")
    if not title:
        raise bad_request("ARTICLE_TITLE_EMPTY")
    message = field(result, "input_message_content", dict, {})
    message = message | {"text": message.get("message_text")}
    content = _read_text(world, message, too_long="MESSAGE_TOO_LONG")
    return Article(
        result_id, title, content, read_keyboard(field(result, "reply_markup", dict, {}))
    )


def get_file(world: World, parameters: Json) -> Json:
    file = world.files.get(field(parameters, "file_id", str, ""))
    if not file:
        raise bad_request("invalid file_id")
    if len(file.content) > 20 * MEGABYTE:
        raise bad_request("file is too big")
    return file.to_json() | {"file_path": f"documents/{file.id}"}


def _send(
    world: World,
    parameters: Json,
    content: Content,
    *,
    photo: File | None = None,
    document: File | None = None,
) -> Json:
    chat = world.chat_for(parameters, "send")
    if isinstance(chat, Group) and (photo or document):
        chat.admit_files("photos" if photo else "documents")
    reply_markup = field(parameters, "reply_markup", dict, {})
    message = Message(chat, world.bot, *content, read_keyboard(reply_markup), photo, document)
    message.force_reply = field(reply_markup, "force_reply", bool, False)
    message.silent = field(parameters, "disable_notification", bool, False)
    message.reply_to = _reply_target(chat, parameters)
    world.ephemeral.address(message, parameters)
    message.topic = _topic(chat, field(parameters, "message_thread_id", int, 0), message.reply_to)
    if (picker := read_picker(reply_markup)) and not isinstance(chat, PrivateChat):
        raise bad_request("chat can be requested in private chats only")
    _spend(world, message)
    if isinstance(chat, PrivateChat) and (picker or reply_markup.get("remove_keyboard")):
        chat.picker = picker
        chat.uneditable.add(message)
    if isinstance(chat, Group) and not message.viewer:
        chat.other_bot_spoke_last = False
    return chat.append(message).to_json()


def _spend(world: World, message: Message) -> None:
    if world.ephemeral.count_as_flood or not message.viewer:
        world.flood.spend(message.chat.id)


def _reply_target(chat: Chat, parameters: Json) -> Message | None:
    reply = field(parameters, "reply_parameters", dict, {})
    message_id = field(reply, "message_id", int, field(parameters, "reply_to_message_id", int, 0))
    target = chat.find(message_id)
    optional = field(reply or parameters, "allow_sending_without_reply", bool, False)
    if message_id and not (target or optional):
        raise bad_request("message to be replied not found")
    return target


def _topic(chat: Chat, thread_id: int, reply_to: Message | None) -> int | None:
    if not (isinstance(chat, Group) and chat.forum):
        if thread_id and not (chat.kind == "supergroup" and chat.find(thread_id)):
            raise bad_request("message thread not found")
        return None
    if thread_id and thread_id not in chat.topics:
        raise bad_request("message thread not found")
    topic = thread_id or (reply_to.topic if reply_to else None)
    if topic in chat.closed_topics:
        raise bad_request("TOPIC_CLOSED")
    return topic


def _editable(world: World, parameters: Json) -> Message:
    if inline_id := field(parameters, "inline_message_id", str, ""):
        if not (shared := world.inline.messages.get(inline_id)) or shared.deleted:
            raise bad_request("MESSAGE_ID_INVALID")
        return shared
    chat, message_id = world.chat_for(parameters, "edit"), field(parameters, "message_id", int, 0)
    if message_id in chat.stale_ids:
        chat.stale_ids.remove(message_id)
        raise bad_request("MESSAGE_ID_INVALID")
    if not (message := chat.find(message_id)):
        raise bad_request("message to edit not found")
    if not message.from_bot or message.force_reply or message in chat.uneditable:
        raise bad_request("message can't be edited")
    return message


def _edit(world: World, parameters: Json, message: Message, content: Content) -> Json | bool:
    keyboard = read_keyboard(field(parameters, "reply_markup", dict, {}))
    _spend(world, message)
    if (content.text, content.entities, keyboard) == (
        message.text,
        message.entities,
        message.keyboard,
    ):
        raise bad_request(
            "message is not modified: specified new message content and reply markup are "
            "exactly the same as a current content and reply markup of the message"
        )
    message.edits.append(message.text)
    message.text, message.html, message.entities = content
    message.keyboard, message.edit_date = keyboard, world.clock()
    world.changed(message)
    return message.via_bot or message.to_json()


def _read_text(world: World, parameters: Json, *, too_long: str) -> Content:
    if not parameters.get("text"):
        raise bad_request("message text is empty")
    content = _read_content(world, parameters, "text")
    if not content.text:
        raise bad_request("text must be non-empty")
    if len(content.text) > MAX_TEXT:
        raise bad_request(too_long)
    return content


def _read_caption(world: World, parameters: Json) -> Content:
    content = _read_content(world, parameters, "caption")
    if len(content.text) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return content


def _read_content(world: World, parameters: Json, name: str) -> Content:
    for feature in NOT_IMITATED:
        if parameters.get(feature):
            raise bad_request(f"the stand-in does not imitate {feature}")
    source, mode = field(parameters, name, str, ""), field(parameters, "parse_mode", str, "")
    if len(source.encode()) > MAX_RAW_TEXT_BYTES:
        raise bad_request("text is too long")
    if mode.lower() not in ("", "html"):
        raise bad_request("unsupported parse_mode: the stand-in reads only HTML")
    text, entities = markup.parse(source, html=bool(mode))
    link_bytes = sum(len(entity.get("url", "").encode()) for entity in entities)
    if link_bytes + BYTES_PER_ENTITY * len(entities) > MAX_ENTITY_BYTES:
        raise bad_request("ENTITIES_TOO_LONG")
    for date in (entity for entity in entities if entity["type"] == "date_time"):
        if date["length"] > (MAX_FORMATTED_DATE if date["date_time_format"] else MAX_DATE):
            raise bad_request("ENTITY_DATE_TOO_LONG")
        if date["unix_time"] > world.clock() + MAX_SECONDS_AHEAD:
            raise bad_request("ENTITY_DATE_INVALID")
    return Content(text, source if mode else escape(text, quote=False), entities)


def _read_file(world: World, parameters: Json, kind: str) -> File:
    source = parameters.get(kind)
    if not source:
        raise bad_request(f"there is no {kind} in the request")
    if not isinstance(source, Upload):
        file = world.files.get(str(source))
        if not file or bool(file.dimensions) != (kind == "photo"):
            raise bad_request("wrong file identifier/HTTP URL specified")
        return file
    if not source.content:
        raise bad_request("file must be non-empty")
    if len(source.content) > 50 * MEGABYTE:
        raise ApiError(413, "Request Entity Too Large")
    return world.add_file(*source, _dimensions(source.content) if kind == "photo" else None)


def _dimensions(photo: bytes) -> tuple[int, int]:
    if len(photo) > 10 * MEGABYTE:
        raise bad_request(f"file of size {len(photo)} bytes is too big for a photo")
    try:
        with Image.open(BytesIO(photo)) as image:
            size = image.size
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if sum(size) > 10_000 or max(size) > 20 * min(size):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return size
