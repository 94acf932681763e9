"""Musser's introsort. It is not stable, and where it leaves equal values changes later sums."""

from ..method.sample import Vector


def introsort(rows: list[int], values: Vector, budget: int | None = None) -> list[int]:
    """The rows in order of their values. The list passed in is used as scratch space."""
    n = len(rows)
    if n <= 15:
        return sorted(rows, key=values.__getitem__)
    if budget is None:
        budget = 2 * (n.bit_length() - 1)
    if budget == 0:
        return heapsort(rows, values)
    pivot = sorted((values[rows[0]], values[rows[n // 2]], values[rows[-1]]))[1]

    # Dijkstra's partition: rows[:front] are smaller, rows[back:] larger, and the rest equal.
    front, position, back = 0, 0, n
    while position < back:
        row = rows[position]
        value = values[row]
        if value < pivot:
            rows[position] = rows[front]
            rows[front] = row
            front += 1
            position += 1
        elif value > pivot:
            back -= 1
            rows[position] = rows[back]
            rows[back] = row
        else:
            position += 1
    rows[:front] = introsort(rows[:front], values, budget - 1)
    rows[back:] = introsort(rows[back:], values, budget - 1)
    return rows


def heapsort(rows: list[int], values: Vector) -> list[int]:
    """Sort in place on a max-heap."""

    def sift_down(parent: int, end: int) -> None:
        while (child := 2 * parent + 1) < end:
            if child + 1 < end and values[rows[child + 1]] > values[rows[child]]:
                child += 1
            if values[rows[child]] <= values[rows[parent]]:
                return
            rows[parent], rows[child] = rows[child], rows[parent]
            parent = child

    for parent in reversed(range(len(rows) // 2)):
        sift_down(parent, len(rows))
    for end in reversed(range(1, len(rows))):
        rows[0], rows[end] = rows[end], rows[0]
        sift_down(0, end)
    return rows
