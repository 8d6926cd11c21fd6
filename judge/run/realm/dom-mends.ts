// Where happy-dom departs from the DOM standard in ways that ordinary code meets.
import {
  CSSStyleDeclaration,
  Element,
  EventTarget,
  HTMLElement,
  HTMLInputElement,
  HTMLSelectElement,
  HTMLTableSectionElement,
  HTMLTextAreaElement,
  PropertySymbol,
  type Document,
  type Event,
  type HTMLOptionElement,
  type Node,
} from "happy-dom";
import HTMLOptionsCollection from "happy-dom/lib/nodes/html-select-element/HTMLOptionsCollection.js";
import SelectorItem from "happy-dom/lib/query-selector/SelectorItem.js";

type Method = (this: never, ...args: never[]) => unknown;

function mendSetter<Target extends object>(
  prototype: Target,
  name: string,
  mended: (target: Target, value: unknown, set: (value: unknown) => void) => void,
): void {
  const own = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, {
    ...own,
    set(this: Target, value: unknown) {
      mended(this, value, (given) => own?.set?.call(this, given));
    },
  });
}

function mendMethod<Target extends object, Args extends unknown[]>(
  prototype: Target,
  name: string | symbol,
  mended: (target: Target, args: Args, call: (...args: Args) => unknown) => unknown,
): void {
  const own = Reflect.get(prototype, name) as Method;
  Reflect.set(prototype, name, function (this: Target, ...args: Args) {
    return mended(this, args, (...given) => Reflect.apply(own, this, given));
  });
}

/** A form and a select are proxies, and only those are what code has in hand. */
const visible = <Target extends object>(target: Target): Target =>
  (Reflect.get(target, PropertySymbol.proxy) as Target | undefined) ?? target;

/** Markup as it would be read inside an element, so that rows stay rows. */
function parsedIn(context: Element | null, document: Document, html: unknown): Node[] {
  const isTabular = /^(table|tbody|thead|tfoot|tr|colgroup|select)$/.test(context?.localName ?? "");
  const holder = document.createElement(context && isTabular ? context.localName : "template");
  holder.innerHTML = String(html);
  const parent = "content" in holder ? (holder.content as Node) : holder;
  return [...parent.childNodes];
}

function mendText(): void {
  const asText = (_: object, value: unknown, set: (value: unknown) => void): void =>
    set(value === null ? "" : String(value));
  mendSetter(Element.prototype, "textContent", (element, value, set) => asText(element, value ?? null, set));
  mendSetter(HTMLElement.prototype, "innerText", asText);
  mendSetter(HTMLTextAreaElement.prototype, "value", asText);
  mendSetter(HTMLSelectElement.prototype, "value", asText);
  mendMethod(CSSStyleDeclaration.prototype, "setProperty", (_, [name, value, ...rest]: unknown[], call) =>
    call(name, value ?? "", ...rest),
  );
}

function mendMarkup(): void {
  mendMethod(Element.prototype, "insertAdjacentHTML", (target, [position, html]: [string, unknown]) => {
    const [element, where] = [visible(target), position.toLowerCase()];
    const context = /^(afterbegin|beforeend)$/.test(where) ? element : element.parentElement;
    const nodes = parsedIn(context, element.ownerDocument, html);
    const method = ({ beforebegin: "before", afterbegin: "prepend", beforeend: "append", afterend: "after" } as const)[
      where as "afterend"
    ];
    if (!method) throw new SyntaxError(`insertAdjacentHTML: "${position}" is not a position`);
    element[method](...nodes);
  });
  mendSetter(Element.prototype, "outerHTML", (element, html) =>
    visible(element).replaceWith(...parsedIn(element.parentElement, element.ownerDocument, html)),
  );
  Object.defineProperty(HTMLTableSectionElement.prototype, "rows", {
    get(this: Element) {
      return this.children;
    },
  });
}

