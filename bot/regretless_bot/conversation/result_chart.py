"""The picture that goes with a result's details."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from regretless import Result
from regretless.availability.result import AvailabilityResult
from regretless_bot.conversation.presenter import post
from regretless_bot.conversation.transactions import Transaction
from regretless_bot.conversation.views.announcement import verdict
from regretless_bot.conversation.views.values import File, View
from regretless_bot.votes import outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.model import VoteState
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Text, lines

_log = logging.getLogger(__name__)


async def post_chart(transaction: Transaction, vote_id: str) -> bool:
    """Once for each result. Returns whether the room has it."""
    store, vote = transaction.store, await transaction.current(vote_id)
    if not (vote.outcome and vote.outcome.has_figures) or vote.outcome.own:
        return False
    if vote.outcome.is_chart_posted:
        return True
    result, headline = await transaction.inspect(vote_id, figures), verdict(vote, 100)
    language = vote.terms.language_in((await store.room_of(vote)).language)
    try:
        png, legend = await store.compute(
            picture, result, vote.title, vote.chosen, headline, language
        )
    except Exception:  # The details are of use without it.
        _log.exception("Could not draw a chart")
        return False
    file = File("result.png", png, is_picture=True)
    await post(transaction, vote, View(lines(headline, legend), file=file))
    posted = replace(vote.outcome, is_chart_posted=True)
    await transaction.amend(vote_id, lambda stored: replace(stored, outcome=posted))
    return True


def figures(vote: VoteState, analysis: Analysis) -> Result | AvailabilityResult:
    return outcomes.counted(vote, analysis).result()


def picture(
    result: Result | AvailabilityResult,
    title: str,
    chosen: Sequence[str],
    headline: Text,
    language: str | None,
) -> tuple[bytes, str]:
    from regretless_bot.charts.result import result_chart  # Only workers load matplotlib.

    chart = result_chart(result, title, chosen, headline, translation(language))
    return chart.png, chart.legend
