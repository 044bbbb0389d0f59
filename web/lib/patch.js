// Updates part of a page in place, so that the focus, a selection and a click under way all survive.

/**
 * Makes the children of `parent` equal to `children`, and touches only what differs.
 * The nodes must carry no listeners, as an old one may stay in place of a new one.
 * @type {(parent: Node, children: Node[]) => void}
 */
export function patch(parent, children) {
  const old = [...parent.childNodes];
  old.slice(children.length).forEach((node) => node.remove());
  children.forEach((child, index) => {
    const node = old[index];
    if (!node) parent.appendChild(child);
    else if (node.isEqualNode(child)) return;
    else if (node instanceof Element && node.cloneNode().isEqualNode(child.cloneNode()))
      patch(node, [...child.childNodes]);
    else node.replaceWith(child);
  });
}
