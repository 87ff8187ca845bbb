"""No sequence of imports gives one child's history to another without a question.

A simulated school with very few names changes from list to list, and whoever imports answers each
question truly. No rule could notice a child who is replaced by a namesake with the same class and
age and nothing else to tell them apart, so the simulation keeps the lists free of that one case.
"""

from dataclasses import dataclass, replace
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from school.rosters.matching import Listed, Record, match_children

NAMES = ["Sam Lee", "Sam Roe", "Ana Lee", "Sam", "Ana Roe", "Bo Ng", "Cy Ott", "Di Poe"]
CLASSES = [1, 2, 3]


@dataclass
class Child:
    number: int
    name: str
    at: int
    age: int


IDS = {
    "none": lambda child, row: "",
    "row number": lambda child, row: str(row),
    "padded": lambda child, row: f"00{4500 + child.number}",
    "unpadded": lambda child, row: str(4500 + child.number),
    "upn": lambda child, row: f"A8012000{child.number:05}",
}


class School:
    def __init__(self):
        self.children, self.records, self.numbers = [], {}, count(1)

    def change(self, draw):
        if draw(st.booleans(), "a new year"):
            self.children = [replace(c, at=c.at + 1, age=c.age + 1) for c in self.children]
            self.records = {n: replace(r, age=r.age + 1) for n, r in self.records.items()}
        for child in list(self.children):
            event = draw(st.sampled_from(["stays"] * 5 + ["moves", "leaves", "is renamed"]))
            if event == "leaves" or child.at not in CLASSES:
                self.children.remove(child)
                if child.number in self.records and draw(st.booleans(), "archived"):
                    self.records[child.number] = replace(
                        self.records[child.number], is_archived=True
                    )
            elif event == "moves":
                child.at = draw(st.sampled_from(CLASSES))
            elif event == "is renamed":
                child.name = draw(st.sampled_from(NAMES))
        arrivals = st.tuples(st.sampled_from(NAMES), st.sampled_from(CLASSES), st.integers(0, 1))
        for name, at, older in draw(st.lists(arrivals, max_size=6)):
            self.children.append(Child(next(self.numbers), name, at, 3 + at + older))

    def list_of(self, draw):
        only = draw(st.sampled_from([None, None, *CLASSES]), "the one class listed")
        id_of = IDS[draw(st.sampled_from(list(IDS)))]
        children = draw(st.permutations([c for c in self.children if only in (None, c.at)]))
        return {
            Listed(child.name, id_of(child, row), frozenset({child.at}), child.age): child
            for row, child in enumerate(children, start=1)
        }

    def store(self, row, child):
        old = self.records.get(child.number)
        taken = {id for record in self.records.values() for id in record.ids}
        ids = (*(old.ids if old else ()), *({row.id} - taken - {""}))
        self.records[child.number] = Record(
            child.number, row.name, ids, row.classes, row.age, row.age
        )


def is_double_of(row, record, rows):
    """Everything that the list says fits the record, whose own child it does not show as such."""
    is_missing = not any(
        child.number == record.pk and each.name == record.name for each, child in rows.items()
    )
    is_twin = any(
        child.number == record.pk and (each.name, each.classes) == (row.name, row.classes)
        for each, child in rows.items()
    )
    fits = row.name == record.name and row.age - record.age in (0, 1)
    classmates_came_too = len([each for each in rows if each.classes == row.classes]) > 2
    return (
        fits and (is_missing or is_twin) and (row.classes == record.classes or classmates_came_too)
    )


@settings(max_examples=400)
@given(st.data())
def test_a_row_is_given_a_history_unasked_only_if_it_is_that_childs(data):
    school = School()
    for _ in range(4):
        school.change(data.draw)
        rows = school.list_of(data.draw)
        matching = match_children(list(rows), list(school.records.values()))

        given_out = [*matching.sure.values(), *filter(None, (d.assumed for d in matching.doubts))]
        assert len(given_out) == len(set(given_out))
        for row, record in matching.sure.items():
            assert record.pk == rows[row].number or is_double_of(row, record, rows)
        for row, child in rows.items():
            school.store(row, child)


@settings(max_examples=200)
@given(st.data())
def test_a_child_who_keeps_their_name_and_id_is_never_asked_about(data):
    school = School()
    for _ in range(3):
        school.change(data.draw)
        id_of = IDS[data.draw(st.sampled_from(["padded", "unpadded"]))]
        rows = {Listed(c.name, id_of(c, 0), frozenset({c.at}), c.age): c for c in school.children}
        sure = match_children(list(rows), list(school.records.values())).sure
        for row, child in rows.items():
            record = school.records.get(child.number)
            assert sure.get(row) is (record if record and record.name == row.name else None)
            school.store(row, child)
