"""`regretless check`"""

import argparse
import asyncio
import os
from contextlib import closing
from pathlib import Path

from regretless.errors import RegretlessError
from regretless_bot.charts.fonts import drawable
from regretless_bot.platforms.mail.connections import trouble_with
from regretless_bot.platforms.telegram.checkup import check_telegram
from regretless_bot.platforms.telegram.findings import Finding
from regretless_bot.settings import MailServer, Pages, Settings, StorageSettings, read_settings
from regretless_bot.storage.files import beside, connect, exclusive_use, explained
from regretless_bot.storage.migrations import MIGRATIONS, check_format

PATIENCE_SECONDS = 120.0
_SCRIPTS = {"Chinese": "寿司", "Japanese": "すし", "Korean": "초밥", "Hindi": "चाय", "Thai": "ชา"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--group",
        type=int,
        metavar="NUMBER",
        help="a test group that the bot is in, for trials of member look-ups and ephemeral "
        "messages; stop the bot first, and be ready to press two buttons there",
    )
    parser.epilog = "It reads the same settings as `regretless run`, and exits with 1 on a FIX."


def run(options: argparse.Namespace) -> int:
    return asyncio.run(check(options.group))


async def check(test_group: int | None) -> int:
    findings: list[Finding] = []
    settings: Settings | None = None

    def report(finding: Finding) -> None:
        findings.append(finding)
        grade = finding.grade.upper() if finding.grade == "fix" else finding.grade
        line = f"{grade:<5} {finding.subject}: {finding.text}"
        secret = settings and settings.token.rpartition(":")[2]  # A server's error may quote it.
        print(line.replace(secret, "[secret]") if secret else line, flush=True)

    database = StorageSettings().db
    report(_database(database))
    report(_fonts())
    try:
        settings = read_settings()
        if test_group is not None and _is_in_use(database):
            report(Finding("fix", "test group", "stop the bot first, or it would take the presses"))
            test_group = None
        if settings.pages:
            report(_pages(settings.pages, has_token=bool(settings.token)))
        if settings.mail:
            report(await _mail(settings.mail))
            if settings.token and settings.allowed_chats is None:
                text = "no chat can invite by mail until it is in REGRETLESS_ALLOWED_CHATS"
                report(Finding("note", "mail", text))
        if settings.token:
            async for finding in check_telegram(settings, test_group, PATIENCE_SECONDS):
                report(finding)
        else:
            report(Finding("note", "token", "none is set, so Telegram is not used"))
    except RegretlessError as error:
        report(Finding("fix", "settings", str(error)))
    return int(any(finding.grade == "fix" for finding in findings))


def _pages(pages: Pages, *, has_token: bool) -> Finding:
    if pages.is_local:
        return Finding("note", "web pages", "their links work on this machine only")
    if not (pages.key or has_token):
        return Finding("fix", "web pages", "nobody can create a vote: set REGRETLESS_WEB_KEY")
    if not pages.url.startswith("https:"):
        return Finding("note", "web pages", "without HTTPS, links and ballots travel in the clear")
    return Finding("ok", "web pages", f"links lead to {pages.url}")


async def _mail(server: MailServer) -> Finding:
    place = f"{server.host}:{server.port}"
    if trouble := await trouble_with(server):
        return Finding("fix", "mail", f"{place}: {trouble}. Check REGRETLESS_SMTP_URL")
    return Finding("ok", "mail", f"{place} accepts the sender {server.sender}. No mail was sent")


def _database(path: Path) -> Finding:
    """It is neither created nor upgraded."""
    try:
        with explained(path):
            folder = next(each for each in path.resolve().parents if each.exists())
            needed = [folder, path] if path.exists() else [folder]
            if path.is_dir() or not folder.is_dir():
                return Finding("fix", "database", f"{path} cannot be a file. Change REGRETLESS_DB")
            if locked := next((each for each in needed if not os.access(each, os.W_OK)), None):
                text = f"this user cannot write to {locked}. Allow it, or change REGRETLESS_DB"
                return Finding("fix", "database", text)
            if not path.exists():
                return Finding("ok", "database", f"{path} will be created")
            with closing(connect(path, read_only=True)) as connection:
                version = check_format(connection, path)
                [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
    except RegretlessError as error:
        text = f"{str(error).rstrip('.')}. Check REGRETLESS_DB, or restore a backup"
        return Finding("fix", "database", text)
    if verdict != "ok":
        return Finding("fix", "database", f"{path} is damaged. Restore a backup")
    if 0 < version < len(MIGRATIONS):
        return Finding("note", "database", f"{path} will be upgraded. Back it up first")
    return Finding("ok", "database", f"{path} passes SQLite's quick check")


def _is_in_use(database: Path) -> bool:
    # A lock file made by this user might shut out the user that the bot runs as.
    if not beside(database, ".lock").exists():
        return False
    try:
        with exclusive_use(database):
            return False
    except RegretlessError:
        return True


def _fonts() -> Finding:
    if missing := [script for script, word in _SCRIPTS.items() if not drawable(word)]:
        text = f"charts will number options named in {', '.join(missing)}"
        return Finding("note", "fonts", f"{text}. Install fonts-noto-cjk and fonts-noto-core")
    return Finding("ok", "fonts", f"charts can also show {', '.join(_SCRIPTS)}")
