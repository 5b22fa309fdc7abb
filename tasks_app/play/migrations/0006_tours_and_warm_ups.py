import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0005_only_people_play"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="mode",
            field=models.CharField(
                choices=[("practice", "Practice"), ("baseline", "Baseline"), ("warm_up", "Warm-up")],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Tour",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "route",
                    models.JSONField(help_text="The primary keys of its level sets, in the order of play."),
                ),
                ("started_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("ended", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tours", to="play.player"
                    ),
                ),
            ],
            options={
                "ordering": ["-started_at"],
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="tour",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="attempts",
                to="play.tour",
            ),
        ),
    ]
