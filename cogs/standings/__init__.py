"""Points, tables and forecasts, as members see it."""
