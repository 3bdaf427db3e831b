"""Messages as people write them, in five languages. Half are clean lists."""

from tests.reading.natural_messages import fate, messages


def test_none_opens_wrongly_and_clean_ones_open_at_once():
    fates = [(message, fate(message)) for message in messages()]
    assert [message["text"] for message, how in fates if how == "opened wrongly"] == []
    clean = [how for message, how in fates if message["clean"]]
    assert len(clean) >= 210 and clean.count("opened rightly") >= 0.9 * len(clean)
