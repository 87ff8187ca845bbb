from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from analytics.wording import skill_name
from common.forms import MergingForm
from dashboards.game_form import GameForm
from school.access import visible_classes
from school.models import School, SchoolClass, User
from tutoring.models import Sequence
from tutoring.sequences import services
from tutoring.sequences.access import visible_sequences
from tutoring.sequences.plans import MAX_MATCHES, StepPlan, skills_of

SCHOOL = "school"


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form, beside its field if the form has it."""
    try:
        yield
    except ValidationError as error:
        for name, messages in error.update_error_dict({}).items():
            form.add_error(name if name in form.fields else None, ValidationError(messages))


class SequenceForm(MergingForm, forms.ModelForm[Sequence]):
    class Meta:
        model = Sequence
        fields = ["name", "purpose"]
        help_texts = {"purpose": _("Optional. Teachers see it when they choose a sequence.")}
        widgets = {name: forms.TextInput({"dir": "auto"}) for name in fields}


class StepForm(GameForm):
    fields_view = "dashboards:step-fields"

    matches = forms.IntegerField(
        label=_("Matches"),
        initial=StepPlan.matches,
        min_value=1,
        max_value=MAX_MATCHES,
        help_text=_("After this many, played to the end, a child always moves on."),
    )

    def add_prefix(self, field_name: str) -> str:
        # An input named "matches" would hide the form element's own method, which htmx calls.
        return super().add_prefix("match-count" if field_name == "matches" else field_name)

    def add_following_fields(self, game: str) -> None:
        super().add_following_fields(game)
        skills = [
            (skill, _("Sooner, once secure in %(skill)s") % {"skill": skill_name(skill)})
            for skill in skills_of(game)
        ]
        self.fields["skill"] = forms.ChoiceField(
            label=_("Move on"),
            choices=[("", _("After the matches below")), *skills],
            required=False,
        )

    @property
    def plan(self) -> StepPlan:
        values = self.cleaned_data
        return StepPlan(**self.choice, matches=values["matches"], skill=values["skill"])


class DatesForm(forms.Form):
    starts_on = forms.DateField(
        label=_("First day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Leave it empty to start now."),
    )
    ends_on = forms.DateField(
        label=_("Last day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Leave it empty to carry on until finished."),
    )

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)


class AssignmentForm(MergingForm, DatesForm):
    above_age = forms.BooleanField(
        label=_("Let children play steps above their age"), required=False
    )


class AssignForm(DatesForm):
    """Offers only the classes and children that `user` may see, and an administrator the school."""

    sequence = forms.ModelChoiceField(
        Sequence.objects.none(), label=_("Sequence"), empty_label=_("Choose a sequence")
    )
    to = forms.ChoiceField(
        label=_("Assign to"),
        widget=forms.Select(
            {
                "hx-get": reverse_lazy("dashboards:assign"),
                "hx-select": "#child-field",
                "hx-target": "#child-field",
                "hx-swap": "outerHTML",
            }
        ),
    )

    def __init__(self, data: Any = None, *, user: User, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        sequence, to = self.fields["sequence"], self.fields["to"]
        assert isinstance(sequence, forms.ModelChoiceField)
        assert isinstance(to, forms.ChoiceField)
        sequence.queryset = visible_sequences(user).filter(is_archived=False)

        self.targets: dict[str, School | SchoolClass] = {
            str(school_class.pk): school_class for school_class in visible_classes(user)
        }
        choices: list[tuple[str, Any]] = [(key, each.name) for key, each in self.targets.items()]
        if user.is_administrator:
            self.targets[SCHOOL] = user.school
            choices.append((SCHOOL, _("The whole school")))
        to.choices = [("", _("Choose a class")), *choices]

        chosen = self.targets.get(str(self["to"].value()))
        self.has_class = isinstance(chosen, SchoolClass)
        self.fields["child"] = ChildField(
            chosen.students.all() if isinstance(chosen, SchoolClass) else User.objects.none(),
            to_field_name="username",
            label=_("Children"),
            empty_label=_("Everyone in the class"),
            required=False,
        )

    @property
    def target(self) -> School | SchoolClass | User:
        return self.cleaned_data["child"] or self.targets[self.cleaned_data["to"]]

    @property
    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("sequence", "starts_on", "ends_on")}

    def clean(self) -> None:
        if not self.errors:
            services.check_assignable(**self.terms)


class ChildField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        # Two children may share a name, but within a class never an animal.
        return f"{obj.name} ({obj.get_animal_display()})"
