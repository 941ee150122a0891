"""The catalogs are complete and fit the source. `python -m tests.explorer.catalogs` adds and removes entries."""

import re

import pytest

from explorer.cli import main
from explorer.i18n import SHORT_NAMES, language, set_language, tr, trn
from explorer.lectures.course import course
from tests.explorer import catalogs

PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sr]")
MNEMONIC = re.compile(r"&(\w)")
CAPITALS = r"\b[А-ЯІЇЄ]{3,}\b"
# Synonyms of the terms in the glossary in docs/architecture.md.
OTHER_NAMES = {
    "ru": r"\bуз(ел|л)|переоткр|преемник|согласован|трасс|в ширину",
    "uk": r"\bвуз(ол|л)|перевідкр|наступник|узгоджен|вказівник|рішенн|в ширину",
}


@pytest.fixture(scope="module")
def source():
    return set(catalogs.source_messages())


@pytest.fixture(scope="module", params=catalogs.TRANSLATED)
def messages(request):
    """One language's entries, without the header."""
    return [message for message in catalogs.read(request.param) if message.id]


@pytest.fixture(autouse=True)
def restore_language():
    yield
    set_language(None)


def forms(text):
    return (text,) if isinstance(text, str) else text


def test_catalog_holds_the_messages_of_the_source_and_no_others(source, messages):
    known = {message.id for message in messages}
    assert source - known == set(), "missing"
    assert known - source == set(), "obsolete"


def test_every_form_is_translated(messages):
    assert [message.id for message in messages if message.fuzzy or not all(forms(message.string))] == []
    assert {len(message.string) for message in messages if message.pluralizable} == {3}


def test_placeholders_are_kept(messages):
    def placeholders(text):
        return set(PLACEHOLDER.findall(text)), text.count("{") - text.count("}")

    pairs = [(forms(message.id)[-1], form) for message in messages for form in forms(message.string)]
    assert [form for english, form in pairs if placeholders(form) != placeholders(english)] == []


def test_each_menu_has_its_own_mnemonic(messages):
    menus = [message.string for message in messages if MNEMONIC.search(forms(message.id)[0])]
    letters = {letter.lower() for menu in menus for letter in MNEMONIC.findall(menu)}
    assert len(letters) == len(menus) > 0


def test_messages_are_found_inside_f_strings(tmp_path):
    path = tmp_path / "sample.py"
    path.write_text("""text = f"{tr('One.')} {trn('{n} cat', '{n} cats', 2)}" + tr("Two.")""")
    assert set(catalogs.messages_in(path)) == {"One.", ("{n} cat", "{n} cats"), "Two."}


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1 move", "2 moves", "5 moves", "11 moves", "21 moves", "1,002 moves"]),
        ("ru", ["1 ход", "2 хода", "5 ходов", "11 ходов", "21 ход", "1\xa0002 хода"]),
        ("uk", ["1 хід", "2 ходи", "5 ходів", "11 ходів", "21 хід", "1\xa0002 ходи"]),
    ],
)
def test_plurals(language, expected):
    set_language(language)
    assert [trn("{n} move", "{n} moves", n) for n in (1, 2, 5, 11, 21, 1002)] == expected


def test_russian_uses_the_terms_of_the_course():
    set_language("ru")
    terms = [tr("OPEN"), tr("CLOSED"), tr("Breadth-first"), tr("Uniform cost")]
    assert terms == ["ОТКРЫТ", "ЗАКРЫТ", "Полный перебор", "Метод равных цен"]


@pytest.mark.parametrize(("code", "names"), [("ru-short", "ОТК и ЗКР"), ("uk-short", "ВТК і ЗКР")])
def test_the_lists_can_have_their_short_names(code, names):
    set_language(code)
    assert (language(), tr("OPEN and CLOSED")) == (code[:2], names)
    assert set(re.findall(CAPITALS, " ".join(stop.caption for stop in course().stops))) == set(names.split()[::2])


@pytest.mark.parametrize("code", catalogs.TRANSLATED)
def test_each_thing_has_one_name(code):
    set_language(code)
    texts = [form for message in catalogs.read(code) if message.id for form in forms(message.string)]
    texts += [stop.caption for stop in course().stops]
    assert [text for text in texts if re.search(OTHER_NAMES[code], text.lower())] == []
    assert set(re.findall(CAPITALS, " ".join(texts))) == set(SHORT_NAMES[f"{code}-short"])


@pytest.mark.parametrize("language", catalogs.TRANSLATED)
@pytest.mark.parametrize("arguments", [["--help"], ["solve"], ["solve", "a.json", "--algorithm", "none"]])
def test_argparse_speaks_the_language(language, arguments, capsys):
    set_language(language)
    with pytest.raises(SystemExit):
        main(arguments)
    printed = "".join(capsys.readouterr())
    assert "puzzle-explorer" in printed
    assert re.findall("usage|error|argument|options|invalid|show this", printed) == []
