"""Worked solutions as text, Markdown or HTML; plots and reports, with the `plot` extra."""
