"""The two estimators, their typed settings, and the fit loop."""
