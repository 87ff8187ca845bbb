"""Sequences and assignments in the REST API, under the same rules as their pages."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from dashboards.sequences import serializers as shapes
from school.access import access_class, current_students, signed_in, visible_students
from school.models import School, SchoolClass, User
from tutoring.sequences import access, selectors, services
from tutoring.sequences.plans import StepPlan

TERMS = ("starts_on", "ends_on", "above_age")


class StaffApi(GenericAPIView[Any]):
    """A child finds nothing here, and a service's refusal is a 400 that names its field."""

    @property
    def user(self) -> User:
        return signed_in(self.request)

    @property
    def administrator(self) -> User:
        if not self.user.is_administrator:
            raise Http404
        return self.user

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.user.is_student and request.method in self.allowed_methods:
            raise Http404

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, ValidationError):
            exc = serializers.ValidationError(serializers.as_serializer_error(exc))
        return super().handle_exception(exc)

    def read(self, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        body = shape(data=self.request.data, partial=self.request.method == "PATCH")
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def answer(self, found: object, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(found).data, status=code)

    def page_of(self, rows: QuerySet[Any]) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class SequencesApi(StaffApi):
    serializer_class = shapes.SequenceSerializer

    @extend_schema(operation_id="sequences_list", responses=shapes.SequenceSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The school's own sequences, then the ready ones."""
        services.add_ready_sequences(school=self.user.school)
        return self.page_of(access.visible_sequences(self.user).prefetch_related("steps"))

    @extend_schema(responses={201: shapes.SequenceSerializer})
    def post(self, request: Request) -> Response:
        """Make a sequence. For administrators."""
        school = self.administrator.school
        body = self.read(shapes.SequenceSerializer)
        plans = [StepPlan(**step) for step in body.get("steps", ())]
        made = services.create_sequence(
            school=school, name=body["title"], purpose=body["summary"], plans=plans
        )
        services.set_archived(sequence=made, is_archived=body["is_archived"])
        return self.answer(made, status.HTTP_201_CREATED)


class SequenceApi(StaffApi):
    serializer_class = shapes.SequenceSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One sequence, with its steps in order."""
        return self.answer(access.access_sequence(self.user, pk))

    @extend_schema(request=shapes.SequenceChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Rename, archive or restore it. For administrators."""
        sequence = access.access_sequence(self.administrator, pk)
        body = self.read(shapes.SequenceChangeSerializer)
        if body.keys() & {"title", "summary"}:
            services.rename_sequence(
                sequence=sequence,
                name=body.get("title", sequence.name),
                purpose=body.get("summary", sequence.purpose),
            )
        if "is_archived" in body:
            services.set_archived(sequence=sequence, is_archived=body["is_archived"])
        return self.answer(sequence)


class CopyApi(StaffApi):
    serializer_class = shapes.SequenceSerializer

    @extend_schema(request=None, responses={201: shapes.SequenceSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Copy a sequence's steps, without its assignments or progress. For administrators."""
        copy = services.copy_sequence(sequence=access.access_sequence(self.administrator, pk))
        return self.answer(copy, status.HTTP_201_CREATED)


class StepsApi(StaffApi):
    serializer_class = shapes.StepSerializer

    @extend_schema(responses={201: shapes.StepSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a step at the end. For administrators."""
        sequence = access.access_sequence(self.administrator, pk)
        step = services.add_step(
            sequence=sequence, plan=StepPlan(**self.read(shapes.StepSerializer))
        )
        return self.answer(step, status.HTTP_201_CREATED)


class StepApi(StaffApi):
    serializer_class = shapes.StepSerializer

    @extend_schema(request=shapes.StepChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Change or move a step. Children keep their progress. For administrators."""
        step = access.access_step(self.administrator, pk)
        body = self.read(shapes.StepChangeSerializer)
        number = body.pop("number", None)
        services.change_step(step=step, plan=replace(services.plan_of(step), **body))
        if number:
            place = list(step.sequence.steps.all()).index(step)
            services.move_step(step=step, by=number - 1 - place)
        return self.answer(step)

    def delete(self, request: Request, pk: int) -> Response:
        """Remove a step. For administrators."""
        services.remove_step(step=access.access_step(self.administrator, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ProgressApi(StaffApi):
    serializer_class = shapes.StandingSerializer

    @extend_schema(responses=shapes.StandingSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Your children who have this sequence today or have played some of it, by name."""
        sequence = access.access_sequence(self.user, pk)
        found = selectors.standings_in(sequence, current_students(self.user))
        page = self.paginate_queryset(visible_students(self.user).filter(pk__in=found)) or ()
        rows = [{"student": student, "standing": found[student.pk]} for student in page]
        return self.get_paginated_response(self.get_serializer(rows, many=True).data)


class AssignmentsApi(StaffApi):
    serializer_class = shapes.AssignmentSerializer

    @extend_schema(
        operation_id="assignments_list", responses=shapes.AssignmentSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """In order of precedence: children's, classes', the school's, each the newest first."""
        return self.page_of(access.visible_assignments(self.user))

    @extend_schema(responses={201: shapes.NewAssignmentSerializer})
    def post(self, request: Request) -> Response:
        """Assign a sequence, in place of any earlier assignment of it to the same target.

        A teacher assigns to their own classes and children.
        """
        body = self.read(shapes.AssignmentSerializer)
        sequence, target = (
            access.access_sequence(self.user, body["sequence_id"]),
            self._target(body),
        )
        terms = {name: body[name] for name in TERMS}
        made = services.assign(sequence=sequence, target=target, **terms)
        young = selectors.too_young_for(sequence, selectors.students_of(target))
        warning = {"too_young": [] if made.above_age else [each.username for each in young]}
        return Response(self.get_serializer(made).data | warning, status=status.HTTP_201_CREATED)

    def _target(self, body: dict[str, Any]) -> School | SchoolClass | User:
        if body["is_for_school"]:
            return self.administrator.school
        if username := body["student"]["username"]:
            return get_object_or_404(visible_students(self.user), username=username, is_active=True)
        return access_class(self.user, body["school_class_id"])


class AssignmentApi(StaffApi):
    serializer_class = shapes.AssignmentSerializer

    def get(self, request: Request, pk: int) -> Response:
        """One assignment."""
        return self.answer(get_object_or_404(access.visible_assignments(self.user), pk=pk))

    @extend_schema(request=shapes.AssignmentChangeSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Change its dates, or allow steps above a child's age."""
        assignment = access.access_assignment_to_change(self.user, pk)
        shape = shapes.AssignmentChangeSerializer
        terms = {name: getattr(assignment, name) for name in TERMS} | self.read(shape)
        services.change_assignment(assignment=assignment, **terms)
        return self.answer(assignment)

    def delete(self, request: Request, pk: int) -> Response:
        """Remove it. Children keep their progress."""
        services.unassign(assignment=access.access_assignment_to_change(self.user, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)
