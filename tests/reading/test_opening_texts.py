"""Opening messages as people type them: which are plain, and what the others may mean."""

import pytest

from regretless_bot.reading.opening.fields import Fields, listed_of, read_fields
from regretless_bot.reading.opening.meetings import read_when
from regretless_bot.reading.opening.messages import read_build, read_vote
from regretless_bot.reading.opening.proposals import Answers
from regretless_bot.reading.opening.replies import settings_in_reply
from regretless_bot.votes.spec import Terms
from tests.support.world import NOON

IN_UTC = Terms(is_zone_chosen=True)
BE_NICE = "I'm paying, so be nice"


def read(text, **picks):
    return read_vote(text.replace("⏎", "\n"), IN_UTC, NOON, None, Answers(picks))


def names(proposal):
    return " / ".join(option.name for option in proposal.options)


def is_plain(proposal):
    return all(doubt.is_offer for doubt in proposal.doubts) and not proposal.notes


@pytest.mark.parametrize(
    "text",
    [
        "Lunch? Thai, Pizza, closes in 20m",
        "Lunch? Thai, Pizza; closes: 20m",
        "Lunch? Thai, Pizza. Closes in 20 minutes.",
        "Lunch? closes: 20m, Thai, Pizza",
        "Lunch? Thai, Pizza, closes: 20m, rule: 2, 1",
        "Lunch?⏎Thai, Pizza, deadline tuesday, 12:20",
        "Lunch?⏎Thai⏎Pizza⏎Deadline 12:20",
        "Lunch?⏎Thai⏎Pizza⏎Please vote by 12:20",
        "Lunch?⏎Thai⏎Pizza⏎closes: 20m, shuffle: on",
        "Lunch?⏎Thai⏎Pizza⏎---⏎⏰ Deadline: 12:20",
        "Lunch?⏎1. Thai⏎2. Pizza⏎(closes in 20m)",
        "Lunch? closes: 20m⏎Thai⏎Pizza",
        "Lunch? (closes in 20m)⏎- Thai⏎- Pizza",
        "Lunch (deadline 12:20)?⏎Thai⏎Pizza",
    ],
)
def test_a_deadline_wherever_it_stands(text):
    proposal = read(text)
    assert (proposal.title, names(proposal)) == ("Lunch?", "Thai / Pizza")
    assert proposal.deadline == NOON + 1200 and is_plain(proposal)


