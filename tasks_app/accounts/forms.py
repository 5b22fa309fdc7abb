from django import forms


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What is it for?", initial="My scripts")
