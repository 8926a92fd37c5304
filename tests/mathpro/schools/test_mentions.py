import pytest

from mathpro.schools.services.mentions import any_names, without


@pytest.mark.parametrize(
    ("pupil", "text", "cleaned"),
    [
        (("Ann", "Archer", ""), "ANN  archer left; Ann's dice", "[name] left; [name]'s dice"),
        (("Ann", "Archer", ""), "Joanna planned it", "Joanna planned it"),
        (("Ann", "Archer", "007"), "Archer, Ann (007), table 1007", "[name] ([name]), table 1007"),
        (("Zoë", "O'Neil", ""), "Zoe\u0308 and O\u2019Neil", "[name] and [name]"),
        (("Mary-Jane", "A", ""), "Jane lost a die", "[name] lost a die"),
        (("太郎", "山田", ""), "山田太郎さんと太郎くん", "[name]さんと[name]くん"),
        (("(.*)", "Name", ""), "[name] saw (.*) leave", "[name] saw [name] leave"),
    ],
)
def test_names_go_and_other_words_stay(pupil, text, cleaned):
    assert without(any_names(*pupil), text) == cleaned
