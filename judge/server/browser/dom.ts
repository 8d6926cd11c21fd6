export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(
  attributes: Record<string, string>,
  act: () => unknown,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const made = element("button", attributes, ...children);
  made.addEventListener("click", act);
  return made;
}

/** Draws a list of buttons anew, and leaves the keyboard's focus where it was. */
export function redraw(parent: HTMLElement, ...children: Node[]): void {
  const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...children);
  if (focused) parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus();
}
