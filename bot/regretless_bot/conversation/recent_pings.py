"""Who was pinged lately, so that two votes do not ping one person together."""

from regretless_bot.storage import votes
from regretless_bot.storage.database import Database
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.pings import GAP_BETWEEN_VOTES


class RecentPings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: dict[int, tuple[str, float]] = {}

    async def recall(self, now: float) -> None:
        """At start-up, and now and then to let go of the old ones."""
        since = now - GAP_BETWEEN_VOTES
        stored = await votes.pings_since(self._database, since)
        recent = {person: ping for person, ping in self._last.items() if ping[1] > since}
        self._last = {person: (vote_id, at) for person, vote_id, at in stored} | recent

    def elsewhere(self, vote: VoteState) -> dict[int, float]:
        """When other votes pinged the members of this one."""
        pings = {person: self._last[person] for person in self._last.keys() & vote.members.keys()}
        return {person: at for person, (vote_id, at) in pings.items() if vote_id != vote.id}

    def note(self, people: list[int], vote_id: str, now: float) -> None:
        self._last.update(dict.fromkeys(people, (vote_id, now)))
