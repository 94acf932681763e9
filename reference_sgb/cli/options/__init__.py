"""Each command's `SUMMARY`, `EXAMPLES` and `add_options`; and the options that several share.

To keep `--help` quick, these import nothing from the package but the names of the losses.
"""
