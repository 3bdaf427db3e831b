"""The image's health check: asks the bot's own /health, unless that is switched off."""

import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from regretless.errors import RegretlessError
from regretless_bot.settings import LOOPBACK, read_settings

EVERY_INTERFACE = {"0.0.0.0": LOOPBACK, "::": "::1"}


def main() -> int:
    try:
        if (monitor := read_settings().monitor_listen) is None:
            print("not checked: REGRETLESS_MONITOR_LISTEN is off")
            return 0
        host = EVERY_INTERFACE.get(monitor.host, monitor.host)
        with closing(HTTPConnection(host, monitor.port, timeout=5)) as bot:
            bot.request("GET", "/health")
            reply = bot.getresponse()
            print(reply.read().decode())
            return int(reply.status != 200)
    except (RegretlessError, OSError, HTTPException) as error:
        print(f"cannot ask the bot: {error}")
        return 1


if __name__ == "__main__":
    sys.exit(main())
