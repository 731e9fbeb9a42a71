"""Files to download."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse, HttpResponseBase

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_line(cells: Iterable[object], **dialect: Any) -> str:
    line = io.StringIO()
    # A leading apostrophe keeps a spreadsheet from running the cell as a formula.
    csv.writer(line, **dialect).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
        for cell in cells
    )
    return line.getvalue()


def spreadsheet(rows: Iterable[Iterable[object]], name: str, separator: str) -> HttpResponseBase:
    """A CSV file for a double click.

    Excel needs the byte order mark to read accents. Every text is quoted, as some spreadsheets
    split at a comma and at a semicolon alike.
    """
    lines = (csv_line(row, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC) for row in rows)
    response = HttpResponse("\ufeff" + "".join(lines), content_type="text/csv; charset=utf-8")
    return attachment(response, name)


def attachment(response: HttpResponseBase, name: str) -> HttpResponseBase:
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
