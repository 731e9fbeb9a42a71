from django import forms

from games import limits


class TryForm(forms.Form):
    at = forms.IntegerField(min_value=1, max_value=limits.ACTIONS_A_GAME)
    moves = forms.CharField(required=False, initial="", max_length=limits.LONGEST_TRY)


class FramesFilter(forms.Form):
    since = forms.IntegerField(required=False, min_value=0, max_value=10**6, initial=0)
