"""Serves a web application to this machine only."""

from aiohttp import web

from regretless.errors import RegretlessError


async def listen(app: web.Application, port: int) -> tuple[web.AppRunner, str]:
    """The runner to clean up afterwards, and the server's address. Port 0 takes a free one."""
    # No access log, since Bot API paths hold the token. Waiting polls are cut short at the end.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
    except (OSError, OverflowError) as error:
        await runner.cleanup()
        raise RegretlessError(f"Cannot listen on port {port}: {error}") from error
    return runner, f"http://127.0.0.1:{runner.addresses[0][1]}"
