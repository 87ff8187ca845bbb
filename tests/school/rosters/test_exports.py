"""One small school, as each system would export it."""

import pytest

from school.rosters.reading.roster import RosterError
from tests.school.rosters.making import causes, read, zipped

CLASSES = "sourcedId,status,title,grades\nc1,,Oak,KG\nc2,active,Ash,\nc3,tobedeleted,Elm,01"
ENROLMENTS = (
    "sourcedId,status,classSourcedId,userSourcedId,role\n1,,c1,s1,student\n2,,c2,s1,student\n"
    "3,,c1,s2,student\n4,,c1,t1,teacher\n5,,c3,s2,student\n6,toBeDeleted,c2,s2,student\n"
    "7,,c1,s3,student\n8,,c1,a1,administrator\n9,,c1,s2,student"
)
ONEROSTER = {
    "users.csv": "sourcedId,status,enabledUser,role,givenName,familyName\n"
    "s1,,true,student,Ana,Lee\ns2,,true,student,Bo,Ng\ns3,tobedeleted,true,student,Cy,Ott\n"
    "t1,,true,teacher,Di,Roe\np1,,true,guardian,Pat,Lee\na1,,true,administrator,Ed,Poe",
    "classes.csv": CLASSES,
    "enrollments.csv": ENROLMENTS,
    "demographics.csv": "sourcedId,status,birthDate\ns1,,2019-03-31\nt1,,never",
    "lineItems.csv": b"\x81\x8d",
}
SDS = {
    "School.csv": "SIS ID,Name\n1,Hill School",
    "Section.csv": "SIS ID,School SIS ID,Section Name\n1,1,Oak\n2,1,Ash",
    "Student.csv": "SIS ID,School SIS ID,First Name,Last Name,Birthdate,Status\n"
    "1,1,Ana,Lee,3/31/2019,Active\n2,1,Bo,Ng,,\n3,1,Cy,Ott,,Inactive",
    "Teacher.csv": "SIS ID,School SIS ID,First Name,Last Name\n1,1,Di,Roe",
    "StudentEnrollment.csv": "Section SIS ID,SIS ID\n1,1\n2,1\n1,2\n1,3\nTotal,4",
    "TeacherRoster.csv": "Section SIS ID,SIS ID\n1,1",
}
EXPORTS = {
    "OneRoster 1.1": ONEROSTER,
    "OneRoster 1.2": ONEROSTER
    | {
        "users.csv": "sourcedId,status,givenName,familyName\n"
        "s1,,Ana,Lee\ns2,,Bo,Ng\ns3,,Cy,Ott\nt1,,Di,Roe\np1,,Pat,Lee\na1,,Ed,Poe",
        "roles.csv": "sourcedId,status,userSourcedId,role\n1,,s1,student\n2,,s2,student\n"
        "3,tobedeleted,s3,student\n4,,t1,teacher\n5,,t1,guardian\n6,,a1,siteAdministrator",
    },
    "SDS v1": SDS,
    "SDS v1 for the UK": {
        name: text.replace("School SIS ID", "School DfE Number").replace("SIS ID", "ID")
        for name, text in SDS.items()
    },
    "SDS v2.1": {
        "users.csv": "sourcedId,givenName,familyName\ns1,Ana,Lee\ns2,Bo,Ng\nt1,Di,Roe\np1,Pat,Lee",
        "roles.csv": "userSourcedId,role\ns1,student\ns2,student\nt1,professor",
        "classes.csv": "sourcedId,title\nc1,Oak\nc2,Ash",
        "enrollments.csv": "classSourcedId,userSourcedId,role\n"
        "c1,s1,student\nc2,s1,student\nc1,s2,student\nc1,t1,professor",
        "demographics.csv": "userSourcedId,birthDate\ns1,2019-03-31",
    },
    "Clever": {
        "schools.csv": "School_id,School_name\n1,Hill School",
        "students.csv": "School_id,Student_id,Last_name,First_name,DOB,Contact_name\n"
        "1,1,Lee,Ana,03/09/2019,Pat Lee\n1,1,Lee,Ana,03/09/2019,Al Lee\n1,2,Ng,Bo,,",
        "teachers.csv": "School_id,Teacher_id,First_name,Last_name\n1,1,Di,Roe",
        "sections.csv": "School_id,Section_id,Teacher_id,Teacher_2_id,Name,Course_name\n"
        "1,1,,1,Oak,Maths\n1,2,,,,Ash",
        "enrollments.csv": "School_id,Section_id,Student_id\n1,1,1\n1,2,1\n1,1,2",
    },
    "Kolibri": {
        "users.csv": "Identifiant (UUID),Pseudo (USERNAME),Nom complet (FULL_NAME),"
        "Type (USER_TYPE),Année (BIRTH_YEAR),Inscrit (ENROLLED_IN),Affecté (ASSIGNED_TO)\n"
        'a1,ana,Ana Lee,LEARNER,2018,"Oak,Ash",\n,bo,Bo Ng,LEARNER,NOT_SPECIFIED,oak,\n'
        "d1,di,Di Roe,CLASS_COACH,,,Oak\ne1,ed,Ed Poe,ADMIN,,,"
    },
}
MEANING = [
    ("Ana Lee", False, 7, ["Oak", "Ash"]),
    ("Bo Ng", False, None, ["Oak"]),
    ("Di Roe", True, None, ["Oak"]),
]


