"""What the table's script sends."""

from django import forms

from games import engine


class SeatForm(forms.Form):
    seat = forms.IntegerField()


class HintForm(SeatForm):
    version = forms.IntegerField(min_value=0)


class MoveForm(HintForm):
    verb = forms.CharField(max_length=12)
    value = forms.IntegerField(required=False)
    key = forms.CharField(max_length=200)

    @property
    def move(self) -> engine.Move:
        return engine.Move(*(self.cleaned_data[name] for name in ("seat", "verb", "value")))
