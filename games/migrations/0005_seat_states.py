from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, F, OuterRef


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    seats = apps.get_model("games", "Seat").objects.using(alias).filter(player__isnull=False)
    own_moves = apps.get_model("games", "Move").objects.filter(
        match=OuterRef("match"),
        seat=OuterRef("number"),
        actor="child",
        kind__in=["move", "late-answer", "second-look"],
    )
    seats.filter(Exists(own_moves)).update(has_played=True)
    # Whoever starts a match sits last. Anyone else who chose to play was called or has looked.
    seats.filter(
        has_played=False,
        is_called=False,
        seen_at=None,
        match__ended_at=None,
        number__lt=F("match__players") - 1,
    ).update(is_unasked=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_seat_settings"),
    ]

    operations = [
        migrations.AddField("seat", "is_away", models.BooleanField(default=False)),
        migrations.AddField("seat", "has_played", models.BooleanField(default=False)),
        migrations.AddField("seat", "is_unasked", models.BooleanField(default=False)),
        migrations.AddField(
            "seat", "guest_of", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AlterField(
            "move",
            "kind",
            models.CharField(
                choices=[
                    ("move", "Move"),
                    ("hint", "Hint"),
                    ("second-look", "Second Look"),
                    ("late-answer", "Late Answer"),
                    ("hand-over", "Hand Over"),
                    ("hand-back", "Hand Back"),
                ],
                default="move",
                max_length=12,
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
