import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("studies", "0001_initial")]

    operations = [
        # A study's levels say what its tasks are.
        migrations.RemoveField("study", "level_set"),
        migrations.AddField(
            "study",
            "levels_in_all",
            models.PositiveIntegerField(
                default=0, help_text="What one participant plays, over all the tasks."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "study",
            "warms_up",
            models.BooleanField(default=False, verbose_name="start each task with a warm-up level"),
        ),
        migrations.AddField(
            "study",
            "return_url",
            models.URLField(
                blank=True,
                help_text="Optional: where those who earn the code are sent, such as Prolific’s completion URL.",
                max_length=500,
                validators=[django.core.validators.URLValidator(["https", "http"])],
                verbose_name="return address",
            ),
        ),
        migrations.AddField(
            "participant",
            "task_order",
            models.PositiveIntegerField(default=0, help_text="Which of the balanced orders is theirs."),
        ),
        migrations.RunSQL("UPDATE studies_study SET levels_in_all = levels_each", migrations.RunSQL.noop),
    ]
