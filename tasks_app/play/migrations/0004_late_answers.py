from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import F


def apply_the_servers_clock(apps: Apps, schema_editor: object) -> None:
    """End the attempts that came after their deadline as they would be ended now."""
    attempts = apps.get_model("play", "Attempt").objects
    late = attempts.filter(finished_at__gt=F("deadline"))
    late.filter(time_limit=None).update(ending="left")
    late.filter(ending="answered", exclusion="").update(exclusion="delayed")
    attempts.filter(exclusion="too_slow").update(exclusion="")


class Migration(migrations.Migration):
    dependencies = [("play", "0003_attempt_efficiency")]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="delay",
            field=models.DurationField(
                default=timedelta, help_text="How long the browser says that the answer was held up."
            ),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="exclusion",
            field=models.CharField(
                blank=True,
                choices=[
                    ("seen", "The level, its twin or an answer to it had been seen"),
                    ("too_fast", "It came implausibly fast"),
                    ("delayed", "It came late, after a delay that the site cannot confirm"),
                    ("fault", "A fault of the site or of the level spoiled it"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(apply_the_servers_clock, migrations.RunPython.noop),
    ]
