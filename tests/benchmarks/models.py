"""The same model in each library, from our names for its settings."""

LIBRARIES = "ours", "scikit-learn", "XGBoost", "LightGBM"
THEIR_NAMES = {
    "l2_regularization": "reg_lambda",
    "l1_regularization": "reg_alpha",
    "monotonic_cst": "monotone_constraints",
    "max_bins": "max_bin",
}


def model_of(library, classifying=False, **settings):
    """A library is imported only when it is asked for, so that memory can be measured apart."""
    settings = {"learning_rate": 0.1, "max_depth": 3} | settings
    kind = "Classifier" if classifying else "Regressor"
    if library == "ours":
        import reference_sgb

        return getattr(reference_sgb, f"GradientBoosting{kind}")(**settings)
    if library == "scikit-learn":  # it has only Friedman's boosting, with an exact search
        from sklearn import ensemble

        model = getattr(ensemble, f"GradientBoosting{kind}")()
        return model.set_params(**{k: v for k, v in settings.items() if k in model.get_params()})
    settings.pop("boosting", None)
    settings = {THEIR_NAMES.get(name, name): v for name, v in settings.items()}
    if library == "XGBoost":
        import xgboost

        return getattr(xgboost, f"XGB{kind}")(**settings, n_jobs=1)
    import lightgbm

    leaves = 2 ** settings["max_depth"]
    make = getattr(lightgbm, f"LGBM{kind}")
    return make(**settings, num_leaves=leaves, subsample_freq=1, n_jobs=1, verbose=-1)
