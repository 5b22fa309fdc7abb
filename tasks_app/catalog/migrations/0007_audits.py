import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("catalog", "0006_withdrawals")]

    operations = [
        migrations.CreateModel(
            name="Audit",
            fields=[
                (
                    "level_set",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="audit",
                        serialize=False,
                        to="catalog.levelset",
                    ),
                ),
                ("findings", models.JSONField(help_text="Level ids and messages, by kind of finding.")),
            ],
        ),
        migrations.RunSQL(
            "INSERT INTO catalog_audit (level_set_id, findings) SELECT id, findings FROM catalog_levelset"
        ),
        migrations.RemoveField(model_name="levelset", name="findings"),
    ]
