"""Second imports with too few classmates to go by."""

from school.models import User


def children():
    found = User.objects.filter(role="student", is_active=True).order_by("pk")
    return [(each.name, *sorted(at.name for at in each.classes.all())) for each in found]


def test_siblings_stored_by_surname_alone_are_corrected(bring):
    bring("Name\nROUX\nFAURE\nROUX")
    bring("Nom;Prénom;Classe\nROUX;Inès;CP\nFAURE;Noé;CP\nROUX;Lou;CE1")
    assert children() == [("Inès ROUX", "CP"), ("Noé FAURE", "CP"), ("Lou ROUX", "CE1")]


def test_part_of_a_name_with_no_class_is_asked_about(bring, plan_for):
    bring("Name\nROUX\nFAURE\nBLANC")
    assert plan_for("Nom;Prénom;Classe\nROUX;Inès;CP").undecided()


def test_a_name_without_its_accents_in_another_class_is_asked_about(bring, plan_for):
    bring("Name,Class\nJosé Gil,Oak")
    assert plan_for("Name,Class\nJose Gil,Ash").undecided()


def test_a_leaver_with_less_of_a_name_archives_nobody(bring):
    bring("Name,Class\nAna Lee,Oak\nBo Ng,Oak")
    bring("Name,Class,Status\nAna,Oak,Left\nBo Ng,Oak,Active")
    assert children() == [("Ana Lee", "Oak"), ("Bo Ng", "Oak")]


def test_a_leaver_whose_class_is_blank_is_archived(bring):
    bring("Name,Class\nAna Lee,Oak\nBo Ng,Oak")
    bring("Name,Class,Status\nAna Lee,,Left\nBo Ng,Oak,Active")
    assert children() == [("Bo Ng", "Oak")]


def test_a_child_with_a_row_for_each_class_leaves_the_old_one(bring):
    bring("ID,Name,Class\n1001,Ana Lee,Oak")
    bring("ID,Name,Class,Status\n1001,Ana Lee,Oak,Left\n1001,Ana Lee,Ash,Active")
    assert children() == [("Ana Lee", "Ash")]


def test_a_delta_need_not_repeat_roles(bring):
    enrolments = "classSourcedId,userSourcedId,role,status\n"
    bring(
        {
            "users.csv": "sourcedId,role,givenName,familyName\nu1,student,Al,Ho\nu2,student,Bo,Ng",
            "classes.csv": "sourcedId,title\nc1,Oak\nc2,Ash",
            "enrollments.csv": f"{enrolments}c1,u1,student,\nc1,u2,student,",
        }
    )
    bring(
        {
            "manifest.csv": "propertyName,value\nfile.users,delta\nfile.enrollments,delta",
            "users.csv": "sourcedId,status,givenName,familyName\nu1,active,Al,Wu\nu2,tobedeleted,,",
            "enrollments.csv": f"{enrolments}c1,u1,student,tobedeleted\nc2,u1,student,active",
        }
    )
    assert children() == [("Al Wu", "Ash")]
