"""Pictures as options."""

from regretless.sentences import _

NAME = _("Picture {number}")
SO_FAR = _("Pictures so far: {count}. If some are missing, send them as a reply to this message.")
ONLY_THE_FIRST = _(
    "I received only one picture of your album. Send the others as a reply to this message."
)
OR_PICTURES = _("You can also reply with photos. Their captions name them.")
WITHOUT_CAPTIONS = _("What about the pictures without a caption?")
OWN_OPTIONS = _("Each is another option")
IN_ORDER = _("They show the listed options, in order")
LEAVE_OUT = _("Leave them out")
WHOSE_CAPTION = _("Is the caption “{caption}” for one picture, or for several?")
NAME_EACH = _("It names each picture")
ALL_FOR_ONE = _("It is all about the first")
IN_PRIVATE = _("I may not post photos here. Vote in private to see the pictures.")
NOT_ON_A_COPY = _("Vote in private to see the pictures.")

LEFT_OUT = _("A picture was left out. {reason}")
UNREADABLE = _("It is damaged, or not a JPEG, PNG, WebP or GIF picture.")
TOO_BIG = _("A picture can have up to {megabytes} MB and {megapixels} megapixels.")
TOO_MANY = _("A vote can have up to {limit} pictures.")
ONLY_FOR_OPTIONS = _("Only the options of a vote can have pictures, and not times or parts.")
ONE_OPTION_EACH = _("A picture goes with one option. Add them one at a time.")

PICTURES = _("Pictures")
UPLOAD_HINT = _(
    "Each picture becomes an option, and you name it next. Up to {limit}, with {total} MB in all."
)
CAPTION_HINT = _("Name each picture. To take one out, untick it.")
CAPTION = _("Name of picture {number}")
KEEP = _("Keep picture {number}")
ENLARGE = _("Enlarge: {name}")
SHOWS = _("Picture of {name}")
