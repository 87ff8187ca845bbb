"""Reading a page as a tree, with no more than the tests need."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

VOID = {"meta", "link", "input", "img", "br"}


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag):
        self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)


def tree(response):
    """The page's `main`."""
    assert response.status_code == 200, response.request["PATH_INFO"]
    parser = _Parser()
    parser.feed(response.text)
    return parser.builder.close().find(".//main")


def text(element):
    return " ".join(" ".join(element.itertext()).split())


def having(element, name):
    """Its descendants of this class."""
    return [each for each in element.iter() if name in each.get("class", "").split()]


def form_data(page, button):
    """What a browser would send from the untouched form that holds this button."""
    form, pressed = next(
        (form, each)
        for form in page.iter("form")
        for each in form.iter("button")
        if text(each) == button
    )
    data = {}
    for field in (*form.iter("input"), *form.iter("select"), *form.iter("textarea"), pressed):
        value = field.get("value", "on" if field.get("type") == "checkbox" else "")
        if field.tag == "select":
            options = list(field.iter("option"))
            value = next((each for each in options if "selected" in each.attrib), options[0])
            value = value.get("value")
        elif field.tag == "textarea":
            value = text(field)
        is_unticked = field.get("type") in ("checkbox", "radio") and "checked" not in field.attrib
        if field.get("name") and not is_unticked:
            data.setdefault(field.get("name"), []).append(value)
    return data
