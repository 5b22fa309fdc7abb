from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F

UNFAIR = [
    *("ai2thor03000", "ai2thor03052", "ai2thor03073", "ai2thor04009", "ai2thor04112", "ai2thor05024"),
    *("ai2thor05026", "ai2thor05560", "procthor204", "procthor906", "procthor907", "procthor908"),
    *("procthor909", "virtualhome00111"),
]


def leave_out(apps: Apps, _: object) -> None:
    """Following these levels' instructions fails them, so they stop counting for those who play."""
    levels = apps.get_model("catalog", "Level").objects.filter(slug__in=UNFAIR, for_baseline=True)
    level_sets = apps.get_model("catalog", "LevelSet").objects.filter(pk__in=levels.values("level_set"))
    level_sets.update(revision=F("revision") + 1)
    levels.update(for_baseline=False)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0004_subsets")]

    operations = [migrations.RunPython(leave_out, migrations.RunPython.noop)]
