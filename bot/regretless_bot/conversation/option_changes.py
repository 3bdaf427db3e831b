"""Options are added, nominated, reworded, removed and taken back."""

import zlib
from dataclasses import replace

from regretless_bot import limits
from regretless_bot.conversation import intents, permissions, series_records, uploads
from regretless_bot.conversation.commands.command import Question
from regretless_bot.conversation.commands.options import check_can_add, near_repeat
from regretless_bot.conversation.incoming import Upload
from regretless_bot.conversation.request import Request, about
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.limits import Refusal
from regretless_bot.votes import events
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import label
from regretless_bot.votes.spec import Spec, check_length, check_options
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import members, nominations, pictures, refusals
from regretless_bot.wording.text import lines, listed


async def add(request: Request, intent: intents.Add, vote: VoteState) -> Question | None:
    check_can_add(vote)
    if upload := uploads.picture_in(request):
        intent = await _with_picture(request, intent, upload)
    check_options(options := intent.options)
    is_open_to_all = vote.is_nominating or kind_of(vote).subject.is_open_to_proposals(vote)
    is_distinct = intent.is_different or any(option.slot for option in options)
    may_repeat = is_open_to_all and not is_distinct
    if may_repeat and (doubt := await request.store.compute(near_repeat, options, vote.names)):
        anyway = nominations.ADD_ANYWAY, replace(intent, is_different=True)
        return Question(about(vote, doubt), [anyway])
    removed = {fold(option.name) for option in vote.options if option.removed}
    returning = [option.name for option in options if fold(option.name) in removed]
    if vote.is_nominating:
        await _nominate(request, intent, vote, returning)
        return None
    if returning:
        await request.require_organiser(vote)
    await request.apply(vote.id, events.AddOptions(options))
    await series_records.note_options(request.transaction, vote, added=options)
    if intent.assumed:
        request.tell(lines(*intent.assumed))
    return None


async def _with_picture(request: Request, intent: intents.Add, upload: Upload) -> intents.Add:
    if len(intent.options) != 1 or upload.album:
        raise Refusal(pictures.ONE_OPTION_EACH)
    if intent.options[0].slot:
        raise Refusal(pictures.ONLY_FOR_OPTIONS)
    picture = await uploads.keep(request, upload, "vote", intent.vote_id)
    return replace(intent, options=(replace(intent.options[0], picture=picture),))


async def _nominate(
    request: Request, intent: intents.Add, vote: VoteState, pruned: list[str]
) -> None:
    is_organiser = await request.is_organiser(vote)
    if pruned and not is_organiser:
        raise Refusal(nominations.WAS_PRUNED.format(name=label(vote, pruned[0])))
    vote = await request.apply(
        vote.id, events.AddOptions(intent.options, request.person, not is_organiser)
    )
    names = [option.name for option in intent.options]
    undo = Button(members.UNDO, taking_back(vote.id, names))
    added = listed([label(vote, name) for name in names])
    text = lines(nominations.NOMINATED.format(names=added), *intent.assumed)
    request.say(View(about(vote, text), [[undo]]), vote_id=vote.id)


async def reword(request: Request, intent: intents.Reword, vote: VoteState) -> None:
    vote = await request.transaction.current(vote.id)
    options = tuple(intent.options.get(option.name, option) for option in vote.options)
    is_text = kind_of(vote).is_about_its_text
    check_length(intent.title, limits.MAX_TITLE)
    check_length(intent.description, limits.MAX_MOTION if is_text else limits.MAX_DESCRIPTION)
    check_options([option for option in options if not option.removed])
    names = [fold(option.name) for option in options]
    if twice := [option.name for option in options if names.count(fold(option.name)) > 1]:
        raise Refusal(refusals.ALREADY_AN_OPTION.format(name=twice[0]))
    spec = Spec(
        intent.title, options, vote.terms, vote.deadline, vote.catalogue, intent.description
    )
    await request.apply(vote.id, events.Corrected(spec))
    series = await series_records.load(request.transaction, vote.series)
    if series and series.last_round == vote.id:
        later = tuple(intent.options.get(option.name, option) for option in series.options)
        mended = replace(series, title=spec.title, description=spec.description, options=later)
        series_records.save(request.transaction, mended)


async def remove(request: Request, intent: intents.Remove, vote: VoteState) -> None:
    names = intent.names
    if not vote.is_nominating:
        await request.apply(vote.id, events.RemoveOptions(names))
        await series_records.note_options(request.transaction, vote, removed=names)
        return
    member = vote.members.get(request.person or 0)
    is_theirs = member is not None and set(names) <= set(member.nominated)
    if not (is_theirs or await request.is_organiser(vote)):
        raise Refusal(nominations.NOT_YOURS)
    await request.apply(vote.id, events.RemoveOptions(names, request.person if is_theirs else None))


async def take_back(request: Request, intent: intents.TakeBack) -> None:
    """The options that were nominated together stand together on the list."""
    vote = await request.transaction.current(intent.vote_id)
    digests = [_digest(option.name) for option in vote.options]
    if permissions.is_here(request, vote) and not vote.is_nominating:
        raise Refusal(nominations.NOW_VOTING)
    if not (permissions.is_here(request, vote) and intent.digest in digests):
        raise Refusal(refusals.OLD_BUTTON)
    together = vote.options[digests.index(intent.digest) :][: intent.count]
    names = tuple(option.name for option in together if not option.removed)
    await remove(request, intents.Remove(vote.id, names), vote)


def taking_back(vote_id: str, names: list[str]) -> intents.TakeBack:
    return intents.TakeBack(vote_id, _digest(names[0]), len(names))


def _digest(name: str) -> str:
    return f"{zlib.crc32(name.encode()):x}"
