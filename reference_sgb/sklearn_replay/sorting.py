"""Musser's introsort. It is not stable, and where it leaves equal values changes later sums."""

from ..method.sample import Vector

SHORT = 15  # a piece this short is left to insertion sort, which is stable


def introsort(rows: list[int], values: Vector, budget: int | None = None) -> list[int]:
    """The rows in order of their values. The list passed in is used as scratch space."""
    if len(rows) > SHORT:
        budget = 2 * (len(rows).bit_length() - 1) if budget is None else budget
        _partition(rows, values, 0, len(rows), budget)
    return sorted(rows, key=values.__getitem__)  # one stable sort finishes all the short pieces


def _partition(rows: list[int], values: Vector, start: int, stop: int, budget: int) -> None:
    """Part `rows[start:stop]` about a pivot, and each side again, until the pieces are short."""
    if budget == 0:
        rows[start:stop] = heapsort(rows[start:stop], values)
        return
    ends = values[rows[start]], values[rows[(start + stop) // 2]], values[rows[stop - 1]]
    pivot = sorted(ends)[1]

    # Dijkstra's partition: rows before `front` are smaller, and those from `back` on are larger.
    front, position, back = start, start, stop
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
    if front - start > SHORT:
        _partition(rows, values, start, front, budget - 1)
    if stop - back > SHORT:
        _partition(rows, values, back, stop, budget - 1)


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
