"""Turning a watch link on and off."""

from django import forms

from games.web.forms import choice_field


class WatchForm(forms.Form):
    link = choice_field(["on", "off"])
