import doctest
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import rules


def test_the_example_in_the_docstring():
    results = doctest.testmod(rules)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("name", rules.__all__)
def test_every_export_is_there(name):
    assert getattr(rules, name).__name__ == name


def test_a_refusal_changes_nothing():
    game = rules.Game(Random(0))
    before = game.campaign
    with pytest.raises(rules.Refusal, match="Only a GM"):
        game.play(rules.AddRoute(ruleset="tree", height="60"), by=rules.Caller(2))
    assert game.campaign is before


@pytest.mark.parametrize(
    ("statement", "spared"),
    [
        ("from rules import Game", {"discord", "sqlalchemy"}),
        ("from rules import wording", {"rules.game", "rules.engine"}),
    ],
)
def test_an_import_loads_no_more_than_it_needs(statement, spared):
    command = [sys.executable, "-c", f"import sys; {statement}; print(*sys.modules)"]
    loaded = subprocess.check_output(command, cwd=Path(rules.__file__).parent.parent, text=True)
    assert spared & set(loaded.split()) == set()
