from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0005_unfair_levels"),
    ]

    operations = [
        migrations.AddField(
            model_name="level",
            name="withdrawn_reason",
            field=models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="A reason, which is public, takes the level out of assignment, studies and every rate. Empty it to restore the level.",
                max_length=500,
                verbose_name="withdrawn because",
            ),
        ),
        migrations.AddField(
            model_name="levelset",
            name="withdrawn_count",
            field=models.PositiveIntegerField(default=0, help_text="Of the ranked levels."),
        ),
        migrations.AlterField(
            model_name="levelset",
            name="ranked_count",
            field=models.PositiveIntegerField(help_text="Withdrawn ones included."),
        ),
    ]
