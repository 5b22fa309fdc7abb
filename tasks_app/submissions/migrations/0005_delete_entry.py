from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("submissions", "0004_played_entries")]

    operations = [migrations.DeleteModel("Entry")]
