"""The glossary's terms, each with its other names and the section that teaches it."""

import re
from html import escape
from typing import NamedTuple

# Words that learners type, and that the glossary has no need of, under its term for the same thing.
ALSO = {
    "Actual over expected": "A/E",
    "Bag": "bag fraction, subsample, subsampling, row subsampling, out of bag",
    "Best stage": "number of stages, number of trees, n_estimators, num_boost_round",
    "Bias": "bias variance, bias variance trade-off",
    "Boosting": "gradient boosting, weak learner",
    "Categorical feature": "category, categories, one-hot, one-hot encoding",
    "Column sampling": "features for each split, colsample_bytree, max_features",
    "Curvature": "second derivative",
    "Depth": "tree size, tree depth",
    "Fold": "k-fold",
    "Gain": "best split",
    "Histogram": "max_bins",
    "Hyperparameter": "tuning, hyperparameter tuning",
    "L2 penalty": "lambda, reg_lambda, l2_regularization",
    "Leaf-wise growth": "num_leaves, max_leaf_nodes",
    "Learning rate": "learning_rate",
    "Log loss": "classification, cross-entropy, logistic",
    "Newton boosting": "XGBoost",
    "Out-of-bag estimate": "out-of-bag improvement, OOB",
    "Partial dependence": "PDP",
    "Patience": "n_iter_no_change",
    "Pseudo-residual": "negative gradient",
    "Relative influence": "feature importance, variable importance",
    "Seed": "random_state",
    "Stump": "tree, decision tree, regression tree",
    "Training, validation and test rows": "test set, validation rows",
}
ENTRY = re.compile(r"^\*\*(.+?)\.\*\* (.*) \[[^]]*\]\((chapters/[\w-]+)\.md(#[\w-]+)?\)$", re.M)
ROW = re.compile(r"^\| ([\w -]+) \|(.*)$", re.M)  # our word, and then those of others


class Term(NamedTuple):
    """An entry of the glossary. Its meaning is HTML, with any formulas in TeX."""

    name: str
    words: list[str]
    meaning: str
    location: str


def read(glossary: str) -> list[Term]:
    """The entries of the glossary's Markdown."""
    terms = []
    for name, meaning, page, anchor in ENTRY.findall(glossary):
        words = re.split(", or |, | and ", name) + [w for w in ALSO.get(name, "").split(", ") if w]
        for ours, theirs in ROW.findall(glossary):
            if ours.removesuffix("s") in (word.lower().removesuffix("s") for word in words):
                words += re.findall(r"`([\w.]+)`", theirs)
        html = re.sub(r"\$(.+?)\$", r"\\(\1\\)", escape(meaning, quote=False).replace("`", ""))
        terms.append(Term(name, [name, *words], html, f"{page}/{anchor}"))
    return terms