@pytest.mark.parametrize(
    ("text", "title", "options"),
    [
        ('Coming? "Yes, gladly", "No, sorry"', "Coming?", "Yes, gladly / No, sorry"),
        ("Coming? “Yes, gladly” or “No”", "Coming?", "Yes, gladly / No"),
        ("Coming?⏎Yes, gladly⏎No, I am away then", "Coming?", "Yes, gladly / No, I am away then"),
        ("Coming?⏎Yes⏎No⏎I don't mind", "Coming?", "Yes / No / I don't mind"),
        ("Day? Fri, March 5, Sat, March 6", "Day?", "Fri, March 5 / Sat, March 6"),
        ("Day? March 5, 2027, March 6, 2027", "Day?", "March 5, 2027 / March 6, 2027"),
        ("Day? 5 May, 7pm, 6 May, 8pm", "Day?", "5 May, 7pm / 6 May, 8pm"),
        ("Day? 1. May, 2. May, 9. May", "Day?", "1. May / 2. May / 9. May"),
        ("Day?⏎2. April⏎3. May", "Day?", "2. April / 3. May"),
        ("Month?⏎1. April⏎2. May", "Month?", "April / May"),
        ("Game? Monopoly, 7 Wonders", "Game?", "Monopoly / 7 Wonders"),
        ("Weekend?⏎2.-4. April⏎3.-5. September", "Weekend?", "2.-4. April / 3.-5. September"),
        ("Weekend?⏎1. - 3. April⏎2. - 4. May", "Weekend?", "1. - 3. April / 2. - 4. May"),
        ("When?⏎Friday | 18:00⏎Friday | 20:00", "When?", "Friday – 18:00 / Friday – 20:00"),
        ("When?⏎Fri: 18:00⏎Sat: 12:00", "When?", "Fri: 18:00 / Sat: 12:00"),
        ("Stay?⏎Until 18:00⏎Until 20:00", "Stay?", "Until 18:00 / Until 20:00"),
        (
            "Seen https://a.example/?v=1 yet? Yes, No",
            "Seen https://a.example/?v=1 yet?",
            "Yes / No",
        ),
        ("Lunch: Thai https://a.example/?q=1, Pizza", "Lunch", "Thai / Pizza"),
        ("Budget? 50,100,200", "Budget?", "50 / 100 / 200"),
        ("Budget? 50,100,200 euros", "Budget?", "50 / 100 / 200 euros"),
        ("Budget? 500, 1,000, 2,500", "Budget?", "500 / 1,000 / 2,500"),
        ("Budget? 1,500,2,500", "Budget?", "1,500 / 2,500"),
        ("Tag? Fr, 5. März, Sa, 6. März", "Tag?", "Fr, 5. März / Sa, 6. März"),
        ("Club?⏎1. FC Köln⏎1. FC Union", "Club?", "1. FC Köln / 1. FC Union"),
        ("Price? 1,50 €, 2,50 €", "Price?", "1,50 € / 2,50 €"),
        ('Monitor? 24", 27"', "Monitor?", '24" / 27"'),
        ('"Drinks?" "Tea" "Juice"', "Drinks?", "Tea / Juice"),
        ("Name? 1. Falcon 2. Heron", "Name?", "Falcon / Heron"),
        ("Name: a) Falcon, b) Heron", "Name", "Falcon / Heron"),
        ("أين نأكل؟ بيتزا، سوشي", "أين نأكل؟", "بيتزا / سوشي"),
        ("吃什么？披萨、寿司", "吃什么？", "披萨 / 寿司"),
        ("Lunch? Thai / Pizza", "Lunch?", "Thai / Pizza"),
        ("Lunch? 🍕⏎Thai⏎Pizza", "Lunch? 🍕", "Thai / Pizza"),
        ("Lunch?⏎Thai⏎Pizza⏎Note: bring cash", "Lunch?", "Thai / Pizza / Note: bring cash"),
        ("Lunch?⏎Thai | closes at 22:00⏎Pizza", "Lunch?", "Thai / Pizza"),
        ("Film?⏎Jaws⏎Up⏎Alien: Romulus", "Film?", "Jaws / Up / Alien: Romulus"),
        ("Chair?⏎Will⏎@bo⏎Max", "Chair?", "Will / @bo / Max"),
        ("Day? Mon, Tue, Wed", "Day?", "Mon / Tue / Wed"),
        ("Eat?⏎Thai - near⏎Pho - far away", "Eat?", "Thai - near / Pho - far away"),
        ("Lunch? Thai/Pizza", "Lunch?", "Thai / Pizza"),
        ("Lunch? Thai | Pizza", "Lunch?", "Thai / Pizza"),
        ("Kuchen? Käse od. Mohn", "Kuchen?", "Käse / Mohn"),
        ("Film?⏎1 Jaws⏎2 Up⏎3 Alien", "Film?", "Jaws / Up / Alien"),
        ("Stay?⏎1 night⏎2 nights⏎3 nights", "Stay?", "1 night / 2 nights / 3 nights"),
        ("Who? Prof. Sá, Profa. Célia, Dr. Luz", "Who?", "Prof. Sá / Profa. Célia / Dr. Luz"),
        ("Which paint for room 2? Red, Tan, Sky", "Which paint for room 2?", "Red / Tan / Sky"),
        ("Cor dos bolos? Azul, Rosa, Verde", "Cor dos bolos?", "Azul / Rosa / Verde"),
        ("Lunch⏎Thai⏎Pizza", "Lunch", "Thai / Pizza"),
        ("Project deadline: Friday, Monday", "Project deadline", "Friday / Monday"),
    ],
)
def test_plain_messages(text, title, options):
    proposal = read(text)
    assert (proposal.title, names(proposal)) == (title, options)
    assert is_plain(proposal) and proposal.terms == IN_UTC


@pytest.mark.parametrize("marks", [("- ", "- "), ("1. ", "2. "), ("", "")])
def test_links_under_names_are_notes(marks):
    proposal = read("Lunch?⏎{}Thai⏎https://t.example⏎{}Pizza⏎https://p.example".format(*marks))
    options = [(option.name, option.note) for option in proposal.options]
    assert options == [("Thai", "https://t.example"), ("Pizza", "https://p.example")]
    assert is_plain(proposal)


def test_a_sentence_above_bullets_is_the_description():
    proposal = read(f"Lunch?⏎{BE_NICE}⏎- Thai⏎- Pizza")
    assert (proposal.description, names(proposal)) == (BE_NICE, "Thai / Pizza")
    assert is_plain(proposal)


