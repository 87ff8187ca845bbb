"""Runs in a site's shell, for `Site.add_class`."""

import json
import uuid

from django.contrib.auth.hashers import make_password
from django.urls import reverse

from school.models import Role, School
from school.people import add_child, add_staff


def add_class(names, *, age, password):
    school = School.objects.create(name=f"School {uuid.uuid4().hex[:8]}")
    oak = school.classes.create(name="Oak")
    administrator = add_staff(school=school, name="Head", role=Role.ADMINISTRATOR, by=None)
    teacher = add_staff(school=school, name="Teacher", role=Role.TEACHER, by=None, classes=[oak])
    children = [add_child(school_class=oak, name=name, age=age) for name in names]
    school.people.update(password=make_password(password))
    return json.dumps(
        {
            "pk": oak.pk,
            "link": reverse("school:names", args=[oak.code]),
            "administrator": administrator.username,
            "teacher": teacher.username,
            "children": [child.username for child in children],
        }
    )