def meaning(roster):
    return [(p.name, p.is_teacher, p.age, [c.name for c in p.classes]) for p in roster.people]


@pytest.mark.parametrize("system", EXPORTS)
def test_each_system_gives_the_same_live_people(system):
    renamed = {f"export/Hill_{name.upper()}": text for name, text in EXPORTS[system].items()}
    for roster in (read(EXPORTS[system]), read({"export.zip": zipped(renamed)})):
        assert meaning(roster) == MEANING
        assert roster.counts() == {"students": 2, "teachers": 1, "classes": 2, "enrolments": 3}
        assert (roster.problems, roster.questions) == ([], {})


def test_an_id_that_leads_nowhere_is_a_problem():
    roster = read(ONEROSTER | {"enrollments.csv": f"{ENROLMENTS}\n,,c9,s1,\n,,c1,s9,student"})
    assert causes(roster.problems) == [
        ("enrollments.csv", 11, "No class in these files has the id “c9”."),
        ("enrollments.csv", 12, "Nobody in these files has the id “s9”."),
    ]


def test_an_administrator_comes_in_only_as_the_teacher_of_a_class():
    roster = read(
        ONEROSTER | {"enrollments.csv": f"{ENROLMENTS}\n,,c2,a1,teacher\n,,c2,p1,teacher"}
    )
    assert meaning(roster) == [*MEANING, ("Ed Poe", True, None, ["Ash"])]


def test_an_export_with_no_names_uses_usernames():
    roster = read(SDS | {"Student.csv": "SIS ID,School SIS ID,Username\n1,1,ALee@example.org"})
    assert roster.people[0].name == "ALee"


def test_a_lone_students_file_is_a_class_list():
    roster = read({"students.csv": "School_id,Student_id,First_name,Class\n1,7,Ana,Oak"})
    assert meaning(roster) == [("Ana", False, None, ["Oak"])]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"classes.csv": CLASSES}, "Bring users.csv with it"),
        (ONEROSTER | {"classes.csv": "sourcedId,status\nc1,"}, "no column “title”"),
        (ONEROSTER | {"enrollments.csv": b"\x81\x8d"}, "enrollments.csv: The file is not text"),
        (ONEROSTER | {"old/classes.csv": CLASSES}, "one export at a time"),
    ],
)
def test_an_export_that_is_not_whole_is_refused(files, cause):
    with pytest.raises(RosterError, match=cause):
        read(files)
