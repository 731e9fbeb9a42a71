"""What a club's page and its buttons are sent."""

from django import forms


class MonthFilter(forms.Form):
    month = forms.DateField(required=False, input_formats=["%Y-%m"])


class RowForm(forms.Form):
    """A member or a notice."""

    id = forms.IntegerField(min_value=1, max_value=10**15)
