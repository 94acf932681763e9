"""Saved models: our own format, and the files of XGBoost and LightGBM."""
