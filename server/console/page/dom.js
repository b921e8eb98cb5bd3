// Views describe elements, and `render` brings the page in line. Elements are kept where they can
// be, so a click or a caret survives a redraw. A string only ever becomes a text node.

const SVG = 'http://www.w3.org/2000/svg';

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();

/** @type {(content: Content, into?: (Shape | string)[]) => (Shape | string)[]} */
function flatten(content, into = []) {
  if (Array.isArray(content)) content.forEach((part) => flatten(part, into));
  else if (typeof content === 'number') into.push(String(content));
  else into.push(content || ''); // An empty node keeps later siblings at their index.
  return into;
}

/**
 * @param {string} selector a tag with any classes, like `td.number`
 * @param {Record<string, any>} attributes `onclick` and the like take functions, and `style` an
 *     object. An element keeps to its `key`, wherever that moves among its siblings. One that is
 *     `steady` has keyed children, which stay put under the pointer and the focus.
 * @param {Content[]} content
 * @returns {Shape}
 */
export function h(selector, attributes = {}, ...content) {
  const [tag, ...classes] = selector.split('.');
  const names = classes.concat(attributes.class || []).filter(Boolean).join(' ');
  return { tag, attributes: { ...attributes, class: names || null }, children: flatten(content) };
}

/** @type {(element: HTMLElement | SVGElement, name: string, value: any) => void} */
function assign(element, name, value) {
  if (name.startsWith('on') || name === 'value') {
    if (Reflect.get(element, name) !== value) Object.assign(element, { [name]: value });
  } else if (name === 'style') {
    for (const [property, text] of Object.entries(value || {})) {
      element.style.setProperty(property, String(text));
    }
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else if (name !== 'key' && name !== 'steady') {
    element.setAttribute(name, String(value));
  }
}

/** @type {(parent: Element, old: Node | undefined, shape: Shape) => HTMLElement | SVGElement} */
function elementFor(parent, old, shape) {
  const before = old && drawn.get(old);
  if (before && before.tag === shape.tag && before.attributes.key === shape.attributes.key) {
    return /** @type {HTMLElement} */ (old);
  }
  return shape.tag === 'svg' || parent instanceof SVGElement
    ? document.createElementNS(SVG, shape.tag)
    : document.createElement(shape.tag);
}

/** @type {(shape: Shape | string | undefined) => unknown} */
const keyOf = (shape) => (typeof shape === 'object' ? shape.attributes.key : undefined);

/**
 * The children down to the last that is in use keep their places. Any of them that is no longer
 * wanted gets the class `gone`.
 * @type {(parent: Element, shapes: (Shape | string)[]) => (Shape | string)[]}
 */
function steadied(parent, shapes) {
  const children = Array.from(parent.children);
  const inUse = children.map((child) => child.matches(':hover') || child.contains(document.activeElement));
  const wanted = new Map(shapes.map((shape) => [keyOf(shape), shape]));
  const held = children.slice(0, inUse.lastIndexOf(true) + 1).map((child) => {
    const old = /** @type {Shape} */ (drawn.get(child));
    return wanted.get(keyOf(old)) || { ...old, attributes: { ...old.attributes, class: 'gone' } };
  });
  const heldKeys = new Set(held.map(keyOf));
  return [...held, ...shapes.filter((shape) => !heldKeys.has(keyOf(shape)))];
}

/** @type {(parent: Element, old: Node | undefined, shape: Shape | string) => Node} */
function update(parent, old, shape) {
  if (typeof shape === 'string') {
    const text = old instanceof Text ? old : new Text();
    if (text.data !== shape) text.data = shape;
    return text;
  }
  const element = elementFor(parent, old, shape);
  const before = (drawn.get(element) || { attributes: {} }).attributes;
  for (const name of Object.keys({ ...before, ...shape.attributes })) {
    const value = shape.attributes[name];
    if (value !== Reflect.get(before, name)) assign(element, name, value);
  }
  drawn.set(element, shape);
  reconcile(element, shape.attributes.steady ? steadied(element, shape.children) : shape.children);
  return element;
}

/** @type {(parent: Element, shapes: (Shape | string)[]) => void} */
function reconcile(parent, shapes) {
  const before = Array.from(parent.childNodes);
  const keyed = new Map(before.map((node) => [keyOf(drawn.get(node)), node]));
  const after = shapes.map((shape, index) => {
    const key = keyOf(shape);
    const old = key === undefined ? before[index] : keyed.get(key);
    keyed.delete(key);
    return update(parent, old, shape);
  });
  if (after.length !== before.length || after.some((node, index) => node !== before[index])) arrange(parent, after);
}

/** @type {(parent: Element, nodes: Node[]) => void} */
function arrange(parent, nodes) {
  const kept = new Set(nodes);
  for (const node of Array.from(parent.childNodes)) if (!kept.has(node)) node.remove();

  // A node that moves loses the focus, so the others move around the one that has it.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {(parent: Element, ...content: Content[]) => void} */
export function render(parent, ...content) {
  reconcile(parent, flatten(content));
}
