"""Who is playing. Nobody needs an account: a browser's session holds its player until one claims it."""

from collections.abc import Iterable
from uuid import UUID, uuid4

from django.conf import settings
from django.core import signing
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tasks_app.accounts.models import User
from tasks_app.catalog.spoilers import level_key, spoiled
from tasks_app.common.middleware import Handler
from tasks_app.common.queries import one_or_none
from tasks_app.play.models import Ending, Exclusion, Exposure, Player

OWN_PLAYER = "player"
LENT_PLAYERS = "lent_players"
SEEN_COOKIE = "seen_levels"
SEEN_COOKIE_KEYS = 400  # compressed, these fit the 4 kB that a cookie may hold
_EXPOSE = f"""
    INSERT INTO {Exposure._meta.db_table} (player_id, level_key) SELECT %s, unnest(%s::text[])
    ON CONFLICT DO NOTHING
"""


def current_player(request: HttpRequest) -> Player | None:
    """The visitor's own player. On the first request after signing in, the account claims its history."""
    found: dict[object, Player | None] = vars(request).setdefault("found_players", {})
    visitor = request.user.pk, request.session.get(OWN_PLAYER)  # either may change during a request
    found[visitor] = found.get(visitor) or _find_player(request)
    return found[visitor]


def _find_player(request: HttpRequest) -> Player | None:
    own = request.session.get(OWN_PLAYER)
    anonymous = one_or_none(Player.objects.filter(pk=own)) if own else None
    if not isinstance(request.user, User):
        return anonymous
    if anonymous:
        del request.session[OWN_PLAYER]
        _claim(anonymous, request.user)
    return one_or_none(Player.objects.filter(user=request.user))


def ensure_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    if isinstance(request.user, User):
        player, _ = Player.objects.get_or_create(user=request.user)
    else:
        player, _ = Player.objects.get_or_create(pk=id_for_browser(request, OWN_PLAYER))
        request.session[OWN_PLAYER] = str(player.pk)
    _expose(player, _seen_in_cookie(request))
    return player


def consenting_player(request: HttpRequest) -> Player | None:
    """The visitor's player, if they have consented to the baseline: before, or in what they are posting."""
    consents = request.POST.get("consent") == "yes"
    player = ensure_player(request) if consents else current_player(request)
    if player and consents and not player.consented_at:
        player.consented_at = timezone.now()
        player.save(update_fields=["consented_at"])
    return player if player and player.consented_at else None


def id_for_browser(request: HttpRequest, purpose: str) -> UUID:
    """An id for a new row, such as a player, which only this browser arrives at.

    Both posts of a double click may come before there is a session, but they share their CSRF cookie.
    """
    secret = request.META.get("CSRF_COOKIE")
    return UUID(bytes=salted_hmac(purpose, secret, algorithm="sha256").digest()[:16]) if secret else uuid4()


def lend_player(request: HttpRequest, player: Player) -> None:
    """Let this browser play as another player too, such as a study's participant."""
    request.session[LENT_PLAYERS] = list({*request.session.get(LENT_PLAYERS, []), str(player.pk)})


def acting_players(request: HttpRequest) -> list[UUID]:
    own = current_player(request)
    return [*map(UUID, request.session.get(LENT_PLAYERS, [])), *([own.pk] if own else [])]


def seen_levels(request: HttpRequest) -> set[str]:
    """The keys of all the levels that have been given away to this visitor."""
    player = current_player(request)
    stored = player.exposures.values_list("level_key", flat=True) if player else []
    return {*stored, *_seen_in_cookie(request)}


def remember_spoilers(get_response: Handler) -> Handler:
    """Middleware. Until a visitor plays, a cookie remembers for them, so that crawlers cost no rows."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if OWN_PLAYER in request.session and request.user.is_authenticated:
            current_player(request)  # claim it now, as signing out would end the session that holds it
        if (seen := _seen_in_cookie(request)) and request.user.is_authenticated:
            _expose(ensure_player(request), seen)  # for the account's other browsers
            response.delete_cookie(SEEN_COOKIE)
        if not (keys := spoiled(request)) or response.status_code != 200:
            return response
        if player := ensure_player(request) if request.user.is_authenticated else current_player(request):
            _expose(player, keys)
        else:
            latest = list(dict.fromkeys([*sorted(keys), *_seen_in_cookie(request)]))[:SEEN_COOKIE_KEYS]
            response.set_cookie(
                SEEN_COOKIE,
                signing.dumps(latest, salt=SEEN_COOKIE, compress=True),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _seen_in_cookie(request: HttpRequest) -> list[str]:
    try:
        return list(signing.loads(request.COOKIES.get(SEEN_COOKIE, ""), salt=SEEN_COOKIE))
    except signing.BadSignature:
        return []


def _expose(player: Player, keys: Iterable[str]) -> None:
    """Most pages end with this, and `bulk_create` would take three trips to the database."""
    with connection.cursor() as cursor:
        cursor.execute(_EXPOSE, [player.pk, list(keys)])


@transaction.atomic
def _claim(anonymous: Player, user: User) -> None:
    own, _ = Player.objects.select_for_update().get_or_create(user=user)
    _exclude_met(anonymous, by=own)
    _exclude_met(own, by=anonymous)
    under_way = own.attempts.baseline().filter(ending=Ending.OPEN).values("level_set")
    anonymous.attempts.filter(ending=Ending.OPEN, level_set__in=under_way).update(ending=Ending.LEFT)
    anonymous.attempts.update(player=own)
    anonymous.reports.update(player=own)
    anonymous.tours.update(player=own)
    anonymous.exposures.exclude(level_key__in=own.exposures.values("level_key")).update(player=own)
    own.consented_at = own.consented_at or anonymous.consented_at
    own.save(update_fields=["consented_at"])
    anonymous.delete()


def _exclude_met(player: Player, by: Player) -> None:
    """The two are one person, so an attempt does not count if the other had met its level before it ended."""
    level = ("level_set__task_name", "level__slug")
    met = dict(by.exposures.values_list("level_key", "seen_at"))
    for task, slug, started_at in by.attempts.values_list(*level, "started_at"):
        key = level_key(task, slug)
        met[key] = min(started_at, met.get(key, started_at))
    now = timezone.now()
    spoilt = [
        pk
        for pk, task, slug, finished_at in player.attempts.baseline().values_list("pk", *level, "finished_at")
        if (met_at := met.get(level_key(task, slug))) and met_at <= (finished_at or now)
    ]
    player.attempts.filter(pk__in=spoilt).update(exclusion=Exclusion.SEEN)
