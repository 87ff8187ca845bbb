"""Schools, their people and their classes. Of a child we keep a name, classes, and age or year."""

from typing import ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from school import ages
from school.animals import Animal


class School(models.Model):
    name = models.CharField(_("name"), max_length=150)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    is_simulated = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Role(models.TextChoices):
    STUDENT = "student", _("Student")
    TEACHER = "teacher", _("Teacher")
    ADMINISTRATOR = "administrator", _("Administrator")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # A tablet's keyboard capitalises the first letter unasked.
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    school = models.ForeignKey(School, models.CASCADE, related_name="people")
    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField(_("name"), max_length=150)
    role = models.CharField(_("role"), max_length=16, choices=Role)
    is_active = models.BooleanField(default=True)
    animal = models.CharField(_("animal"), max_length=16, choices=Animal, default=Animal.FOX)
    # Either of these, with the day on which it was true, gives the age on any later day.
    recorded_age = models.PositiveSmallIntegerField(_("age"), null=True, blank=True)
    recorded_grade = models.SmallIntegerField(
        _("school year"), null=True, blank=True, choices=ages.GRADES
    )
    recorded_on = models.DateField(default=timezone.localdate)

    USERNAME_FIELD = "username"

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        ordering = ["name", "username"]
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case"),
            models.CheckConstraint(
                condition=~models.Q(role=Role.STUDENT, recorded_age=None, recorded_grade=None),
                name="student_has_age_or_school_year",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_student(self) -> bool:
        return self.role == Role.STUDENT

    @property
    def is_administrator(self) -> bool:
        return self.role == Role.ADMINISTRATOR

    @property
    def age(self) -> int:
        """Whole years today. Staff, who have none recorded, count as old enough for every game."""
        return ages.age_on(
            timezone.localdate(),
            age=self.recorded_age,
            grade=self.recorded_grade,
            recorded_on=self.recorded_on,
        )


class SchoolClass(models.Model):
    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(_("name"), max_length=150)
    grade = models.SmallIntegerField(_("school year"), null=True, blank=True, choices=ages.GRADES)
    teachers = models.ManyToManyField(User, related_name="classes_taught", blank=True)
    students = models.ManyToManyField(User, related_name="classes", blank=True)

    class Meta:
        ordering = ["name", "pk"]
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name


class ApiToken(models.Model):
    """Only a digest is kept, so a copy of the database signs nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest[:8]
