from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.accounts.forms import TokenForm
from tasks_app.accounts.models import ApiToken


@login_required
@never_cache
def tokens(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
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
