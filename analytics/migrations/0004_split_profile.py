"""Move a profile's large parts to tables of their own, and give stored findings named fields.

Old models are not kept. Their version is empty, so the long worker folds them again.
"""

import zlib
from typing import Any

import django.db.models.deletion
import msgspec
from django.db import migrations, models

ANSWER_FIELDS = "skill right given goal at day seconds source claim_true claim numbers truth"


def named(value: Any, key: str = "") -> Any:
    """An answer was a list of its fields' values."""
    if isinstance(value, dict):
        return {key: named(each, key) for key, each in value.items()}
    if not isinstance(value, list):
        return value
    if key not in ("evidence", "examples"):
        return [named(each) for each in value]
    fields = ANSWER_FIELDS.split()
    return [dict(zip(fields, each, strict=False)) for each in value if isinstance(each, list)]


def move_parts(apps: Any, schema_editor: Any) -> None:
    profiles, diagnoses, snapshots = (
        apps.get_model("analytics", name).objects.using(schema_editor.connection.alias)
        for name in ("Profile", "Diagnosis", "LearnerSnapshot")
    )
    for profile in profiles.defer("state").iterator(100):
        parts = {"statuses": profile.statuses, "findings": named(profile.findings)}
        diagnoses.create(profile_id=profile.pk, data=zlib.compress(msgspec.msgpack.encode(parts)))
        snapshots.create(profile_id=profile.pk, daily_counts=profile.diary)


def one_for_a_profile(name: str) -> Any:
    return models.OneToOneField(
        on_delete=django.db.models.deletion.CASCADE,
        primary_key=True,
        related_name=name,
        serialize=False,
        to="analytics.profile",
    )


class Migration(migrations.Migration):
    dependencies = [
        ("analytics", "0003_profile_diary"),
    ]

    operations = [
        migrations.CreateModel(
            name="Diagnosis",
            fields=[("profile", one_for_a_profile("diagnosis")), ("data", models.BinaryField())],
        ),
        migrations.CreateModel(
            name="LearnerSnapshot",
            fields=[
                ("profile", one_for_a_profile("snapshot")),
                ("version", models.CharField(default="", max_length=12)),
                ("at", models.DateTimeField(null=True)),
                ("from_day", models.DateField(null=True)),
                ("daily_counts", models.JSONField(default=list)),
                ("state", models.BinaryField(default=b"")),
            ],
        ),
        migrations.RunPython(move_parts),
        migrations.RemoveField(model_name="profile", name="state"),
        migrations.RemoveField(model_name="profile", name="findings"),
        migrations.RemoveField(model_name="profile", name="statuses"),
        migrations.RemoveField(model_name="profile", name="diary"),
        migrations.AddField(
            model_name="profile", name="has_failed", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="profile", name="version", field=models.CharField(default="", max_length=12)
        ),
        migrations.AddField(
            model_name="profile", name="recent_counts", field=models.JSONField(default=list)
        ),
        migrations.AddField(
            model_name="cursor", name="version", field=models.CharField(default="", max_length=12)
        ),
        migrations.RemoveIndex(model_name="answer", name="analytics_a_student_22cf2d_idx"),
    ]
