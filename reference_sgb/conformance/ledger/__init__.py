"""Every numeric result of the two tutorials. The command, the tests and the site all read this."""

from . import diabetes, interaction, shrinkage, subsampling

SOURCES = {
    "A": '"Stochastic Gradient Boosting Through Row Subsampling" '
    "(Clinical Biostats, Exam PA tutorial 562)",
    "B": '"Shrinkage, subsampling and early stopping" (lesson ML02.4.4, run on scikit-learn 1.9.1)',
}
LEDGER = [*subsampling.LEDGER, *shrinkage.LEDGER, *diabetes.LEDGER, *interaction.LEDGER]
