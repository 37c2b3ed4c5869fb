import pytest

from cogs.ui.pictures.lettering import SMALL, legible, shortened, width_of


@pytest.mark.parametrize("name", ["Zoë", "Łucja Żółć", "Þórunn", "Nguyễn", "Νίκος", "Дмитрий"])
def test_accented_greek_and_cyrillic_names_are_kept(name):
    assert legible(name) == name


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Zoe\u0308", "Zoë"),
        ("🧗 Ann 🧗", "Ann"),
        ("Wei 张伟", "Wei"),
        ("two\nlines\0\u202e", "two lines"),
        ("x" + "\u0301" * 40, "x\u0301"),
        ("张伟", "The route"),
        ("(अर्जुन)", "The route"),
    ],
)
def test_what_the_font_lacks_is_left_out(typed, drawn):
    assert legible(typed, "The route") == drawn


def test_long_text_keeps_as_much_as_fits():
    assert shortened("Wolfgang", SMALL, width_of("Wolf…", SMALL)) == "Wolf…"
    assert shortened("Wolfgang", SMALL, width_of("Wolfgang", SMALL)) == "Wolfgang"