@pytest.mark.parametrize(
    "text",
    [
        "Lunch? Thai, Pizza, Sushi⏎{}",
        "Lunch? Thai, Pizza, Sushi. {}",
        "Lunch?⏎Thai, Pizza, Sushi⏎{}",
        "Lunch?⏎{}⏎Thai⏎Pizza⏎Sushi",
        "Lunch?⏎{}⏎Thai, Pizza, Sushi",
        "Lunch?⏎Thai⏎Pizza⏎Sushi⏎{}",
        "Lunch?⏎- Thai⏎- Pizza⏎- Sushi⏎{}",
    ],
)
def test_any_other_sentence_is_asked_about(text):
    proposal = read(text.format(BE_NICE))
    assert (proposal.description, names(proposal)) == (BE_NICE, "Thai / Pizza / Sushi")
    assert proposal.doubts


@pytest.mark.parametrize(
    ("text", "likeliest", "other"),
    [
        ("Thai, Pizza and Sushi", "Thai / Pizza / Sushi", "Thai / Pizza and Sushi"),
        ("Thai, Fish & chips", "Thai / Fish & chips", "Thai / Fish / chips"),
        ("Thai, Pizza und Sushi", "Thai / Pizza / Sushi", "Thai / Pizza und Sushi"),
        ("Yes, gladly, No, sorry", "Yes, gladly / No, sorry", "Yes / gladly / No / sorry"),
        ("Mon, Tue, 5 April", "Mon / Tue, 5 April", "Mon / Tue / 5 April"),
        ("Thai⏎Pizza⏎Sushi", "Thai / Pizza / Sushi", "Pizza / Sushi"),
        ("⏎Thai, Pizza⏎Sushi", "Thai, Pizza / Sushi", "Thai / Pizza / Sushi"),
        ("Tryfan, Pen y Fan", "Tryfan / Pen y Fan", "Tryfan / Pen / Fan"),
        ("⏎Thai⏎Pizza⏎xoxo", "Thai / Pizza / xoxo", "Thai / Pizza"),
        ("⏎Thai⏎Pizza⏎- Tom", "Thai / Pizza / Tom", "Thai / Pizza"),
        ("rye, oat, spelt, no rush", "rye / oat / spelt / no rush", "rye / oat / spelt"),
        ("⏎Thai⏎Pho⏎the one by our door", "Thai / Pho / the one by our door", "Thai / Pho"),
        ("плов, борщ, ну хз", "плов / борщ / ну хз", "плов / борщ"),
        ("Thai, Pizza, Pho etc", "Thai / Pizza / Pho", "Thai / Pizza / Pho etc"),
        ("Thai, Pizza, until 14:00", "Thai / Pizza", "Thai / Pizza / until 14:00"),
        ("Thai, Pizza (closes 22:00)", "Thai / Pizza", "Thai / Pizza (closes 22:00)"),
        ("Pick one: Thai, Pizza", "Thai / Pizza", "Pick one: Thai / Pizza"),
        ("⏎Thai⏎Pizza⏎by 5pm", "Thai / Pizza", "Thai / Pizza / by 5pm"),
        ("⏎- Thai⏎- Pizza⏎- winners: 3", "Thai / Pizza", "Thai / Pizza / winners: 3"),
        ("⏎Thai⏎Pizza⏎Secret: Yes", "Thai / Pizza", "Thai / Pizza / Secret: Yes"),
        ("⏎Thai⏎Pizza⏎winners: 3", "Thai / Pizza", "Thai / Pizza / winners: 3"),
        ("⏎Thai⏎Pizza⏎Cierra: pronto", "Thai / Pizza / Cierra: pronto", "Thai / Pizza"),
        ("Thai, Pizza, colour: red", "Thai / Pizza", "Thai / Pizza / colour: red"),
        ("⏎Thai⏎Pizza⏎closes soon", "Thai / Pizza", "Thai / Pizza / closes soon"),
        ("⏎Thai⏎Pizza⏎https://m.example", "Thai / Pizza", "Thai / Pizza / https://m.example"),
        ("⏎- Thai⏎so cheap⏎- Pizza", "Thai / Pizza", "Thai / so cheap / Pizza"),
        ("⏎Thai⏎- cheap⏎Pizza⏎- fast", "Thai / Pizza", "Thai / cheap / Pizza / fast"),
    ],
)
def test_several_readings(text, likeliest, other):
    proposal = read(f"Lunch? {text}")
    [doubt] = proposal.doubts
    others = [read(f"Lunch? {text}", **{doubt.key: n}) for n in range(1, len(doubt.readings))]
    assert names(proposal) == likeliest and other in map(names, others)


