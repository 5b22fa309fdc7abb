"""What a paper says beside its table: how the figures were made, and whom to cite."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import distributions

from scoring.core.benchmarks import BENCHMARKS
from scoring.core.run_settings import gathered_settings
from scoring.core.values import counted, listed, printable
from scoring.reports.escaping import latex
from scoring.reports.table import Source, describe
from scoring.stats.runs import ScoredRun

SITE_KEY, YEAR = "spatialarena", 2026
LONGEST_SETTING = 200


def bibtex(sources: Iterable[Source], site: str = "") -> str:
    """An entry for each published benchmark, and one for this software, at a site's address if given."""
    entries = [
        _entry(
            each.slug,
            title=f"{{{each.title}}}",
            author=each.authors,
            key="" if each.authors else each.title,
            year=str(each.year),
            eprint=each.arxiv,
            archivePrefix=each.arxiv and "arXiv",
            howpublished=rf"\url{{{each.url}}}",
            note=f"arXiv:{each.arxiv}" if each.arxiv else "Dataset",
        )
        for each in dict.fromkeys(BENCHMARKS[source["benchmark"]] for source in sources)
        if each.url
    ]
    ours = _entry(
        SITE_KEY,
        title="{Spatial Arena}",
        key="Spatial Arena",
        year=str(YEAR),
        howpublished=site and rf"\url{{{site}}}",
        note=latex(_release()).strip().capitalize(),
    )
    return "\n".join([*entries, ours])


def _entry(name: str, /, **fields: str) -> str:
    lines = "".join(f"  {field} = {{{value}}},\n" for field, value in fields.items() if value)
    return f"@misc{{{name},\n{lines}}}\n"


@cache
def _release() -> str:
    """Of whichever of the two wheels is installed."""
    found = (each for name in ("spatial-arena", "spatial-arena-lite") for each in distributions(name=name))
    return next((f" version {each.version}" for each in found), "")


def methods(source: Source, runs: Mapping[str, ScoredRun]) -> str:
    """A paragraph of what is recorded about one model's runs, which are keyed by their tasks' titles."""
    subset = f", on the subset “{source['subset']}”" if source["subset"] else ""
    covered = [f"{title} ({_levels(run)})" for title, run in runs.items()]
    model = next(iter(runs.values())).credit.model
    settings = gathered_settings(run.credit.settings for run in runs.values())
    stated = [
        f"{name.replace('_', ' ')} {_value(value)}" for name, value in settings.items() if _is_set(value)
    ]
    sentences = [
        f"We evaluated {model} on {describe(source)}{subset}: {listed(covered)}.",
        f"Its settings were: {'; '.join(stated)}." if stated else "Its settings were not recorded.",
        *_by_task("The protocol was", {title: f"“{run.protocol.title}”" for title, run in runs.items()}),
        f"Spatial Arena{_release()} judged the answers.",
        *_by_task(
            "The rules were version", {title: str(run.credit.rules_version) for title, run in runs.items()}
        ),
        "Missing and unreadable answers count as failed, and repeats of a level are averaged.",
        *(f"{title}: {' '.join(map(str, run.caveats))}" for title, run in runs.items() if run.caveats),
    ]
    return printable(" ".join(sentences))


def _levels(run: ScoredRun) -> str:
    answered, total = run.scores.answered, counted(run.scores.total, "level")
    return total if answered == run.scores.total else f"{answered:,} of {total}"


def _by_task(opening: str, values: Mapping[str, str]) -> Sequence[str]:
    distinct = list(dict.fromkeys(values.values()))
    if len(distinct) == 1:
        return [f"{opening} {distinct[0]}."]
    clauses = (f"{each} for {listed(task for task in values if values[task] == each)}" for each in distinct)
    return [f"{opening} {'; '.join(clauses)}."]


def _is_set(value: object) -> bool:
    return value not in (None, "", {}, [])


def _value(value: object) -> str:
    match value:
        case {"varies": list(variants)}:
            text = " or ".join(map(_value, variants))
        case str():
            text = value
        case _:
            text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_SETTING else f"{text[:LONGEST_SETTING]}..."
