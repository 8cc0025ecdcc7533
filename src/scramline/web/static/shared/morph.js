// Brings the page into line with new HTML by changing only what differs, so that focus, half-typed text, scrolling
// and open panels all stay as they are.

export function morph(element, html) {
  const next = element instanceof SVGElement ? element.cloneNode() : document.createElement("template");
  next.innerHTML = html;
  morphChildren(element, next.content ?? next);
}

const sameKind = (old, fresh) => old.nodeName === fresh.nodeName && (old.id || "") === (fresh.id || "");

function morphChildren(parent, model) {
  const wanted = [...model.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let cursor = parent.firstChild;
  for (const fresh of wanted) {
    const old = counterpart(cursor, fresh);
    if (!old) {
      parent.insertBefore(fresh, cursor);
      continue;
    }
    // Moving a node would take its focus, so what stands before it goes instead.
    while (cursor !== old) cursor = drop(cursor);
    cursor = old.nextSibling;
    morphNode(old, fresh);
  }
  while (cursor) cursor = drop(cursor);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// Only a node with an id is looked for past another element.
function counterpart(cursor, fresh) {
  for (let node = cursor; node; node = node.nextSibling) {
    if (sameKind(node, fresh)) return node;
    if (!fresh.id && node.nodeType === Node.ELEMENT_NODE) return null;
  }
  return null;
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.id && "keep" in old.dataset) return;
  if (old.dataset.risk && old.dataset.risk === fresh.dataset.risk) return;
  const theirs = (name) => name === "open" && old.nodeName === "DETAILS";
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !theirs(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !theirs(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
