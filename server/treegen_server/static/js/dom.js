// Drawing. A view describes its elements afresh each time, and `fill` changes only what differs, so focus and
// scrolling survive. Strings only ever become text nodes, so nobody's text is read as markup.

export const byId = (id) => document.getElementById(id);

/** The description that each element was last drawn from. */
const drawnFrom = new WeakMap();

/**
 * Describes an element. Attributes named `on…` are listeners, those named `--…` are CSS properties, and `key`
 * tells it from its siblings. Children and attributes that are false, null or undefined are left out.
 */
export function element(tag, { key, ...attributes } = {}, ...children) {
  return { tag, key, attributes, children };
}

export const button = (attributes, ...label) => element("button", { type: "button", ...attributes }, label);

/** Holds a word's squares, in the direction of its script. */
export const tileLine = (tag, attributes, tiles) =>
  element(tag, { class: "tiles", dir: "auto", translate: "no", ...attributes }, tiles);

/** Make a node's children match their descriptions. */
export function fill(parent, ...children) {
  const wanted = children.flat(Infinity).filter(isPresent);
  const old = [...parent.childNodes];
  // Nodes are kept in their order, because one that is moved loses the focus.
  let searched = 0;
  const nodes = wanted.map((child) => {
    let place = searched;
    while (place < old.length && !matches(old[place], child)) place += 1;
    if (place === old.length) return child.tag ? document.createElement(child.tag) : new Text();
    searched = place + 1;
    return old[place];
  });
  const kept = new Set(nodes);
  for (const node of old) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, place) => {
    redraw(node, wanted[place]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** Set a field's text. Setting the same text again would move the caret and end an input method's work. */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

export function onSubmit(id, listener) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
}

function matches(node, { tag, key }) {
  const drawn = drawnFrom.get(node);
  return tag ? drawn?.tag === tag && drawn.key === key : node instanceof Text;
}

function redraw(node, description) {
  if (node instanceof Text) {
    if (node.data !== String(description)) node.data = description;
    return;
  }
  const before = drawnFrom.get(node)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...description.attributes })) {
    if (before[name] !== description.attributes[name]) setAttribute(node, name, description.attributes[name]);
  }
  drawnFrom.set(node, description);
  fill(node, description.children);
}

function setAttribute(node, name, value) {
  if (name.startsWith("on")) node[name] = value ?? null;
  else if (name.startsWith("--")) node.style.setProperty(name, value);
  else if (isPresent(value)) node.setAttribute(name, value);
  else node.removeAttribute(name);
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}
