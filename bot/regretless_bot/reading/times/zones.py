"""The zones that an abbreviation, a city or an offset may mean."""

import re
from functools import cache

from regretless_bot.reading.lexicons import bare, meanings
from regretless_bot.votes.clock import known_zones

OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])([0-9]{1,2})(?::?([0-5][0-9]))?")
# People write EST all year round, and mean the clock on the wall there.
ZONES_BY_WORD = {
    word: zones.split()
    for zones, words in {
        "America/Los_Angeles": "pt pst pdt pacific",
        "America/Denver": "mt mdt mountain",
        "America/Denver America/Phoenix": "mst",
        "America/Chicago": "ct cdt central",
        "America/Chicago Asia/Shanghai": "cst",
        "America/New_York": "et est edt eastern",
        "America/Anchorage": "akst akdt",
        "America/Sao_Paulo": "brt",
        "Europe/London": "bst uk",
        "Europe/Lisbon": "wet west",
        "Europe/Berlin": "cet cest mez mesz",
        "Europe/Athens": "eet eest",
        "Europe/Moscow": "msk",
        "Africa/Johannesburg": "sast",
        "Asia/Kolkata Europe/Dublin Asia/Jerusalem": "ist",
        "Asia/Kolkata": "india",
        "Asia/Singapore": "sgt",
        "Asia/Hong_Kong": "hkt",
        "Asia/Tokyo": "jst",
        "Asia/Seoul": "kst",
        "Australia/Perth": "awst",
        "Australia/Sydney": "aet aedt",
        "Australia/Sydney Australia/Brisbane": "aest",
        "Pacific/Auckland": "nzt nzst nzdt",
    }.items()
    for word in words.split()
}


def zones_for(place: str) -> list[str]:
    if (offset := OFFSET.fullmatch(place)) and int(offset[2]) <= 14:
        return [f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"]
    place = meanings("places").get(bare(place).replace("-", " "), bare(place))
    name = _zone_names().get(place.replace(" ", "_"))
    return ZONES_BY_WORD.get(place) or ([name] if name else [])


@cache
def _zone_names() -> dict[str, str]:
    names = sorted(known_zones())
    cities = {name.rpartition("/")[2].lower(): name for name in names}
    return cities | {name.lower(): name for name in names}
