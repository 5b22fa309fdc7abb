from django import template
from django.template import RequestContext

from tasks_app.catalog.filters import kept_filters
from tasks_app.catalog.models import Gap, Level, LevelSet
from tasks_app.catalog.selectors import bare_current_versions, missing_benchmarks

register = template.Library()


@register.simple_tag
def edition_tabs() -> list[tuple[str, str, bool]]:
    """The slug and title of every edition and of every benchmark that could be one, and if it is loaded."""
    versions = bare_current_versions()
    return [
        *((version.edition.slug, version.edition.title, True) for version in versions),
        *((benchmark.slug, benchmark.title, False) for benchmark in missing_benchmarks(versions)),
    ]


@register.simple_tag
def gaps_in(slug: str) -> list[Gap]:
    return list(Gap.objects.filter(edition_slug=slug))


@register.simple_tag
def set_url(level_set: LevelSet, view: str, *args: object, **query: object) -> str:
    return level_set.url(view, *args, **query)


@register.simple_tag(takes_context=True)
def level_url(context: RequestContext, level: Level | None) -> str:
    """A level's address, with the filters that led to this page."""
    if level is None:
        return ""
    return level.get_absolute_url().partition("?")[0] + kept_filters(context.request)
