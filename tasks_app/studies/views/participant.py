"""A participant's way through a study: id, consent, tutorial, levels, completion code.

An id lets any browser go on with unfinished play. The code and withdrawal are for a browser that *holds* the
place: the one that consented, or one that has opened the participant's private link.
"""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from tasks_app.play.identity import acting_players, id_for_browser, lend_player, seen_levels
from tasks_app.play.models import Ending
from tasks_app.studies import links, participation
from tasks_app.studies.forms import IdForm
from tasks_app.studies.models import Participant, Study

HELD_PLACES = "held_places"


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    study = Study.objects.select_related("owner").filter(token=token).first()
    if study is None:
        raise Http404("There is no such study. Check the link, or ask the researcher who gave it to you.")
    given = links.id_in(request.GET)
    form = IdForm({"participant": given} if given else None)
    external_id = form.cleaned_data["participant"] if form.is_valid() else None
    context = {"study": study, "form": form, "external_id": external_id}
    try:
        if external_id and (participant := _admit(request, study, external_id)):
            if participation.has_ended(participant) and not _holds(request, participant):
                return render(request, "studies/finished.html", {"study": study})
            lend_player(request, participant.player)
            return redirect(participant)
    except participation.NotAdmittedError as refusal:
        context["refusal"] = str(refusal)
    return render(request, "studies/join.html", context)


def _admit(request: HttpRequest, study: Study, external_id: str) -> Participant | None:
    """None for a newcomer who may join, but has yet to consent."""
    if request.POST.get("consent") == "yes":
        own_id = id_for_browser(request, f"{external_id.lower()} in {study.pk}")
        participant = participation.join(study, external_id, seen_levels(request), own_id)
        if participant.pk == own_id:
            _hold(request, participant)
        return participant
    if known := participation.participant_with(study, external_id):
        return known
    participation.check_admission(study, external_id, seen_levels(request))
    return None


def _hold(request: HttpRequest, participant: Participant) -> None:
    lend_player(request, participant.player)
    request.session[HELD_PLACES] = list({*request.session.get(HELD_PLACES, []), str(participant.pk)})


def _holds(request: HttpRequest, participant: Participant) -> bool:
    return str(participant.pk) in request.session.get(HELD_PLACES, [])


def _acting(request: HttpRequest, pk: UUID) -> Participant:
    own = Participant.objects.filter(pk__in=acting_players(request))
    if participant := own.select_related("player", "study").filter(pk=pk).first():
        return participant
    raise Http404("This browser has no such place in a study. To go on, open the study’s link again.")


@never_cache
def place(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Where the participant stands. A post leads to their next level, unless a tutorial comes first."""
    linked = Participant.objects.filter(pk=pk).first() if "key" in request.GET else None
    if linked and constant_time_compare(request.GET["key"], linked.key):
        _hold(request, linked)
        return redirect(linked)
    participant = _acting(request, pk)
    seen, attempts = seen_levels(request), participant.player.attempts
    stage = participation.current_stage(participant, seen)
    if request.method == "POST":
        after = next(
            (each for each in attempts.defer("log") if str(each.pk) == request.POST.get("after")), None
        )
        if stage and (after is None or stage.continues(after)):
            return redirect(participation.next_attempt(participant, stage, seen) or participant)
        return redirect(participant)
    context: dict[str, object] = {
        "participant": participant,
        "study": participant.study,
        "stage": stage,
        "done": attempts.baseline().exclude(ending=Ending.OPEN).count(),
        "under_way": attempts.filter(ending=Ending.OPEN).exists(),
    }
    if _holds(request, participant):
        context["private_link"] = request.build_absolute_uri(f"?key={participant.key}")
        context["earned_code"] = participation.has_earned_code(participant)
    return render(request, "studies/place.html" if stage else "studies/finished.html", context)


@never_cache
def withdraw(request: HttpRequest, pk: UUID) -> HttpResponse:
    participant = _acting(request, pk)
    if not _holds(request, participant):
        raise Http404("To withdraw, use the browser in which you joined, or open your private link first.")
    if request.method != "POST":
        return render(request, "studies/withdraw.html", {"participant": participant})
    participation.withdraw(participant)
    return redirect("studies:withdrawn")
