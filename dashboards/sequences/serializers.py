"""Sequences, assignments and progress as the API writes them. The services check the rest."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.api_fields import FlagField, GameField, TextField, WholeNumberField
from games.models import Faces
from tutoring.models import Sequence
from tutoring.sequences.plans import MAX_MATCHES, MAX_STEPS, StepPlan
from tutoring.sequences.selectors import StepStatus


class StrictSerializer(serializers.Serializer[Any]):
    # It refuses a key that it does not know, so that a misspelt one is not quietly dropped.
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := data.keys() - self.fields.keys()):
            message = _("There is no field %(name)s here. The fields are: %(known)s.")
            parts = {"name": f"{min(unknown)!r:.40}", "known": ", ".join(self.fields)}
            raise serializers.ValidationError({"non_field_errors": [message % parts]})
        return super().to_internal_value(data)


class StepSerializer(StrictSerializer):
    id = serializers.IntegerField(read_only=True)
    game = GameField()
    options = serializers.DictField(
        allow_null=True, default=None, help_text="null: as recommended for each child."
    )
    faces = serializers.ChoiceField(Faces.choices, default=Faces.NUMERALS.value)
    matches = WholeNumberField(
        min_value=1,
        max_value=MAX_MATCHES,
        default=StepPlan.matches,
        help_text="This many, played to the end, complete the step.",
    )
    skill = TextField(
        allow_blank=True,
        default="",
        help_text='A skill or fact family, such as "doubles". Once secure, it completes the step.',
    )


class StepChangeSerializer(StepSerializer):
    number = WholeNumberField(
        min_value=1, max_value=MAX_STEPS, write_only=True, help_text="Its new place, from 1."
    )


class SequenceChangeSerializer(StrictSerializer):
    name = TextField(source="title", max_length=Sequence.NAME_LENGTH)
    purpose = TextField(
        source="summary", max_length=Sequence.PURPOSE_LENGTH, allow_blank=True, default=""
    )
    is_archived = FlagField(default=False)


class SequenceSerializer(SequenceChangeSerializer):
    id = serializers.IntegerField(read_only=True)
    is_ready = serializers.BooleanField(read_only=True, help_text="Copy it to change it.")
    steps = StepSerializer(many=True, required=False)


class AssignmentChangeSerializer(StrictSerializer):
    starts_on = serializers.DateField(allow_null=True, default=None)
    ends_on = serializers.DateField(
        allow_null=True, default=None, help_text="Both days count, in the school’s time zone."
    )
    above_age = FlagField(
        default=False, help_text="Without it, a child skips the steps for older children."
    )


class AssignmentSerializer(AssignmentChangeSerializer):
    id = serializers.IntegerField(read_only=True)
    sequence = WholeNumberField(source="sequence_id")
    whole_school = FlagField(source="is_for_school", default=False)
    school_class = WholeNumberField(source="school_class_id", allow_null=True, default=None)
    student = TextField(
        source="student.username", allow_null=True, default=None, help_text="A username."
    )
    made_at = serializers.DateTimeField(read_only=True)
    is_in_force = serializers.BooleanField(read_only=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        named = attrs["school_class_id"], attrs["student"]["username"]
        if attrs["is_for_school"] + sum(each is not None for each in named) != 1:
            raise serializers.ValidationError(
                _("Give exactly one of whole_school, school_class and student.")
            )
        return attrs


class NewAssignmentSerializer(AssignmentSerializer):
    too_young = serializers.ListField(
        child=serializers.CharField(),
        read_only=True,
        help_text="The usernames of children who will skip a step for their age.",
    )


class StageSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(source="step.pk")
    state = serializers.ChoiceField([state.value for state in StepStatus])
    matches = serializers.IntegerField(source="tally.matches")
    completed_at = serializers.DateTimeField(source="tally.completed_at", allow_null=True)
    was_secure = serializers.BooleanField(source="tally.was_secure")


class StandingSerializer(serializers.Serializer[Any]):
    student = serializers.CharField(source="student.username")
    assignment = serializers.IntegerField(
        source="standing.assignment.pk", allow_null=True, help_text="null: none applies today."
    )
    is_finished = serializers.BooleanField(source="standing.is_finished")
    steps = StageSerializer(source="standing.stages", many=True)