@pytest.mark.parametrize("separator", ["⏎", "; ", "⏎- "])
@pytest.mark.parametrize(
    "option",
    [
        "Prof. Almeida",
        "Gracias a la vida",
        "Ой, мороз, мороз",
        "a sofa that isn't broken",
        "Thank You for Smoking",
        "Wir bleiben bei der alten",
        "30 minutes",
    ],
)
def test_an_odd_name_stays_whole_wherever_it_stands(option, separator):
    for at in range(4):
        options = ["Ave verum", "white noise", "Africa"]
        options.insert(at, option)
        text = f"Which? {separator.lstrip('; ')}{separator.join(options)}"
        assert names(read(text)) == " / ".join(options)


def test_a_list_on_the_titles_line_may_go_on_below():
    proposal = read("Lunch? Thai, Pizza⏎Sushi⏎Pho")
    assert names(proposal) == "Thai / Pizza / Sushi / Pho" and proposal.doubts


def replied(reply, **picks):
    return read_vote(
        "Lunch? Thai, Pizza, Sushi, Pho", IN_UTC, NOON, None, Answers(picks, {}, [reply])
    )


@pytest.mark.parametrize(
    "reply", ["looks good", "ja passt", "actually make it 7", "no sushi, burgers instead"]
)
def test_a_reply_that_is_no_name_changes_nothing_unasked(reply):
    proposal = replied(reply)
    assert names(proposal) == "Thai / Pizza / Sushi / Pho"
    assert len(replied(reply, **{proposal.doubts[0].key: 1}).options) > 4


@pytest.mark.parametrize(
    ("reply", "options"),
    [
        ("Green curry", "Thai / Pizza / Sushi / Pho / Green curry"),
        ("add we stay in", "Thai / Pizza / Sushi / Pho / we stay in"),
        ("remove 2-3", "Thai / Pho"),
    ],
)
def test_a_plain_reply(reply, options):
    assert names(replied(reply)) == options and is_plain(replied(reply))


@pytest.mark.parametrize("reply", ["8pm instead of 7", "wed too", "wed"])
def test_a_reply_that_is_unlike_the_times_changes_nothing_unasked(reply):
    proposal = read_when("Games? Thu, Fri 7pm", IN_UTC, NOON, None, Answers(additions=[reply]))
    assert names(proposal) == "Thu 4 Mar 19:00 / Fri 5 Mar 19:00" and proposal.doubts


@pytest.mark.parametrize("reply", ["Lisbon", "we're in Lisbon", "wir sind in Lissabon."])
def test_a_reply_that_names_the_place_gives_the_zone(reply):
    settings = settings_in_reply(reply, "time zone", NOON)
    proposal = read_vote("Lunch? Thai, Pizza", Terms(), NOON, None, Answers(settings=settings))
    assert proposal.terms.time_zone == "Europe/Lisbon"


def test_a_count_of_days_is_never_passed_over():
    assert read("Pick 2 days? Mon, Tue, Wed").terms.places == 2
    [note] = read_when("Pick 2 days\n8 March\n9 March\n11 March", IN_UTC, NOON).notes
    assert str(note) == "This finds the one best time, not 2."


@pytest.mark.parametrize("listing", ["Thai and Pizza", "Thai - Pizza", "Thai? Pizza?"])
def test_a_list_without_commas_is_shown_first(listing):
    proposal = read(f"Lunch? {listing}")
    assert names(proposal) == "Thai / Pizza" and proposal.notes


@pytest.mark.parametrize(
    ("line", "hours"),
    [
        ("clsoes: 2h", [2, 24, 24, 24]),
        ("closes: 5:30", [5.5, 17.5]),
        ("closes: 18h30", [6.5, 18.5]),
        ("closes: 03/04 12:00", [32 * 24, 2 * 24]),
        ("closes: 8pm IST", [2.5, 8, 6]),
    ],
)
def test_deadlines_in_doubt(line, hours):
    text = f"Lunch?⏎Thai⏎Pizza⏎{line}"
    [doubt] = read(text).doubts
    readings = [read(text, **{doubt.key: n}) for n in range(len(doubt.readings))]
    assert [(reading.deadline - NOON) / 3600 for reading in readings] == hours


