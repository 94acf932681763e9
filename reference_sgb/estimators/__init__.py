"""The scikit-learn-style front: checks input once, encodes columns, saves and loads."""
