"""What a command may be called in German, Spanish, Portuguese and Russian."""

from regretless_bot.conversation.kinds_on_offer import OPENERS
from regretless_bot.reading.terms import key_of
from regretless_bot.votes.spelling import searchable

_OTHER_NAMES = {
    **{name: kind.other_names for name, kind in OPENERS.items()},
    "add": "hinzufügen hinzufuegen añadir agregar adicionar добавить",
    "remove": "entfernen quitar remover убрать",
    "guests": "gäste gaeste invitados convidados гости",
    "voters": "stimmberechtigte votantes голосующие",
    "share": "teilen compartir compartilhar поделиться",
    "remind": "erinnern recordar lembrar напомнить",
    "extend": "verlängern verlaengern ampliar prorrogar estender продлить",
    "go": "entscheiden decidir решить",
    "close": "schließen cerrar fechar encerrar закрыть",
    "status": "stand estado статус",
    "cancel": "abbrechen cancelar отмена отменить",
    "reopen": "wiedereröffnen wiedereroeffnen reabrir возобновить",
    "again": "nochmal denuevo denovo заново",
    "repeat": "wiederholen repetir повторять",
    "history": "verlauf historial histórico история",
    "export": "exportieren exportar экспорт",
    "settings": "einstellungen ajustes configuración configurações настройки",
    "language": "sprache idioma язык",
    "rank": "reihenfolge ordenar порядок",
    "mine": "meine mío meu мой",
    "leave": "verlassen salir sair выйти",
    "stop": "stopp parar стоп",
    "forget": "vergessen olvidar esquecer забыть",
    "help": "hilfe ayuda ajuda помощь",
}


_ENGLISH = {
    searchable(other): name for name, others in _OTHER_NAMES.items() for other in others.split()
}


def is_setting(name: str) -> bool:
    return bool(key_of(name))


def in_english(typed: str) -> str:
    return _ENGLISH.get(searchable(typed), typed.lower())
