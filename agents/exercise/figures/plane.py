"""Arithmetic in the plane. A position is a complex number, so that turning is multiplying."""

import cmath
import math


def polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees))


def heading(vector: complex) -> float:
    """The direction in degrees, anticlockwise from the x-axis."""
    return math.degrees(cmath.phase(vector))


def towards(start: complex, end: complex) -> complex:
    """The vector of length 1 that points from `start` to `end`."""
    return (end - start) / abs(end - start)


def opening(start: complex, vertex: complex, end: complex) -> float:
    """The angle at `vertex`, from 0 to 180 degrees."""
    return abs(heading((end - vertex) / (start - vertex)))


def distance_to_segment(point: complex, start: complex, end: complex) -> float:
    if start == end:
        return abs(point - start)
    along = min(1, max(0, ((point - start) / (end - start)).real))
    return abs(point - start - along * (end - start))


def arc(centre: complex, radius: float, start: float, sweep: float, flattening: float = 1) -> list[complex]:
    """Points close enough together to look round. With `flattening` below 1, they lie on an ellipse."""
    count = max(6, math.ceil(abs(sweep) / 5))
    spokes = (polar(radius, start + sweep * step / count) for step in range(count + 1))
    return [centre + complex(spoke.real, spoke.imag * flattening) for spoke in spokes]
