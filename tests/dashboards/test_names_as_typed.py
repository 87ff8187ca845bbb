import pytest
from django.utils.html import escape

from tests.analytics.playing import play
from tests.dashboards.teaching import class_pages, misses_seven_and_five, student_pages, url


@pytest.mark.parametrize("name", ["<b>Zoë</b>", "مريم", 'O"Neil %(x)s {0}'])
def test_a_name_is_text_on_every_page(desk, make_child, school_class, name):
    child = make_child(name=name, username="zoë+1@oak")
    school_class.name = name
    school_class.save()
    match = play(child, moves=500)
    misses_seven_and_five(child)
    pages = [
        *(class_pages(school_class) | student_pages(child)).values(),
        url("match", match.pk) + "?move=9",
        url("finding", child.username, "7+5"),
    ]
    responses = [desk.get(page) for page in pages]
    responses.append(desk.post(url("dismiss", child.username), {"subject": "7+5"}, follow=True))
    for response in responses:
        assert f"<bdi>{escape(name)}</bdi>" in response.text
        assert "<b>Zoë" not in response.text
    assert f'{url("student", child.username)}" aria-current="page"' in responses[-1].text
