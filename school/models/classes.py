from django.db import models
from django.utils.translation import gettext_lazy as _

from school import ages, codes
from school.models.people import School, User


class SchoolClass(models.Model):
    """`students` only ever joins a live child to a live class, so no list needs a filter.

    Archiving either one moves the pair to `former_members`, and restoring moves it back.
    """

    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("name"), max_length=150)
    grade = models.SmallIntegerField(_("school year"), null=True, blank=True, choices=ages.GRADES)
    # Empty for the school's.
    language = models.CharField(_("language"), max_length=10, blank=True, db_default="", default="")
    code = models.CharField(_("class code"), max_length=8, unique=True, default=codes.new_code)
    teachers = models.ManyToManyField(User, related_name="classes_taught", blank=True)
    students = models.ManyToManyField(User, related_name="classes", blank=True)
    former_members = models.ManyToManyField(User, related_name="former_classes", blank=True)
    # Taken off the class by hand, so that an import asks before it puts them back.
    removed_teachers = models.ManyToManyField(User, related_name="classes_taken_off", blank=True)
    archived_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name
