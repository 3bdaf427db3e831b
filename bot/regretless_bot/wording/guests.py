"""What is said about those who vote by a link."""

from regretless.sentences import _, ngettext, pgettext
from regretless_bot.wording.text import Text

TOO_MANY = _("A vote can have at most {limit} personal links.")
NAMED_TWICE = _("{name} is on the list twice. Add an initial to tell two people apart.")
NO_PAGES = _(
    "Guests vote on a web page, and this bot serves none. "
    "Its operator can turn that on with REGRETLESS_WEB_LISTEN."
)
PERSONAL_FOR = _("A personal link for each of: {names}")
MAY_VOTE_TWICE = _("Anyone with the link can vote, and it can't stop one person voting twice.")
COULD_VOTE_TWICE = _("Anyone with the link could vote, so one person may have voted twice.")

LINKS = _("Guest links")
SENT = _("I've sent you the guest links in private.")
FETCH = _("To get the links in private, tap Guest links.")
LINKS_STAY = _("An edit withdraws no link. To do that, tap Guest links.")
HEADING = _("Guest links for “{title}”")
HOW_TO_SHARE = _("Send each person their own link. It belongs to whoever first votes with it.")
TOO_MANY_TO_LIST = _(
    "There are too many to list here. To replace or withdraw one, "
    "send /guests and that name in the group."
)
AS_A_TABLE = _("The links as a table. Give each person only their own.")
COLUMNS = (
    pgettext("column", "Name"),
    pgettext("column", "Email"),
    pgettext("column", "Weight"),
    pgettext("column", "Link"),
    pgettext("column", "Status"),
)
HAVE_LINKS = _("On the list already, with no second link: {names}. For a namesake, add an initial.")
MADE_OPEN = _("There is now a link for anyone.")
NO_LINKS = _("This vote has no links. To invite someone, send /guests and a name in its group.")
ANYONE = _("Anyone")
HAS_VOTED = _("has voted")
YET_TO_CHOOSE = _("has yet to choose from the shortlist")
HAS_OPENED = _("has opened it")
NOT_YET = _("hasn't voted")
WITHDRAW_FROM = _("Withdraw: {name}")
ASK_ABOUT = _(
    "Has {name} lost the link? Replace it: the old one stops working, and any ballot still counts "
    "but isn't shown to whoever gets the new one. Withdrawing it takes {name} off the list and, "
    "in an open vote, erases their ballot for good."
)
ASK_ABOUT_OPEN = _(
    "Withdraw the link for anyone? Nobody else can then join by it. "
    "Those who have joined keep their ballots."
)
WITHDRAW = _("Withdraw it")
RENEW = _("Replace it with a new link")
HAND_OVER = _("Give me a new link to pass on")
HOW_TO_READDRESS = _("To correct the address, invite the same name with the right one.")
ARE_THEY_THE_SAME = _(
    "On the list already, but not with that address: {names}. If it is the same person, a new "
    "link replaces the old one, and their weight and any ballot are kept. "
    "Another person gets a vote of their own."
)
SAME_PERSON = _("Same person, new address")
ANOTHER_PERSON = _("Another person")
READDRESSED = _("A new address and a new link for: {names}. Any ballot is kept.")
WITHDRAWN = _("That link is withdrawn.")
RENEWED = _("The old link is withdrawn, and there is a new one.")
REISSUED = _("{name} has a new link, and the old one no longer works. Any ballot is kept.")
TAKEN_OFF = _("{name} is off the list, and that link no longer works.")
ALREADY_WITHDRAWN = _("That link has been withdrawn already.")


def made(count: int) -> Text:
    return ngettext("Added {count} person to the list.", "Added {count} people to the list.", count)


def turnout(count: int, expected: int | None) -> Text:
    if expected is None or count > expected:
        return ngettext("That includes {count} guest.", "That includes {count} guests.", count)
    return ngettext(
        "That includes {voted} of {count} guest.",
        "That includes {voted} of {count} guests.",
        expected,
    ).format(voted=count)


def erased(count: int) -> Text:
    return ngettext(
        "{count} person erased their data and left the list, but stays in this round's total.",
        "{count} people erased their data and left the list, but stay in this round's total.",
        count,
    )


def gone(count: int) -> Text:
    return ngettext(
        "{count} person erased their data and is no longer on the list.",
        "{count} people erased their data and are no longer on the list.",
        count,
    )
