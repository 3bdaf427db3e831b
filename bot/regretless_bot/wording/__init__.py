"""Every sentence that the bot says, as plain text marked for gettext.

A catalogue at `locale/<language>/LC_MESSAGES/regretless.mo` in this folder is picked by the
usual `LANGUAGE` or `LANG` variable.
"""

import gettext
from pathlib import Path

_translation = gettext.translation("regretless", Path(__file__).parent / "locale", fallback=True)
_ = _translation.gettext
ngettext = _translation.ngettext
