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
 *     object. An element is not reused under another `key`.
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
    Object.assign(element, { [name]: value });
  } else if (name === 'style') {
    for (const [property, text] of Object.entries(value || {})) {
      element.style.setProperty(property, String(text));
    }
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else if (name !== 'key') {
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
  reconcile(element, shape.children);
  return element;
}

/** @type {(parent: Element, shapes: (Shape | string)[]) => void} */
function reconcile(parent, shapes) {
  const nodes = Array.from(parent.childNodes);
  shapes.forEach((shape, index) => {
    const node = update(parent, nodes[index], shape);
    if (!nodes[index]) parent.append(node);
    else if (node !== nodes[index]) nodes[index].replaceWith(node);
  });
  nodes.slice(shapes.length).forEach((node) => node.remove());
}

/** @type {(parent: Element, ...content: Content[]) => void} */
export function render(parent, ...content) {
  reconcile(parent, flatten(content));
}
