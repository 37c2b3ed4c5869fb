import pytest

from rules.decoding import as_text
from rules.refusal import Refusal
from rules.survival.files import ImportTable
from rules.survival.kinds import kind_source, read_kind

MOOR = """\
name = "moor"
sp_per = "1 km"
round = "1 hour"

[[approach]]
name = "walk"
attribute = "Con"
sp = [1, 2, 3, 4]

[[hazard]]
roll = "1-60"
name = "heather"

[[hazard]]
roll = "61-100"
name = "névé"
effect = [{ do = "check", against = "Agi", failed = [{ do = "damage", amount = "d6*2" }] }]
"""


@pytest.mark.parametrize(
    "saved",
    [
        MOOR.encode("utf-8-sig"),
        MOOR.encode("utf-16"),
        f"```toml\n{MOOR}```".encode(),
        MOOR.replace(" = ", "\xa0=\xa0").encode(),
        MOOR.encode("cp1252"),
        MOOR.replace("\n", "\r\n").encode(),
        MOOR.replace("\n", "\r").encode(),
        MOOR.replace("61-100", "61 – 00").encode(),
        MOOR.replace('"Con"', '"CON"').replace('"Agi"', '"agi"').encode(),
        MOOR.replace("d6*2", "D6 x 2").encode(),
        MOOR.replace('"walk"', '" walk "').encode(),
    ],
)
def test_a_file_as_people_save_and_type_it_reads_the_same(game, saved):
    game.do(ImportTable(source=as_text(saved)))
    assert read_kind(kind_source(game.campaign, "moor")) == read_kind(MOOR)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("61-100", "65-100", r"no hazard covers 61–64, just before hazard 2 \(névé"),
        ("61-100", "61-99", r"no hazard covers 100, just after hazard 2"),
        ("61-100", "60-100", r"hazard 1 \(heather, 1–60\) and hazard 2 .* overlap on 60"),
        ("61-100", "100-61", r"hazard 2 \(from line 14\), roll: Write a range"),
        ("failed", "faild", r"hazard 2 \(from line 14\), effect 1, check, faild: .* unknown"),
        ("sp_per", "sp_pre", "In sp_pre: that key is unknown.*In sp_per: that key is missing"),
        ('"damage"', '"explode"', "failed 1: 'do' must be one of 'note'"),
        ('"damage"', '"check"', "failed 1: 'do' must be one of 'note'"),
        ('"Agi"', '"Luck"', "against: There is no attribute or skill called “Luck”"),
        ("d6*2", "999d6", "amount: The limit is 20 dice"),
        ("d6*2", "d100*99", "1,000 on the roll"),
        ("d6*2", "__import__('os')", "amount: Write a number, or dice"),
        ("3, 4]", "3]", r"approach 1 \(from line 5\), sp: Give four numbers"),
        ("[[approach]]", "[approach]", r"In approach: it must be a list"),
        ("1 km", "0 km", "sp_per: It must be more than nothing"),
        ("1 hour", "9 days", "round: It must be from 1 second to 1 day"),
        ("heather", "h" * 41, "at most 40 characters"),
        ('"moor"', "“moor”", r"line 1.*straight quotes"),
        ('"moor"', '"moor"\nterrain = "moon"', "no foraging terrain called “moon”"),
        ('"moor"', '"moor"\n' + "a." * 1000 + "a = 1", "2,000 characters a line. Shorten line 2"),
        ('"moor"', "[\n" * 5000 + "]\n" * 5000, "14 levels"),
        ('"moor"', "[" * 20 + "]" * 20, "14 levels"),
        ('"moor"', '"moor"' + "\n" * 32_000, "32,000 characters"),
        (MOOR, "", "In name: that key is missing"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_refused_with_its_place(game, old, new, cause):
    with pytest.raises(Refusal, match=cause):
        game.do(ImportTable(source=MOOR.replace(old, new)))
