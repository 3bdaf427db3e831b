"""A vote's conversation, cut down to what a terminal can show."""

import textwrap
from collections.abc import Callable, Sequence

from regretless_bot.playground import reading
from regretless_bot.playground.members import Answer
from regretless_bot.playground.standin import Message

_WIDTH = 80
_SPEAKER_WIDTH = 7
_LABEL_WIDTH = 40
_BAR_WIDTH = 24
_ROWS = 8
_LIST_SHOWN = 5


class Transcript:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write

    def heading(self, text: str) -> None:
        self._write("")
        self._write(f"── {text} ".ljust(_WIDTH, "─"))

    def line(self, text: str = "") -> None:
        self._write(text)

    def remark(self, text: str) -> None:
        for line in textwrap.wrap(text, _WIDTH):
            self._write(line)

    def message(self, message: Message, *, whole: bool = False) -> None:
        paragraphs = [paragraph.split("\n") for paragraph in message.text.split("\n\n")]
        lines = [line for each in paragraphs for line in (each if whole else _abridged(each))]
        self._speech("Bot" if message.from_bot else message.sender.name, lines)

    def screen(self, message: Message) -> None:
        """A private message, without its heading and the buttons that every question has."""
        _, *paragraphs = [paragraph.split("\n") for paragraph in message.text.split("\n\n")]
        lines = [line for paragraph in paragraphs for line in _abridged(paragraph)]
        if reading.is_question(message):
            labels = [button.label for button in reading.choices(message).values()]
            lines.append(" ".join(f"[{label}]".replace(" ", "\xa0") for label in labels))
        self._speech("Bot", lines)

    def answer(self, name: str, answer: Answer) -> None:
        self._speech(name, [f"types {answer.text}" if answer.typed else f"taps [{answer.text}]"])

    def aside(self, text: str) -> None:
        self._speech("", [text])

    def _speech(self, speaker: str, lines: Sequence[str]) -> None:
        for line in lines:
            # The result's first line stays whole, however long the names.
            room = len(line) if line.startswith("🏆") else _WIDTH - _SPEAKER_WIDTH - 1
            for part in textwrap.wrap(line, room, break_on_hyphens=False):
                self._write(f"{speaker:<{_SPEAKER_WIDTH}} {part}".replace("\xa0", " "))
                speaker = ""


class RegretChart:
    """Bars for the regret as members answer: a row each time it has fallen by a good step."""

    def __init__(self, transcript: Transcript, label: str, regret: float) -> None:
        self._transcript, self._top, self._step = transcript, regret, regret / _ROWS
        self._names: dict[str, None] = {}
        self._taps, self._regret, self._shown = 0, regret, regret
        self._row(label)

    def add(self, name: str, taps: int, regret: float) -> None:
        self._names[name] = None
        self._taps, self._regret = self._taps + taps, regret
        if regret < self._shown and regret <= self._shown - self._step:
            self.finish()

    def finish(self) -> None:
        if self._names:
            names, taps = list(self._names), counted(self._taps, "tap")
            others = f" and {len(names) - 2} more" if len(names) > 3 else ""
            self._row(f"{', '.join(names[: 2 if others else 3])}{others}: {taps}")
            self._names, self._taps, self._shown = {}, 0, self._regret

    def _row(self, label: str) -> None:
        length = max(1, round(_BAR_WIDTH * self._regret / self._top)) if self._regret else 0
        bar = "█" * length
        self._transcript.line(f"{label:<{_LABEL_WIDTH}} regret {self._regret:>6g} {bar}".rstrip())


def counted(count: float, noun: str) -> str:
    return f"{count:,.10g} {noun}{'' if count == 1 else 's'}"


def _abridged(lines: list[str]) -> list[str]:
    if len(lines) <= 2 * _LIST_SHOWN - 1:
        return lines
    return [*lines[: _LIST_SHOWN - 1], f"… and {len(lines) - _LIST_SHOWN + 1} more"]
