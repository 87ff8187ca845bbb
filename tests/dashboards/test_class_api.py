import pytest
from django.core.management import call_command

from analytics.services import dismiss
from tests.dashboards.teaching import misses_seven_and_five


def test_a_class_and_the_insights_of_its_children(api_as, teacher, child, school_class):
    misses_seven_and_five(child)
    api, address = api_as(teacher), f"/api/v1/classes/{school_class.pk}/"
    expected = {"id": school_class.pk, "name": "Oak", "grade": None, "students": ["ana"]}
    assert api.get("/api/v1/classes/").json()["results"] == [expected]
    assert api.get(address).json() == expected
    (insight,) = api.get(f"{address}insights/").json()["results"]
    assert (insight["username"], insight["answers"]) == ("ana", 25)
    assert insight["often_missed"] == ["7+5"]
    assert insight["recommendation"]["game"] == "adding"


def test_insights_are_paged(api_as, teacher, make_child, school_class):
    for _ in range(101):
        make_child()
    api = api_as(teacher)
    first = api.get(f"/api/v1/classes/{school_class.pk}/insights/").json()
    assert (first["count"], len(first["results"])) == (101, 100)
    assert len(api.get(first["next"]).json()["results"]) == 1


def test_findings_are_only_of_children_whom_you_may_see(api_as, teacher, child, make_child):
    misses_seven_and_five(child, make_child(classes=()))

    def found(**asked):
        results = api_as(teacher).get("/api/v1/findings/", asked).json()["results"]
        return [(each["student"], each["examples"]) for each in results if each["subject"] == "7+5"]

    assert found() == found(student="ana") == [("ana", ["said 11 for 7+5"] * 5)]
    dismiss(student=child, subject="7+5", by=teacher)
    assert found() == []
    assert len(found(state="dismissed")) == 1


@pytest.mark.parametrize("who", ["other_teacher", "other_administrator", "child"])
def test_what_is_not_yours_is_not_found(request, api_as, child, school_class, who):
    api = api_as(request.getfixturevalue(who))
    pk = school_class.pk
    for address in (
        f"classes/{pk}/",
        f"classes/{pk}/insights/",
        f"findings/?class_id={pk}",
        "findings/?student=ana",
    ):
        assert api.get(f"/api/v1/{address}").status_code == 404


def test_a_wrong_filter_is_named(api_as, teacher):
    response = api_as(teacher).get("/api/v1/findings/", {"class_id": "oak", "state": "shut"})
    assert (response.status_code, set(response.json())) == (400, {"class_id", "state"})


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    schema = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", schema)
    assert "/api/v1/findings/" in schema.read_text()
