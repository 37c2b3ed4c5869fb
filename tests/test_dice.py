import pytest

from tests.dice import Script, d6, d20


def test_a_script_fails_on_a_die_of_another_size():
    script = Script()
    script.load(d6(3, 4))
    assert script.randint(1, 6) == 3
    with pytest.raises(AssertionError, match=r"a d20 was rolled where the script has d6\(4\)"):
        script.randint(1, 20)


def test_a_bare_face_is_refused():
    with pytest.raises(AssertionError, match="say which die shows 12"):
        Script().load(d20(3), 12)
