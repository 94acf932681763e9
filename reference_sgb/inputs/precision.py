"""Single precision, in which scikit-learn and XGBoost hold their numbers."""

import struct
from math import inf


def float32(number: float) -> float:
    """The nearest single-precision number, or an infinity if it is too large for one."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except (OverflowError, struct.error):
        return inf if number > 0 else -inf