def test_a_reading_that_leaves_no_vote_is_not_the_likeliest():
    proposal = read("When?⏎Until Friday⏎Next week")
    assert names(proposal) == "Until Friday / Next week" and proposal.terms == IN_UTC


@pytest.mark.parametrize(
    "title", ["Lunch closes: 20m", "Which closes at 12:20?", "Deadline 12:20", "Lunch, by 12:20?"]
)
def test_a_deadline_in_the_title_is_asked_about(title):
    text = f"{title}⏎- Thai⏎- Pizza"
    [doubt] = read(text).doubts
    assert (read(text).title, read(text).deadline) == (title, NOON + 1200)
    assert read(text, **{doubt.key: 1}).terms == IN_UTC


def test_a_catalogue_has_the_same_settings():
    parts = "Place: Lisbon, Berlin\nGoal: relax, hike"
    plain = read_build(f"Trip, closes in 20m\n{parts}", IN_UTC, NOON)
    slip = read_build(f"Trip\n{parts}\nclsoes: 20m", IN_UTC, NOON)
    assert (plain.title, plain.deadline, plain.catalogue) == ("Trip", slip.deadline, slip.catalogue)
    assert is_plain(plain) and slip.doubts and plain.deadline == NOON + 1200


@pytest.mark.parametrize(
    ("text", "closes"),
    [
        ("⏎1. Thai⏎2. Pizza⏎need to book so let me know by Thursday noon", "Thursday noon"),
        ("⏎Voting is open for 2 hours, be quick⏎- Thai⏎- Pizza", "2 hours"),
        ("⏎Thai⏎Pizza⏎answer by friday pls", "friday"),
        ("Thai, Pizza. I need answers before tomorrow 9am to book", "tomorrow 9am"),
        ("Thai, Pizza, let me know by 5pm", "5pm"),
        ("Thai o Pizza, hasta el jueves", "hasta el jueves"),
        ("Thai oder Pizza, bis Freitag 18 Uhr", "bis Freitag 18 Uhr"),
        ("Thai или Pizza, до пятницы", "до пятницы"),
        ("⏎Thai⏎Pizza⏎até sexta", "até sexta"),
        ("Thai, Pizza, avant jeudi midi", "avant jeudi midi"),
        ("⏎votate entro domani per favore⏎- Thai⏎- Pizza", "entro domani"),
    ],
)
def test_a_deadline_in_other_words_is_asked_about(text, closes):
    proposal = read(f"Lunch? {text}")
    assert (names(proposal), proposal.settings) == ("Thai / Pizza", {"closes": closes})
    declined = read(f"Lunch? {text}", **{proposal.doubts[-1 if proposal.description else 0].key: 1})
    assert declined.deadline != proposal.deadline


@pytest.mark.parametrize(
    ("remark", "is_doubtful"),
    [
        ("please answer by the end of term", True),
        ("votad hasta fin de curso por favor", True),
        ("I will go by car with 5 people", False),
    ],
)
def test_a_deadline_that_cannot_be_read_gets_a_note(remark, is_doubtful):
    proposal = read(f"Lunch?⏎{remark}⏎- Thai⏎- Pizza")
    assert bool(proposal.notes) == is_doubtful and proposal.description == remark


@pytest.mark.parametrize("text", ["A o B, C", "A oppure B, C", "A or B, C", "A, B, ou C"])
def test_a_conjunction_anywhere_in_a_list_is_asked_about(text):
    proposal = read(f"Lunch? {text}")
    assert names(proposal) == "A / B / C" and proposal.doubts


def test_a_numbered_setting_is_an_option_unless_it_ends_the_list():
    within = read("Lunch?⏎1. Thai⏎2. rule: veto⏎3. Pizza")
    assert names(within) == "Thai / rule: veto / Pizza" and is_plain(within)
    assert not read("Lunch? 1. Thai 2. rule: veto 3. Pizza").settings
    text = "Lunch?⏎1. Thai⏎2. Pizza⏎3. rule: veto"
    [doubt] = read(text).doubts
    assert (names(read(text)), read(text).terms.rule) == ("Thai / Pizza", "veto")
    other = read(text, **{doubt.key: 2})
    assert names(other) == "Thai / Pizza / rule: veto" and len(other.doubts) == 1


