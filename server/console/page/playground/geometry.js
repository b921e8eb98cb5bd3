// Points and steps on the ground.

/** @type {(a: Play.Point, b: Play.Point) => number} */
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** @type {(a: Play.Body, b: Play.Body) => number} Between their edges, as reach is measured. */
export const gap = (a, b) => distance(a, b) - a.radius - b.radius;

/** @type {(a: Play.Point, b: Play.Point) => number} */
export const dot = (a, b) => a.x * b.x + a.y * b.y;

/** @type {(step: Play.Point, factor: number) => Play.Point} */
export const scaled = (step, factor) => ({ x: step.x * factor, y: step.y * factor });

/** @type {(from: Play.Point, step: Play.Point, factor?: number) => Play.Point} */
export const moved = (from, step, factor = 1) => ({ x: from.x + step.x * factor, y: from.y + step.y * factor });

/** @type {(from: Play.Point, to: Play.Point) => Play.Point} Of length 1, or 0 if they are one point. */
export const headingTo = (from, to) => scaled(moved(to, from, -1), 1 / (distance(from, to) || 1));

/** @type {(step: Play.Point) => number} */
export const lengthOf = (step) => Math.hypot(step.x, step.y);

/** @type {(heading: Play.Point) => number} */
export const angleOf = (heading) => Math.atan2(heading.y, heading.x);

/** @type {(angle: number) => Play.Point} */
export const headingAt = (angle) => ({ x: Math.cos(angle), y: Math.sin(angle) });
