"""Files to download."""

import csv
import io
from collections.abc import Iterable

from django.http import HttpResponseBase

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # A leading apostrophe keeps a spreadsheet from running the cell as a formula.
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
        for cell in cells
    )
    return line.getvalue()


def attachment(response: HttpResponseBase, name: str) -> HttpResponseBase:
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
