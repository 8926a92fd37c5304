import doctest
from pathlib import Path

import pytest

from games import coach, dice, rules

PAGE = (Path(__file__).parents[3] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_example_runs_as_shown():
    example = PAGE.split("```pycon\n")[1].split("```")[0]
    session = doctest.DocTestParser().get_doctest(example, {}, "python.md", None, 0)

    failed, attempted = doctest.DocTestRunner().run(session)

    assert attempted
    assert not failed


@pytest.mark.parametrize("name", [*rules.__all__, *dice.__all__, *coach.__all__])
def test_every_offered_name_is_described(name):
    assert f"`{name}`" in PAGE or f"`{name}(" in PAGE
