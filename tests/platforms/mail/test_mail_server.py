"""The way to the mail server: its settings, TLS, replies, outages and a crash."""

import asyncio
import ssl
import subprocess

import pytest

from regretless.errors import RegretlessError
from regretless_bot import limits
from regretless_bot.cli.check import check
from regretless_bot.platforms.mail import connections, connector
from regretless_bot.platforms.mail.connections import MOST_CONNECTIONS, trouble_with
from regretless_bot.settings import Settings, is_mail_address, read_settings
from tests.support.pages import Browser
from tests.support.post_office import SENDER, PostOffice, serve_mail, until
from tests.support.process import BotProcess, free_port
from tests.support.world import LUNCH

KIM, LEE = "kim@example.org", "lee@example.org"
pytestmark = pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")


def server_at(url):
    return Settings.model_construct(smtp_url=url, mail_from=SENDER).mail


@pytest.fixture
def environment(monkeypatch, tmp_path):
    def set_to(**values):
        usual = {"DB": str(tmp_path / "x.db"), "WEB_LISTEN": "0", "MAIL_FROM": SENDER, "TOKEN": ""}
        for name, value in (usual | values).items():
            monkeypatch.setenv(f"REGRETLESS_{name}", value)

    return set_to


def test_an_address_of_a_server_is_read_with_its_usual_port():
    server = server_at("smtps://me%40example.org:p%2Fw@Mail.example.org")
    assert (server.host, server.port, server.is_smtps) == ("mail.example.org", 465, True)
    assert (server.user, server.password) == ("me@example.org", "p/w")
    assert (server.sender_name, server.sender) == ("Votes", "votes@example.org")
    assert "p/w" not in repr(server)
    assert [server_at(f"smtp://{host}").port for host in ("example.org", "[::1]")] == [587, 25]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"SMTP_URL": "http://me:hunter2@127.0.0.1"}, "SMTP_URL must be smtp://"),
        ({"SMTP_URL": "smtp://me:hunter2/x@127.0.0.1"}, "written as %2F"),
        ({"SMTP_URL": "smtp://127.0.0.1", "MAIL_FROM": ""}, "set REGRETLESS_MAIL_FROM"),
        ({"SMTP_URL": "smtp://127.0.0.1", "MAIL_FROM": "Votes"}, "MAIL_FROM must be an address"),
        ({"SMTP_URL": "smtp://127.0.0.1", "WEB_LISTEN": "", "TOKEN": "1:a"}, "set REGRETLESS_WEB_"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(environment, values, cause):
    environment(**values)
    with pytest.raises(RegretlessError, match=cause) as error:
        read_settings()
    assert "hunter2" not in str(error.value)


def test_only_one_bare_address_is_an_address():
    assert all(map(is_mail_address, [KIM, "o'neil+x@a-b.example", "jö@bücher.example"]))
    wrong = ["kim", f"{KIM}, {LEE}", f"{KIM}\nBcc: {LEE}", "a%b@c.example", "=?a?b?c?=@example.org"]
    assert not any(map(is_mail_address, [*wrong, "a..b@example.org", "a@example..org", f"{KIM}\n"]))


async def test_check_tries_the_server_and_sends_nothing(environment, capsys):
    async with PostOffice(password="hunter2") as office:
        for password, code, words in [("hunter2", 0, "ok    mail"), ("hunter3", 1, "login (535)")]:
            environment(SMTP_URL=f"smtp://me:{password}@127.0.0.1:{office.port}")
            assert await check(None) == code
            assert words in (report := capsys.readouterr().out) and "hunter" not in report
    assert await check(None) == 1 and "cannot be reached" in capsys.readouterr().out
    assert office.letters == []


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
async def test_off_loopback_nothing_is_said_without_verified_tls(scheme, tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
        "-subj /CN=post -addext subjectAltName=IP:127.0.0.1"
    )
    arguments = [*command.split(), "-out", certificate, "-keyout", key]
    await asyncio.to_thread(subprocess.run, arguments, check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)

    async def trouble(office, host="127.0.0.1"):
        return await trouble_with(server_at(f"{scheme}://me:secret@{host}:{office.port}"))

    tls = {"smtps" if scheme == "smtps" else "tls_context": context}
    async with PostOffice("secret", **tls) as office, PostOffice("secret") as plain:
        assert await trouble(office) is None
        monkeypatch.setattr(connections, "is_loopback", lambda host: False)
        assert "certificate cannot be trusted" in await trouble(office)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "mismatch" in await trouble(office, "localhost")
        assert "TLS" in await trouble(plain)
        assert (office.logins, plain.logins) == (1, 0)
        assert await trouble(office) is None


async def test_4xx_is_tried_again_and_5xx_is_not(world, office, caplog):
    await serve_mail(world, office)
    office.replies = {KIM: [f"451 {KIM} later", "421 busy"], LEE: [f"550 no {LEE} here"] * 9}
    await world.open(f"{LUNCH}\nguests: {KIM}, {LEE}")
    assert (office.attempts[KIM], len(office.to(KIM))) == (3, 1)
    await world.say(world.ann, "/close")
    assert (office.attempts[LEE], len(office.to(KIM))) == (1, 2)
    await world.whisper(world.ann, f"/start guests-{(await world.votes())[0].id}")
    assert world.screen(world.ann).text.count("mail failed") == 1
    ours = [each.getMessage() for each in caplog.records if each.name.startswith("regretless")]
    assert "451" in str(ours) and "550" in str(ours) and "@" not in str(ours)


async def test_a_mail_that_is_put_off_for_days_has_failed(world, office):
    await serve_mail(world, office)

    def put_off():
        world.now += 2 * 24 * 3600
        return "452 full"

    office.on_letter = put_off
    await world.open(f"{LUNCH}\nguests: {KIM}\ndeadline: 30 days")
    assert len(office.letters) == 2
    assert await world.bot.store.database.column("SELECT mail FROM links") == ["failed"]


async def test_mail_beyond_a_days_share_for_one_address_waits(world, office, monkeypatch, caplog):
    monkeypatch.setattr(limits, "MAILS_A_DAY_TO_ONE_ADDRESS", 1)
    monkeypatch.setattr(connector, "_LONGEST_PAUSE", 0.01)
    await serve_mail(world, office)
    await world.open(f"{LUNCH}\nguests: {KIM}")
    world.ann.say(world.group, "/cancel")
    await until(lambda: "has had its mail for the day" in caplog.text)
    assert len(office.letters) == 1
    world.now += 24 * 3600
    await world.settle()
    assert len(office.letters) == 2


async def test_an_outage_or_a_refused_login_loses_nothing_and_holds_up_no_chat(world, caplog):
    office, guests = PostOffice(password="old"), [f"g{n}@example.org" for n in range(20)]
    await serve_mail(world, office, smtp_url=f"smtp://me:hunter2@127.0.0.1:{office.port}")
    world.ann.say(world.group, f"/vote {LUNCH}\nguests: {', '.join(guests)}")
    await until(lambda: "cannot be reached" in caplog.text)
    await until(lambda: any(each.text.startswith("🗳") for each in world.group.bot_messages))
    async with office:
        await until(lambda: "refuses the login" in caplog.text)
        office.password, before = "hunter2", len(office.sessions)
        await world.settle()
        assert sorted(letter.to for letter in office.letters) == sorted(guests)
        assert len(office.sessions) - before <= MOST_CONNECTIONS
    async with office:  # It has hung up on the connections that were kept.
        await world.say(world.ann, "/cancel")
        await world.settle()
    ours = [each.getMessage() for each in caplog.records if each.name.startswith("regretless")]
    assert len(office.letters) == 40 and "hunter2" not in str(ours)


async def test_every_mail_arrives_across_a_kill(office, tmp_path):
    guests, port = [f"g{n}@example.org" for n in range(60)], free_port()
    settings = {"WEB_LISTEN": str(port), "SMTP_URL": office.url, "MAIL_FROM": SENDER}
    async with BotProcess(None, tmp_path / "x.db", LOG_LEVEL="debug", **settings) as bot:
        await bot.start()
        office.replies = {guests[0]: [f"450 {guests[0]} must wait"]}
        async with Browser() as host:
            await host.create(f"http://127.0.0.1:{port}", names="\n".join(guests))
        await until(lambda: len(office.letters) >= 10)
        bot.kill()
        await bot.ended()
        assert len(office.letters) < len(guests)
        await bot.start()
        await until(lambda: {letter.to for letter in office.letters} == set(guests))
        await bot.stop()
    # Only what was on its way comes twice, and then as the same mail.
    assert len({letter["Message-ID"] for letter in office.letters}) == len(guests)
    assert len(office.letters) <= len(guests) + 3 * MOST_CONNECTIONS
    assert "example.org" not in bot.log and "Traceback" not in bot.log
