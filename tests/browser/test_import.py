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
