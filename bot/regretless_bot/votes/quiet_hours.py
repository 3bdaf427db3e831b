"""The hours in which a group is left alone."""

from datetime import datetime, timedelta

from regretless_bot.votes.clock import zone
from regretless_bot.votes.spec import Terms

_DAY = 24 * 60


def around(terms: Terms, moment: float) -> tuple[float, float] | None:
    """When the quiet hours that hold this moment start and end."""
    if terms.quiet_hours is None:
        return None
    start, end = terms.quiet_hours
    local = datetime.fromtimestamp(moment, zone(terms.time_zone)).replace(second=0, microsecond=0)
    since = (local.hour * 60 + local.minute - start) % _DAY
    if since >= (length := (end - start) % _DAY):
        return None
    started = local - timedelta(minutes=since)
    return started.timestamp(), (started + timedelta(minutes=length)).timestamp()
