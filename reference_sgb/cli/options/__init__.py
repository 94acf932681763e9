"""Each command's `SUMMARY`, `EXAMPLES` and `add_options`; and the options that several share.

To keep `--help` quick, nothing here imports the rest of the package.
"""
