"""Limits on what people may bring, and the refusal that names one."""

from regretless.errors import RegretlessError

MAX_TITLE = 300
MAX_DESCRIPTION = 1000
MAX_MOTION = 2500
"""It is shown whole, on a card."""
MAX_DRAFT = 30_000
MAX_OPTION_NAME = 120
MAX_NOTE = 400
MAX_OPTIONS = 50
MAX_OPTIONS_EVER = 100
"""Removed options count, since ballots still mention them."""
MAX_MEMBERS = 5000
MAX_SHARERS = 1000
"""Every answer in a share-out solves the whole of it again."""
MAX_GUESTS = 5000
MAX_GUEST_NAME = 100
MAX_VOTERS = 200
"""Named in a chat."""
MAX_WEIGHT = 1_000_000
WEIGHT_DECIMALS = 4
MAX_OPEN_VOTES = 25
MAX_SERIES = 10
MAX_SCHEDULED = 25
MAX_LOG_ENTRIES = 2000
MAX_DAYS = 366
MAX_FILE_BYTES = 1_000_000
MAX_PICTURES = 20
MAX_PICTURE_BYTES = 10_000_000
MAX_PICTURE_PIXELS = 50_000_000
MAX_UPLOAD_BYTES = 50_000_000
"""All the pictures on one form."""
PICTURE_SIDE = 1280
"""The longer side of the copy that is kept."""
MAX_CHOICES = 15
INVITATIONS_A_DAY = 20_000
MAILS_A_DAY_TO_ONE_ADDRESS = 50
REQUESTED_MAILS_A_DAY = 5, 10, 1000, 5000
"""Those asked for on a page: to one address, by one guest, in one vote, and in all."""
ACTIONS_AT_ONCE = 200
ACTIONS_PER_SECOND = 2


class Refusal(RegretlessError):
    """A request that changes nothing. The message is for the person who made it."""
