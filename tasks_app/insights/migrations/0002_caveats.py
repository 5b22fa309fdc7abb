from django.apps.registry import Apps
from django.db import migrations

COPIED = ["repeats the answer key", "Many answers of this entry repeat the published ones."]
PARTIAL = ["partial", "It is a partial run."]


def move_marks_to_cells(apps: Apps, schema_editor: object) -> None:
    for frozen in apps.get_model("insights", "FrozenTable").objects.all():
        frozen.figures |= {"subset": None, "figure": "Mean", "method": "The mean weighs every task alike."}
        for row in frozen.figures["rows"]:
            copied = row.pop("looks_copied")
            for cell in filter(None, row["cells"]):
                cell["caveats"] = [COPIED] * copied + [PARTIAL] * cell["partial"]
        frozen.save(update_fields=["figures"])


class Migration(migrations.Migration):
    dependencies = [("insights", "0001_initial")]

    operations = [migrations.RunPython(move_marks_to_cells)]
