"""What drf-spectacular cannot tell from a view: the shared refusals, and a few rules of shape."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction

from dashboards.sequences.serializers import StrictSerializer

DETAIL = {"detail": {"type": "string", "description": "The cause, in words for a person."}}
SHAPES = {
    "Refusal": {"type": "object", "properties": DETAIL, "required": ["detail"]},
    "Invalid": {
        "type": "object",
        "description": "A detail, or else the causes under each field or non_field_errors.",
        "properties": DETAIL,
        "minProperties": 1,
    },
}
# Each status, and its meaning unless the view gives a narrower one.
REFUSALS = {
    "400": "Malformed, or past a limit.",
    "401": "There is no valid token or sign-in.",
    "403": "A browser's sign-in came without its CSRF token.",
    "404": "It does not exist, or you may not see it.",
    "415": "The body is not application/json.",
    "429": "Too fast. Send it again after Retry-After.",
    "503": "The database is unreachable, or its disk is full. Send it again after Retry-After.",
}


class ApiSchema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        applies = {
            "403": self.method != "GET",
            "415": "requestBody" in operation,
            "429": bool(self.view.throttle_classes),
        }
        shared = {
            status: {"description": meaning}
            for status, meaning in REFUSALS.items()
            if applies.get(status, True)
        }
        operation["responses"] = dict(sorted((shared | operation["responses"]).items()))
        for status, response in operation["responses"].items():
            if status >= "400":
                shape = self._shape("Invalid" if status == "400" else "Refusal")
                response["content"] = {"application/json": {"schema": shape}}
        return operation

    def _shape(self, name: str) -> dict[str, Any]:
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, SHAPES[name], name)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(component)
        return component.ref


class StrictShape(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = StrictSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        shape: dict[str, Any] = auto_schema._map_basic_serializer(self.target, direction)  # type: ignore[no-untyped-call]
        # A default fills in what is new. A change leaves the rest alone, and a reply has it all.
        if direction == "response" or self.target.partial:
            for field in shape["properties"].values():
                field.pop("default", None)
        if direction == "response":
            return shape | {"required": sorted(shape["properties"])}
        return shape | {"additionalProperties": False}
