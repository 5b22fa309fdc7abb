from collections.abc import Callable

from allauth.account.forms import ReauthenticateForm
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.accounts.forms import TokenForm
from tasks_app.accounts.models import ApiToken


@login_required
@never_cache
def tokens(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request.POST or None, user=request.user)
    # The secret goes into this one response: a redirect would have to store it somewhere.
    secret = ApiToken.objects.issue(request.user, form.cleaned_data["name"]) if form.is_valid() else None
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all()}
    return render(request, "accounts/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=pk)
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("accounts:tokens")


@login_required
@never_cache
def close(request: SignedInRequest) -> HttpResponse:
    form = ReauthenticateForm(request.POST or None, user=request.user)
    if not form.is_valid():
        return render(request, "accounts/close.html", {"form": form})
    request.user.delete()
    auth.logout(request)
    messages.success(request, "Your account is closed, and all that it held is deleted.")
    return redirect("/")


def needing_mail(view: Callable[..., HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Wrap a page of the password reset, so that a site with no mail server says what to do instead."""
    return lambda request: view(request) if settings.EMAIL_HOST else render(request, "accounts/no_mail.html")
