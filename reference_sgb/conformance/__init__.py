"""Checks: the ledger of published results, the audit of other models, and test vectors."""
