"""How many short files, in the code page that Excel saves for each language, are decoded rightly.

python -m tests.bench.encodings
"""

import random

from regretless_bot.reading.tables import read_text

# A heading, some options and some voters.
LANGUAGES = {
    "en": (
        "Name",
        "Fish & chips|Café Nero|Joe’s Diner|£5 lunch|Soup|Pie|€12 menu|Mon – Tue|Crème brûlée",
        "Ann|Bob|Zoë|Cy|Di",
    ),
    "de": (
        "Name",
        "Käse|Döner|Grüße|Pizza|Straße|Brötchen|Suppe|Übung|Salat 5 €",
        "Jörg|Anna|Müller|Tim|Uwe",
    ),
    "es": (
        "Nombre",
        "Jamón|Piña|Paella|Tortilla|Champiñones|Café|¿Sushi?|Menú|Atún",
        "José|María|Íñigo|Ana|Luis",
    ),
    "pt": (
        "Nome",
        "Pão|Feijão|Açaí|Pizza|Pastéis|Maçã|Limões|Sopa|Você",
        "João|Inês|Conceição|Rui|Ana",
    ),
    "ru": ("Имя", "Пицца|Суши|Шаурма|Борщ|Чай|Кофе|Плов|Да|Нет|IKEA|Ёлка", "Аня|Борис|Вера|Юля|Ян"),
}


def short_file(language, chance):
    heading, options, voters = LANGUAGES[language]
    options = chance.sample(options.split("|"), chance.randint(2, 4))
    voters = chance.sample(voters.split("|"), chance.randint(2, 5))
    layout, delimiter = chance.randrange(4), chance.choice(",;")

    def places():
        return list(map(str, chance.sample(range(1, len(options) + 1), len(options))))

    if layout == 0:
        rows = [[heading, *options], *([voter, *places()] for voter in voters)]
    elif layout == 1:
        rows = [options, *(places() for _ in voters * chance.choice([1, 20]))]
    elif layout == 2:
        rows = [[" > ".join(chance.sample(options, len(options)))] for _ in voters]
    else:
        units = [""] if language == "ru" else ["", " €"]
        prices = ([name, f"{chance.randint(1, 99)}{chance.choice(units)}"] for name in options)
        rows = [[heading, "Price"], *prices]
    return "".join(delimiter.join(row) + "\r\n" for row in rows)


def main():
    chance = random.Random(1)
    for language in LANGUAGES:
        texts = []
        while len(texts) < 200:
            if not (text := short_file(language, chance)).isascii():
                texts.append(text)
        for page in ("cp1251" if language == "ru" else "cp1252", "utf-8", "utf-16"):
            right = sum(read_text(x.encode(page), "a")[0] == x.replace("\r", "") for x in texts)
            print(f"{language} {page:8}{right} of {len(texts)}")


if __name__ == "__main__":
    main()
