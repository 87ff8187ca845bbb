import uuid
from datetime import date
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from school import ages, codes
from school.animals import Animal
from school.picture_passwords import Picture, new_picture_password


class School(models.Model):
    name = models.CharField(_("name"), max_length=150)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    language = models.CharField(_("language"), max_length=10, default="en", db_default="en")
    is_simulated = models.BooleanField(default=False)
    # How long archived people are kept. NULL keeps them until they are erased by hand.
    retention_months = models.PositiveSmallIntegerField(null=True, blank=True, default=12)
    cards_printed = models.BooleanField(default=False)
    # The count is sent back with the year's end form, so that sending it twice ends one year.
    years_ended = models.PositiveSmallIntegerField(default=0)
    year_ended_on = models.DateField(null=True, blank=True)
    # The address in the ids of its xAPI statements. The first export fixes it.
    xapi_address = models.CharField(max_length=300, blank=True, default="", db_default="")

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
    # Unlike the primary key, it is never given to someone else after a restore.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField(_("name"), max_length=150)
    role = models.CharField(_("role"), max_length=16, choices=Role)
    is_active = models.BooleanField(default=True)
    archived_on = models.DateField(null=True, blank=True)
    # Staff only, and only to match them with an account at the school's OpenID Connect provider.
    email = models.EmailField(_("email address"), blank=True)
    animal = models.CharField(_("animal"), max_length=16, choices=Animal, default=Animal.FOX)
    # Empty for their class's or school's, and for the child's own. See `school.languages`.
    language = models.CharField(_("language"), max_length=10, blank=True, db_default="", default="")
    family_language = models.CharField(max_length=10, blank=True, db_default="", default="")
    # Either of these, with the day on which it was true, gives the age on any later day.
    recorded_age = models.PositiveSmallIntegerField(_("age"), null=True, blank=True)
    recorded_grade = models.SmallIntegerField(
        _("school year"), null=True, blank=True, choices=ages.GRADES
    )
    recorded_on = models.DateField(default=timezone.localdate)
    # Children only. Both stay readable, as a teacher looks them up and prints them on a card.
    picture_password = models.CharField(max_length=64, blank=True)
    card_secret = models.CharField(max_length=32, blank=True, db_index=True)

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
            models.CheckConstraint(
                condition=models.Q(archived_on=None) | models.Q(is_active=False),
                name="archived_person_is_not_active",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.is_student:
            self.picture_password = self.picture_password or new_picture_password()
            self.card_secret = self.card_secret or codes.new_secret()
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        """Changes with any way in, so that replacing one signs out whoever was using it."""
        ways_in = f"{self.password} {self.picture_password} {self.card_secret}"
        return salted_hmac("school.User", ways_in, algorithm="sha256").hexdigest()

    @property
    def pictures(self) -> list[Picture]:
        return [Picture(name) for name in self.picture_password.split()]

    @property
    def has_password(self) -> bool:
        return bool(self.password) and self.has_usable_password()

    @property
    def is_student(self) -> bool:
        return self.role == Role.STUDENT

    @property
    def is_administrator(self) -> bool:
        return self.role == Role.ADMINISTRATOR

    @property
    def age(self) -> int:
        return self.age_on(timezone.localdate())

    def age_on(self, day: date) -> int:
        """In whole years. Staff, who have none recorded, count as old enough for every game."""
        return ages.age_on(
            day, age=self.recorded_age, grade=self.recorded_grade, recorded_on=self.recorded_on
        )