@pytest.mark.parametrize(
    ("text", "options", "settings"),
    [
        ("Snack? crisps, nuts - vote by 5 pls", "crisps / nuts", {"closes": "5:00"}),
        ("Что пьём? чай, сок. голосуем до 18", "чай / сок", {"closes": "до 18:00"}),
        ("Lunch?⏎Thai⏎Pizza⏎Open for 30 min", "Thai / Pizza", {"closes": "30 min"}),
        ("Lunch?⏎1. Thai⏎2. Pizza (30 min)", "Thai / Pizza", {"closes": "30 min"}),
        ("Lunch, 20 minutes to decide⏎Thai⏎Pizza", "Thai / Pizza", {"closes": "20 minutes"}),
        ("Lunch? Thai, Pizza, etc.", "Thai / Pizza", {}),
        ("Lunch?⏎Thai⏎Pizza⏎⏎Anna", "Thai / Pizza", {}),
        ("Lunch?⏎Thai⏎Pizza⏎Where: Office⏎Time: Noon", "Thai / Pizza", {}),
        ("Lunch?⏎a) Thai⏎b) Pizza⏎c) other ideas welcome", "Thai / Pizza", {}),
        ("⏎Thai⏎Pizza⏎Sushi", "Thai / Pizza / Sushi", {}),
        ("Thai, Pizza, Sushi", "Thai / Pizza / Sushi", {}),
        ("Shall we get pizza or sushi? I'm starving", "pizza / sushi", {}),
        ("Train⏎Car⏎how do we get there?", "Train / Car", {}),
        ("Pick our next 3 books⏎A⏎B⏎C⏎D", "A / B / C / D", {"goal": "top3"}),
        ("Zwei Filme für heute? Up, Jaws, Heat", "Up / Jaws / Heat", {"goal": "top2"}),
        ("Toppings (multiple choice): ham, egg", "ham / egg", {"rule": "approval"}),
        ("Lunch? Thai, Pizza⏎threshold: 67%", "Thai / Pizza", {}),
    ],
)
def test_what_is_not_plain_gets_a_draft_that_is_one_tap_from_right(text, options, settings):
    proposal = read(text)
    assert (names(proposal), proposal.settings) == (options, settings) and not is_plain(proposal)


def test_a_large_threshold_can_be_a_turnout_or_what_it_says():
    text = "Lunch? Thai, Pizza⏎threshold: 67%"
    [doubt] = read(text).doubts
    turnout, margin = (read(text, **{doubt.key: index}).terms for index in (1, 2))
    assert (turnout.turnout_share, turnout.threshold, margin.threshold) == (0.67, 0, 0.67)
    assert is_plain(read(text.replace("67%", "5%")))


@pytest.mark.parametrize(
    ("closes", "is_asked"),
    [("11:30", True), ("friday 5pm", True), ("2h", False), ("friday", False), ("5pm PT", False)],
)
def test_only_a_time_of_day_needs_a_time_zone(closes, is_asked):
    text = f"Lunch? Thai, Pizza\ncloses: {closes}"
    assert read_vote(text, Terms(), NOON).asks_zone == is_asked
    assert is_plain(read_vote(text, Terms(time_zone="Europe/Berlin"), NOON))
    assert is_plain(read_vote(f"{text}\ntime zone: UTC", Terms(), NOON))


def test_a_time_that_is_over_in_utc_is_offered_where_it_is_not():
    proposal = read_vote("Lunch? Thai, Pizza\ncloses: today 11am", Terms(), NOON)
    assert proposal.asks_zone and proposal.terms.time_zone == "America/New_York"


def test_among_times_a_deadline_is_no_slot_and_a_duration_is_the_meetings():
    text = "Sync? Thu, Fri 10am\nduration: 2h\nlet me know by tomorrow"
    proposal = read_when(text, IN_UTC, NOON)
    assert names(proposal) == "Thu 4 Mar 10:00–12:00 / Fri 5 Mar 10:00–12:00"
    assert proposal.settings == {"closes": "tomorrow"} and len(proposal.doubts) == 2


def test_fields_are_taken_as_they_are():
    options = ["Language: Spanish", "Goal: The Dream Begins", "Vote by 5, please", "- 5 degrees"]
    fields = Fields("Pick 2: a, b", "\n".join(options), "until 6", "shuffle: on")
    proposal = read_fields(listed_of, fields, IN_UTC, NOON)
    assert (proposal.title, proposal.description) == (fields.title, fields.description)
    assert names(proposal) == " / ".join(options) and proposal.terms.shuffle and is_plain(proposal)
