"""Files that come again, and the whole club as a workbook."""
