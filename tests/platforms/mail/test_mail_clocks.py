"""Times in a mail."""

from tests.support.pages import Browser
from tests.support.post_office import serve_mail

KIM, LEE = "kim@example.org", "lee@example.org"


async def test_times_go_by_the_readers_clock_once_it_is_known_and_name_their_zone(world, office):
    times = {"options": "9 March 10:00\n10 March 11:00", "zone": "Berlin"}
    async with Browser() as host, Browser() as kim:
        await host.create(await serve_mail(world, office), "when", names=f"{KIM}\n{LEE}", **times)
        await world.settle()
        [invitation] = office.to(KIM)
        assert "9 Mar 10:00" in invitation.text and "are in Europe/Berlin" in invitation.text
        kim.cookies["zone"] = "Asia:Tokyo"
        await kim.go(invitation.link)
        await kim.tap("No: Wed 10 Mar 19:00")
        await kim.tap("The rest are fine")
    await world.wait(24 * 3600)
    kims, lees = office.to(KIM)[-1], office.to(LEE)[-1]
    for part in (kims.text, kims.html):
        assert "Tue 9 Mar 18:00" in part and "Times are in Asia/Tokyo." in part
        assert not any(other in part for other in ("10:00", "11:00", "Berlin"))
    assert "Tue 9 Mar 10:00" in lees.text and "Times are in Europe/Berlin." in lees.text
