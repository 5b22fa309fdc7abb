import pytest

from benchmark_site.settings import deployment
from benchmark_site.static_files import collect_if_changed


@pytest.fixture
def sources(settings, tmp_path):
    """Two modules of ours, collected as a real site would collect them."""
    folder = tmp_path / "sources"
    folder.mkdir()
    (folder / "page.js").write_text('import { draw } from "./draw.js";\n')
    (folder / "draw.js").write_text("export function draw() {}\n")
    settings.STATICFILES_DIRS = [folder]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = deployment.STORAGES
    return folder


def test_modules_import_each_other_by_hashed_name(sources, settings):
    collect_if_changed()
    [page], [draw] = (settings.STATIC_ROOT.glob(f"{name}.*.js") for name in ("page", "draw"))
    assert f'from "./{draw.name}"' in page.read_text()


def test_files_are_collected_again_only_after_a_change(sources, settings, capsys):
    collect_if_changed()
    collect_if_changed()
    assert capsys.readouterr().err.count("Collecting") == 1
    (sources / "draw.js").write_text("export function draw(shapes) {}\n")
    collect_if_changed()
    [draw] = settings.STATIC_ROOT.glob("draw.*.js")
    assert "shapes" in draw.read_text()
