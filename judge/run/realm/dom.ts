// Bundled to run in the submission's realm, without the modules of Node that reach a network.
import { GlobalWindow, Node, type Element } from "happy-dom";
import "./dom-mends.ts";
import { DOM_GLOBALS } from "../../model/surroundings.ts";
import { markupOf, type Markup } from "../../values/markup.ts";
import type { Value } from "../../values/value.ts";

export interface Page {
  /** Tells the document that its scripts have run. */
  announce(): void;
  /** A node as its markup, and a collection as a list. */
  valueOf(object: object): Value | undefined;
  remove(): void;
}

/** Node has these too, and the document only works with its own. */
const REPLACED =
  "Event CustomEvent EventTarget FormData Blob File DOMException AbortController AbortSignal navigator localStorage sessionStorage WebSocket".split(
    " ",
  );
/** The window's are Node's, so that the judge and the fake clock know of them, and a fake `fetch` is found. */
const SHARED =
  "setTimeout clearTimeout setInterval clearInterval queueMicrotask console fetch performance Date prompt".split(" ");
const FRAME_MS = 16;
const nodeGlobals = new Set(Reflect.ownKeys(globalThis));

export function openPage(html: string): Page {
  const window = new GlobalWindow({
    url: "http://localhost/",
    settings: {
      disableJavaScriptFileLoading: true,
      disableCSSFileLoading: true,
      handleDisabledFileLoadingAsSuccess: true,
      // What a listener throws then reaches the step that caused it.
      errorCapture: "disabled" as never,
      navigation: {
        disableMainFrameNavigation: true,
        disableChildFrameNavigation: true,
        disableChildPageNavigation: true,
      },
    },
  });
  const { document } = window;
  document.write(html);
  // The window does not have this class.
  const DOMTokenList = document.createElement("p").classList.constructor;
  for (const name of SHARED) {
    const set = (value: unknown): boolean => Reflect.set(globalThis, name, value);
    Object.defineProperty(window, name, { get: () => Reflect.get(globalThis, name), set, configurable: true });
  }
  Object.assign(window, {
    requestAnimationFrame: (callback: (time: number) => void) =>
      setTimeout(() => callback(performance.now()), FRAME_MS),
    cancelAnimationFrame: (timer: NodeJS.Timeout) => clearTimeout(timer),
    alert: (text: unknown = "") => console.log(String(text)),
    confirm: () => true,
    Option: function (text = "", value?: unknown, _isDefault?: boolean, selected = false) {
      return Object.assign(
        document.createElement("option"),
        { textContent: text, selected },
        value === undefined ? {} : { value: String(value) },
      );
    },
  });
  reportAttributesOnUpgrade(window);
  const classes = Object.getOwnPropertyNames(window).filter((name) => /^[A-Z]/.test(name) && !nodeGlobals.has(name));
  const saved = [...REPLACED, "fetch"].map(
    (name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const,
  );
  const define = (name: string, value: unknown): unknown =>
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  for (const name of [...classes, ...REPLACED]) define(name, Reflect.get(window, name));
  for (const name of DOM_GLOBALS) {
    const value: unknown = Reflect.get(window, name);
    // A fake `alert` or `confirm` is then found under either name.
    if (/^(alert|confirm)$/.test(name))
      Object.defineProperty(globalThis, name, {
        get: () => Reflect.get(window, name),
        set(own) {
          Reflect.set(window, name, own);
        },
        configurable: true,
      });
    else define(name, typeof value === "function" ? value.bind(window) : name === "window" ? window : value);
  }
  define("fetch", () => Promise.reject(new TypeError("fetch failed: there is no network here")));
  return {
    announce() {
      document.dispatchEvent(new window.Event("DOMContentLoaded", { bubbles: true }));
      window.dispatchEvent(new window.Event("load"));
    },
    valueOf: (object) =>
      object instanceof DOMTokenList ? [...(object as Iterable<string>)].sort() : valueOf(object, window),
    remove() {
      for (const [name, descriptor] of saved) if (descriptor) Object.defineProperty(globalThis, name, descriptor);
      void window.happyDOM.close().catch(() => undefined);
    },
  };
}

/** An element that was in the markup before its class was defined still hears of the attributes that it has. */
function reportAttributesOnUpgrade({ customElements, document }: GlobalWindow): void {
  const define = customElements.define.bind(customElements);
  customElements.define = (name, type, options) => {
    const waiting = new Set<Element>(document.getElementsByTagName(name));
    const observed = [...(type.observedAttributes ?? [])];
    const { connectedCallback, attributeChangedCallback } = type.prototype;
    if (waiting.size > 0 && attributeChangedCallback)
      type.prototype.connectedCallback = function () {
        for (const { name: key, value } of waiting.delete(this) ? [...this.attributes] : [])
          if (observed.includes(key)) attributeChangedCallback.call(this, key, null, value);
        connectedCallback?.call(this);
      };
    define(name, type, options);
  };
}

function valueOf(object: object, window: GlobalWindow): Value | undefined {
  const { NodeList, HTMLCollection } = window;
  if (object instanceof Node) return { t: "markup", text: markupOf({ children: treeOf(object) }) };
  return object instanceof NodeList || object instanceof HTMLCollection
    ? Array.from(object as Iterable<Node>, (node) => valueOf(node, window) ?? null)
    : undefined;
}

function treeOf(node: Node): Markup[] {
  if (node.nodeType === Node.TEXT_NODE) return [node.textContent];
  const children = [...node.childNodes].flatMap(treeOf);
  if (node.nodeType !== Node.ELEMENT_NODE) return children;
  const { localName, attributes } = node as Element;
  return [
    {
      name: localName.toLowerCase(),
      attributes: [...attributes].map(({ name, value }): [string, string] => [name.toLowerCase(), value ?? ""]),
      children,
    },
  ];
}
