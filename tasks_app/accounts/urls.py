from allauth.account.views import password_reset, password_reset_done
from django.urls import path

from tasks_app.accounts import views

app_name = "accounts"
urlpatterns = [
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("accounts/close/", views.close, name="close"),
    # These two come before allauth's own routes to the same addresses.
    path("accounts/password/reset/", views.needing_mail(password_reset)),
    path("accounts/password/reset/done/", views.needing_mail(password_reset_done)),
]
