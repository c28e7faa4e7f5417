"""The inner loops: triangles to a depth buffer, and a depth buffer to colours."""

import numpy as np

from training.render.geometry import Array, Ints, compiled

FAR = -1e6  # depth is in cm towards the viewer


@compiled
def vertex_normals(vertices: Array, faces: Ints) -> Array:
    normals = np.zeros_like(vertices)
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        for k in range(3):
            i, j = (k + 1) % 3, (k + 2) % 3
            part = (vertices[b, i] - vertices[a, i]) * (vertices[c, j] - vertices[a, j])
            part -= (vertices[b, j] - vertices[a, j]) * (vertices[c, i] - vertices[a, i])
            normals[a, k] += part
            normals[b, k] += part
            normals[c, k] += part
    for v in range(len(normals)):
        scale = 1 / np.sqrt(normals[v, 0] ** 2 + normals[v, 1] ** 2 + normals[v, 2] ** 2 + 1e-20)
        for k in range(3):
            normals[v, k] *= scale
    return normals


@compiled
def rasterise(screen: Array, faces: Ints, width: int, height: int) -> tuple[Array, Ints]:
    """The depth and the face seen at each pixel. `screen` is x, y (downwards) and depth."""
    depth = np.full((height, width), FAR, np.float32)
    seen = np.full((height, width), -1, np.int32)
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ax, ay, bx, by = screen[a, 0], screen[a, 1], screen[b, 0], screen[b, 1]
        cx, cy = screen[c, 0], screen[c, 1]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if area > -1e-9:
            continue
        top, bottom = max(int(np.ceil(min(ay, by, cy))), 0), min(int(max(ay, by, cy)), height - 1)
        left, right = max(int(np.ceil(min(ax, bx, cx))), 0), min(int(max(ax, bx, cx)), width - 1)
        if top > bottom or left > right:
            continue
        near, to_b, to_c = screen[a, 2], screen[b, 2] - screen[a, 2], screen[c, 2] - screen[a, 2]
        bu, bv, cu, cv = (cy - ay) / area, (ax - cx) / area, (ay - by) / area, (bx - ax) / area
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                s, t = (x - ax) * bu + (y - ay) * bv, (x - ax) * cu + (y - ay) * cv
                if min(s, t, 1 - s - t) >= -1e-4:
                    z = near + s * to_b + t * to_c
                    if z > depth[y, x]:
                        depth[y, x], seen[y, x] = z, face
    return depth, seen


@compiled
def _crease(depth: Array, x: int, y: int, px_per_cm: float) -> float:
    """How deep in a groove a pixel lies. Opposite samples cancel on a plain slope."""
    height, width = depth.shape
    here, total = depth[y, x], 0.0
    for dx, dy in ((0.2, 0.08), (-0.08, 0.2), (0.25, 0.45), (-0.45, 0.25)):
        i, j = int(np.rint(dx * px_per_cm)), int(np.rint(dy * px_per_cm))
        if abs(i) <= x < width - abs(i) and abs(j) <= y < height - abs(j):
            rise = max(depth[y + j, x + i] - here, -2.0) + max(depth[y - j, x - i] - here, -2.0)
            if 0 < rise < 4:
                total += min(rise * 1.6, 1.0) * (1 - rise / 4)
    return total / 4


@compiled
def paint(
    screen: Array, faces: Ints, depth: Array, seen: Ints, light: Array, uv: Array,
    owners: Ints, materials: Array, patterns: Array, px_per_cm: float, creases: float,
) -> Array:  # fmt: skip
    """Premultiplied BGRA from 0 to 1, gamma 2. A material is its base, ink and pattern."""
    height, width = depth.shape
    image = np.zeros((height, width, 4), np.float32)
    size = patterns.shape[1]
    for y in range(height):
        for x in range(width):
            face = seen[y, x]
            if face < 0:
                continue
            a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
            px, py = x - screen[a, 0], y - screen[a, 1]
            bx, by = screen[b, 0] - screen[a, 0], screen[b, 1] - screen[a, 1]
            cx, cy = screen[c, 0] - screen[a, 0], screen[c, 1] - screen[a, 1]
            scale = 1 / (bx * cy - by * cx)
            s, t = (px * cy - py * cx) * scale, (py * bx - px * by) * scale
            r, owner = 1 - s - t, owners[a]
            u = int((r * uv[a, 0] + s * uv[b, 0] + t * uv[c, 0] + 16) * size) & (size - 1)
            v = int((r * uv[a, 1] + s * uv[b, 1] + t * uv[c, 1] + 16) * size) & (size - 1)
            ink = patterns[int(materials[owner, 6]), v, u]
            shade = creases * _crease(depth, x, y, px_per_cm)
            for k in range(3):
                colour = materials[owner, k] * (1 - ink) + materials[owner, 3 + k] * ink
                colour *= r * light[a, k] + s * light[b, k] + t * light[c, k]
                # Red light bounces out of a crease in skin more than blue does.
                colour /= 1 + shade * (3.0 if k < 2 else 2.1)
                image[y, x, k] = min(np.sqrt(max(colour, 0.0)), 1.0)
            image[y, x, 3] = 1.0
    return image
