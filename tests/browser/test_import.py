from playwright.sync_api import expect

from tests.browser.checks import serious_access_faults
from tests.site import Site

HEAD = """
from school.models import School, User
head = User(school=School.objects.create(name="Hill"), username="head", name="Head")
head.role = "administrator"
head.set_password("a long password")
head.save()
"""


def test_a_large_list_is_mapped_mended_and_imported_by_the_worker(tmp_path, open_tablet):
    rows = [f'"Lee, Zoë {n}";Class {n // 25};{5 + n % 3};Pat Lee' for n in range(2100)]
    text = "\n".join(["Our pupils", "Pupil;Base;Age;Parent", *rows, ";Class 1;6;Al Roe"])
    (tmp_path / "pupils.csv").write_bytes(text.encode("cp1252"))
    with Site(tmp_path) as site:
        site.shell(HEAD)
        page = open_tablet(site, "head", password="a long password")
        page.goto("/import/")
        assert serious_access_faults(page) == []
        page.get_by_label("Files").set_input_files(tmp_path / "pupils.csv")
        page.get_by_role("button", name="Preview").click()

        expect(page.get_by_text("Zoë 0 Lee has no class")).to_be_visible()
        expect(page.get_by_text("pupils.csv, row 2103: The name is missing.")).to_be_visible()
        page.get_by_role("button", name="Import").click()
        expect(page.locator(".notice.error")).to_have_text("Answer the questions first.")
        page.get_by_text("What each column holds").click()
        assert serious_access_faults(page) == []
        page.get_by_label("Base").select_option(label="Class")
        expect(page.get_by_role("cell", name="Class 0").first).to_be_visible()
        expect(page.get_by_text("has no class")).to_be_hidden()
        page.get_by_label("Leave out what cannot be read").check()
        expect(page.get_by_text("2,100 new children, 84 new classes")).to_be_visible()
        page.get_by_role("button", name="Import").click()

        expect(page.get_by_role("heading", name="Imported", exact=True)).to_be_visible()
        assert serious_access_faults(page) == []
        assert site.shell("print(User.objects.filter(classes__name='Class 11').count())") == "25"
        assert list(tmp_path.glob("data/uploads/*")) == []


LAST_YEAR = "Name,Class,Age\nSam Lee,Elm,6\nAna Roe,Elm,6\nBo Ng,Elm,6\nCy Ott,Elm,6\nDi Poe,Fir,7"
THIS_YEAR = "Name,Class,Age\nSam Lee,Elm,4\nAna Roe,Elm.,6\nBo Ng Park,Elm,55\nDi Poe,Ash,7"


def preview(page, names):
    page.goto("/import/")
    page.get_by_label("Names").fill(names)
    page.get_by_role("button", name="Preview").click()


def answer(page, question, choice):
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.get_by_role("group", name=question).get_by_label(choice).check()
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)


def test_doubts_are_answered_and_a_mistake_is_undone_or_merged(demo_site, open_tablet):
    page = open_tablet(demo_site, demo_site.add_class("Zoe").administrator)
    preview(page, LAST_YEAR)
    page.get_by_role("button", name="Import").click()
    preview(page, THIS_YEAR)
    expect(page.get_by_text("Sam Lee · Elm · Age 6")).to_be_visible()
    assert serious_access_faults(page) == []
    answer(page, "would be 55", "slip")
    answer(page, "looks like the class", "The same class")
    answer(page, "of another age", "A new child")
    answer(page, "Another class already has", "The same child")
    answer(page, "is listed in Ash", "They have moved")
    expect(page.get_by_text("Was called Bo Ng.")).to_be_visible()
    page.get_by_role("button", name="Import").dblclick()
    expect(page.get_by_role("status")).to_contain_text("1 new child, 1 new class")

    page.get_by_role("link", name="Undo").click()
    assert serious_access_faults(page) == []
    page.get_by_role("button", name="Undo the import").dblclick()
    expect(page.get_by_text("The import is undone.")).to_be_visible()
    expect(page.get_by_role("link", name="Ash")).to_have_count(0)

    preview(page, "Name,Class,Age\nSam Lee,Elm,4")
    answer(page, "of another age", "A new child")
    page.get_by_role("button", name="Import").click()
    page.goto("/import/")
    page.goto("/school/classes/")
    page.get_by_role("link", name="Sam Lee").click()
    assert serious_access_faults(page) == []
    page.get_by_label("They are one child").check()
    page.get_by_role("button", name="Merge them").dblclick()
    expect(page.get_by_text("Sam Lee now has one record")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("Sam Lee now has one record")).to_be_visible()
