from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_feedback_and_seen_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="efficiency",
            field=models.FloatField(help_text="Golden steps over steps taken, for a pass.", null=True),
        ),
    ]
