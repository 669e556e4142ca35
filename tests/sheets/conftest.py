import io

import openpyxl
import pytest


@pytest.fixture
def workbook():
    """Makes an xlsx file of {sheet name: rows}."""

    def make(sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        file = io.BytesIO()
        book.save(file)
        return file.getvalue()

    return make
