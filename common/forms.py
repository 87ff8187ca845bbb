"""Forms that edit a record which someone else may change while the page is open."""

import json
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

SHOWN = "shown_values"


class MergingForm(forms.Form):
    """Changes only what its user changed, so that an older tab cannot undo a newer change.

    The page carries the values that it showed. A field that comes back as it was shown takes the
    record's present value, which is the form's `initial`. Without them, every field counts.
    """

    shown_values = forms.CharField(widget=forms.HiddenInput, required=False)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == SHOWN:
            return json.dumps(self._present())
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        if self.is_bound and isinstance(self.data, QueryDict):
            self.data = self._merged(self.data.copy())
        super().full_clean()
        getattr(self, "cleaned_data", {}).pop(SHOWN, None)

    def _merged(self, data: QueryDict) -> QueryDict:
        shown, present = _decode(data.get(SHOWN, "")), self._present()
        for name in shown.keys() & present:
            sent, before = data.getlist(name), shown[name]
            if isinstance(self.fields[name].widget, forms.CheckboxSelectMultiple):
                added, removed = set(sent) - set(before), set(before) - set(sent)
                data.setlist(name, sorted((set(present[name]) | added) - removed))
            elif sent == before:
                data.setlist(name, present[name])
        # If the form is shown again, it holds the present values.
        data[SHOWN] = json.dumps(present)
        return data

    def _present(self) -> dict[str, list[str]]:
        return {name: _as_sent(self[name]) for name in self.fields if name != SHOWN}


def _as_sent(bound: forms.BoundField) -> list[str]:
    """What a browser sends for the field's initial value."""
    widget, value = bound.field.widget, bound.field.prepare_value(bound.initial)
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    if isinstance(widget, forms.CheckboxSelectMultiple):
        offered = {str(choice) for choice, _label in widget.choices}
        return sorted(offered.intersection(map(str, value or ())))
    return ["" if value is None else str(value)]


def _decode(text: Any) -> dict[str, list[str]]:
    try:
        return msgspec.json.decode(text, type=dict[str, list[str]])
    except (msgspec.DecodeError, UnicodeError):
        return {}
