"""A message and its arguments, kept apart so that each reader can get it in their own language."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from gettext import NullTranslations

ENGLISH = NullTranslations()


class Wordable(ABC):
    """Words that wait for their reader. `str` gives them in English."""

    @abstractmethod
    def worded(self, language: NullTranslations) -> str: ...

    def __str__(self) -> str:
        return self.worded(ENGLISH)


@dataclass(frozen=True)
class Sentence(Wordable):
    """`message` is English, with `{name}` fields. An argument may itself be a sentence."""

    message: str
    plural: str | None = None
    counted: str = "count"
    """The argument that decides between the plural forms."""
    context: str = ""
    arguments: Mapping[str, object] = field(default_factory=dict, hash=False)

    def format(self, **arguments: object) -> "Sentence":
        return replace(self, arguments={**self.arguments, **arguments})

    def template(self, language: NullTranslations) -> str:
        """The message in that language, with its fields still to be filled."""
        if self.plural is not None:
            count = self.arguments[self.counted]
            assert isinstance(count, int)
            return language.ngettext(self.message, self.plural, count)
        if self.context:
            return language.pgettext(self.context, self.message)
        return language.gettext(self.message)

    def worded(self, language: NullTranslations) -> str:
        template = self.template(language)
        arguments = {
            name: value.worded(language) if isinstance(value, Wordable) else value
            for name, value in self.arguments.items()
        }
        return template.format(**arguments) if arguments else template


def _(message: str) -> Sentence:
    return Sentence(message)


def pgettext(context: str, message: str) -> Sentence:
    return Sentence(message, context=context)


def ngettext(singular: str, plural: str, count: int | str) -> Sentence:
    """`count` fills `{count}`, or names the field whose number will decide the form."""
    if isinstance(count, str):
        return Sentence(singular, plural, count)
    return Sentence(singular, plural).format(count=count)
