from typing import Any

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models.functions import MD5


def count_by_model(apps: Any, schema_editor: Any) -> None:
    """The old counts knew no names, so a deleted run counts for each model that its owner has on the board."""
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # or the tables could not be altered afterwards
    counted_run, runs = (
        apps.get_model("submissions", "CountedRun"),
        apps.get_model("submissions", "Run").objects,
    )
    for count in apps.get_model("submissions", "RunCount").objects.all():
        board = {"owner_id": count.owner_id, "level_set_id": count.level_set_id}
        own = runs.filter(
            submission__owner=count.owner_id, level_set=count.level_set_id, submission__origin="uploaded"
        )
        names = dict(own.values_list("pk", MD5("submission__model_key")))
        kept = [counted_run(**board, run_id=run, names=[name]) for run, name in names.items()]
        deleted = [
            counted_run(**board, names=sorted(set(names.values()))) for _ in range(count.runs - len(kept))
        ]
        counted_run.objects.bulk_create(kept + deleted)
    runs.update(counts=None)  # to have the efforts worked out


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0004_subsets"),
        ("submissions", "0006_co_authors"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="run",
            name="output_tokens",
        ),
        migrations.AddField(
            model_name="run",
            name="efforts",
            field=models.BinaryField(default=b"", help_text="efforts_to_bytes(), over the same levels."),
        ),
        migrations.AddField(
            model_name="submission",
            name="input_price",
            field=models.FloatField(
                blank=True,
                help_text="US dollars for a million input tokens.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000),
                ],
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="output_price",
            field=models.FloatField(
                blank=True,
                help_text="US dollars for a million output tokens. With both prices, boards show what a level cost.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="run",
            name="counts",
            field=models.JSONField(
                help_text="Tally.counts(). Empty it to have all three worked out again.", null=True
            ),
        ),
        migrations.CreateModel(
            name="CountedRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "names",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=32),
                        help_text="A digest of each `model_key` that its entry has had. Deleting one erases its name.",
                        size=None,
                    ),
                ),
                (
                    "level_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="counted_runs",
                        to="catalog.levelset",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="counted_runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="counted",
                        to="submissions.run",
                    ),
                ),
            ],
        ),
        migrations.RunPython(count_by_model),
        migrations.DeleteModel(
            name="RunCount",
        ),
    ]
