from typing import Any

from django import forms

from tasks_app.accounts.models import User


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What is it for?", initial="My scripts")

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_name(self) -> str:
        """A reload sends the form again, and must not make a second token."""
        name: str = self.cleaned_data["name"]
        if self.user.tokens.filter(name=name).exists():
            raise forms.ValidationError(
                "You have a token of this name already. Choose another name, or revoke it if it is lost."
            )
        return name
