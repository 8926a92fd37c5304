"""Finding the right child's games: searches, namesakes, and whose school a row is in."""

import re
from html import unescape

import pytest

from games.models import Roll
from mathpro.schools.models import Classroom
from tests.games.history.helpers import played
from tests.support.admin import LISTS, fill, page_of, words

ROLL_PAGES = "/admin/games/roll/", "/admin/games/roll/fairness/"


def search_again(browser, address, **changes):
    """Send the page's search form, as a browser would."""
    form = re.search(r'(?s)<form class="search-form".*?</form>', browser.get(address).text)[0]
    fields = re.findall(r'<input [^>]*name="(\w+)" value="([^"]*)"', form)
    sent = {name: unescape(value) for name, value in fields} | changes
    return browser.get(address.partition("?")[0], sent)


def listed(response):
    """The words of a list's rows, without its filters."""
    response.content = "".join(re.findall(r"(?s)<tbody.*?</tbody>", response.text))
    return words(response)


@pytest.mark.parametrize("page", ROLL_PAGES)
def test_a_new_search_keeps_no_filter_that_its_form_does_not_show(school, head, page):
    game = played(school)
    played(school, players=[school.cleo])
    linked = f"{page}?player={school.ann.id}&game={game['id']}"

    for changes in {"q": "cleo"}, {"q": "", "classroom": school.class_5b.id}:
        text = words(search_again(head, linked, **changes))
        assert not re.search("Only for (game|Ann)|No rolls match|none match", text)


def test_a_linked_pupil_is_in_the_search_box_so_that_the_search_can_be_narrowed(school, head):
    namesake = school.add_pupil("Ann", "Archer", school.class_4a)
    played(school, players=[school.ann, namesake])
    own = Roll.objects.filter(player_id=namesake.id).count()

    text = words(search_again(head, f"{ROLL_PAGES[1]}?player={namesake.id}", since="2020-01-01"))

    assert f"These {own} rolls" in text
    assert namesake.get("me/")["alias"] in text


def test_namesakes_are_told_apart_on_every_page(school, head):
    anns = [school.ann, school.add_pupil("Ann", "Archer", school.class_4a)]
    names = [f"Ann Archer ({each.get('me/')['alias']})" for each in anns]
    fill(school)
    game = played(school, players=[*anns, school.add_pupil("Ann", "Zhang")])

    page = head.get(page_of(game)).text
    headings = re.findall(r'<th [^>]*><span class="swatch[^>]*></span>(.*?)</th>', page)

    assert headings == [*names, "Ann Zhang"]
    for path in "games/game", "games/roll", "tournaments/standing":
        assert names[0] in listed(head.get(f"/admin/{path}/")), path
    assert f"Only for {names[0]}" in words(head.get(f"{ROLL_PAGES[1]}?player={school.ann.id}"))


@pytest.mark.parametrize("text", ["Year 4 Ōak", "year 4 oak", "ann year 4 oak", "Oak, Archer"])
def test_a_class_whose_name_is_several_words_can_be_searched_for(school, head, text):
    Classroom.objects.filter(id=school.class_4a.id).update(name="Year 4 Ōak")
    Classroom.objects.filter(id=school.class_5b.id).update(name="Year 14 Oakley")
    fill(school)
    played(school, players=[school.cleo])

    for path in "schools/player", "games/game", "tournaments/standing":
        rows = listed(head.get(f"/admin/{path}/", {"q": text}))
        assert "Ann Archer" in rows, path
        assert "Cleo" not in rows, path
    assert "Ann Archer" in words(head.get(ROLL_PAGES[1], {"q": text}))


def test_so_can_a_student_id(school, head):
    school.teacher.patch(f"players/{school.ann.id}/", {"student_id": "HP 0042"})

    assert "Ann Archer" in listed(head.get("/admin/schools/player/", {"q": "HP 0042"}))


def test_an_operator_is_told_the_school_in_every_list(school, outsider, operator):
    fill(outsider)

    assert [path for path in LISTS if "Vale" not in listed(operator.get(path))] == []
    assert "Vale" in words(operator.get(f"{ROLL_PAGES[0]}?q=ann")).partition("Which pupil?")[2]
