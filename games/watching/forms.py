"""Turning a watch link on and off."""

from django import forms

from games.web.forms import OneOf


class WatchForm(forms.Form):
    link = OneOf(["on", "off"])