function mendChoices(): void {
  const forget = (node: Node): void => node[PropertySymbol.clearCache]();
  const forgetGroup = (input: HTMLInputElement): void =>
    (input.getRootNode() as Element).querySelectorAll?.("input").forEach(forget);
  mendSetter(HTMLInputElement.prototype, "checked", (input, value, set) => (set(value), forgetGroup(input)));
  mendMethod(HTMLInputElement.prototype, "dispatchEvent", (input, [event]: [Event], call) => {
    forgetGroup(input);
    return call(event);
  });
  mendMethod(
    HTMLSelectElement.prototype,
    PropertySymbol.updateSelectedness,
    (select, [chosen]: [HTMLOptionElement?], call) => {
      const selected = [...select.querySelectorAll("option")].filter((option) => option[PropertySymbol.selectedness]);
      return call(chosen ?? (select.multiple ? undefined : selected.at(-1)));
    },
  );
  Object.defineProperty(HTMLOptionsCollection.prototype, "length", {
    get: Object.getOwnPropertyDescriptor(Object.getPrototypeOf(HTMLOptionsCollection.prototype), "length")?.get,
    set(this: HTMLOptionsCollection, length: number) {
      for (const option of [...this].slice(length)) option.remove();
    },
  });
  mendMethod(SelectorItem.prototype, "matchPseudoItem", (_, args: unknown[], call) => {
    const [, element, , pseudo] = args as [unknown, Element, unknown, { name: string }];
    const weigh = (isMatch: boolean): object | null => (isMatch ? { priorityWeight: 10 } : null);
    if (pseudo?.name === "checked" && element?.localName === "option")
      return weigh((element as HTMLOptionElement).selected);
    const isField =
      element instanceof HTMLInputElement ||
      element instanceof HTMLTextAreaElement ||
      element instanceof HTMLSelectElement;
    return isField && /^(in)?valid$/.test(pseudo?.name ?? "")
      ? weigh(element.validity.valid === (pseudo?.name === "valid"))
      : call(...args);
  });
  mendMethod(HTMLSelectElement.prototype, "add", (target, [option, before]: [HTMLOptionElement, (Node | number)?]) => {
    const select = visible(target);
    const next = typeof before === "number" ? select.options[before] : before;
    (next?.parentNode ?? select).insertBefore(option, next ?? null);
    forget(select);
    select[PropertySymbol.updateSelectedness]();
  });
  // What is chosen or typed changes without the tree changing, so such a query may not come from the cache.
  for (const [prototype, name] of [
    [HTMLSelectElement.prototype, "value"],
    [HTMLSelectElement.prototype, "selectedIndex"],
    [HTMLInputElement.prototype, "value"],
  ] as const)
    mendSetter<Element>(prototype, name, (field, value, set) => {
      set(value);
      [field, ...field.querySelectorAll("option")].forEach(forget);
    });
}

/** `this` in listeners, `return false`, and the global `event`. */
function mendEvents(): void {
  const bound = new WeakMap<object, Method>();
  const withThis = (listener: unknown): unknown => {
    if (typeof listener !== "function") return listener;
    const known = bound.get(listener);
    if (known) return known;
    function call(this: object, ...args: unknown[]): unknown {
      return Reflect.apply(listener as Method, visible(this), args);
    }
    // For `once` and for a signal, happy-dom removes what it was given.
    bound.set(listener, call).set(call, call);
    return call;
  };
  for (const name of ["addEventListener", "removeEventListener"])
    mendMethod(EventTarget.prototype, name, (_, [type, listener, ...rest]: unknown[], call) =>
      call(type, withThis(listener), ...rest),
    );
  mendMethod(EventTarget.prototype, "dispatchEvent", (target, [event]: [Event], call) => {
    const handlers = Reflect.get(target, PropertySymbol.propertyEventListeners) as Map<string, unknown> | undefined;
    const name = `on${event?.type}`;
    const handler = event?.[PropertySymbol.dispatching] ? handlers?.get(name) : undefined;
    const stand = (): void => {
      if (handlers?.get(name) === stand) handlers.set(name, handler);
      if (Reflect.apply(handler as Method, visible(target), [event]) === false) event.preventDefault();
    };
    const outer: unknown = Reflect.get(globalThis, "event");
    if (typeof handler === "function") handlers?.set(name, stand);
    Reflect.set(globalThis, "event", event);
    try {
      return call(event);
    } finally {
      Reflect.set(globalThis, "event", outer);
      if (handlers?.get(name) === stand) handlers.set(name, handler);
    }
  });
}

for (const mend of [mendText, mendMarkup, mendChoices, mendEvents]) mend();
