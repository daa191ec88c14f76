// ListKit's client for a live view. It has no dependencies, and puts text into a page only as text.

/** Applies one of ListKit's JSON Patches to a screen, in place. */
export function applyPatch(screen, patch) {
  const locate = pointer => {
    const names = pointer.split("/").slice(1).map(name => name.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = names.pop();
    return [names.reduce((value, name) => (Object.hasOwn(value, name) ? value[name] : undefined), screen), last];
  };
  for (let { op, path, from, value } of patch) {
    if (op === "remove" || op === "move") {
      const [parent, name] = locate(from ?? path);
      value = parent[name];
      if (Array.isArray(parent)) parent.splice(name, 1);
      else delete parent[name];
    }
    if (op === "remove") continue;
    const [parent, name] = locate(path);
    if (Array.isArray(parent)) parent.splice(name, op === "replace" ? 1 : 0, value);
    // Assigning to a field named `__proto__` would not make it a member.
    else Object.defineProperty(parent, name, { value, writable: true, enumerable: true, configurable: true });
  }
}

/** `JSON.parse`, but a whole number that JavaScript would round, such as a 64-bit id, becomes the text of its digits. */
export function parseJSON(text) {
  const exact = token => (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token);
  return JSON.parse(/\d{16}/.test(text) ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, exact) : text);
}

const spellsFalse = /^(aria-.*|data-.*|contenteditable|draggable|spellcheck|value)$/i;
const holdsURL = /(href|src|action|^data|poster)$/i;
const wouldRun = url => /^(javascript:|vbscript:|data:text\/html)/i.test(String(url).replace(/[\0- ]/g, ""));

/**
 * Makes an element. An attribute that is a function is an event handler. One that is undefined or null is left out, and
 * so is a flag that is false. No text becomes code: a URL that would run becomes `about:invalid`.
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (value == null || (value === false && !spellsFalse.test(name)) || /^on/i.test(name)) continue;
    else made.setAttribute(name, holdsURL.test(name) && wouldRun(value) ? "about:invalid" : value);
  }
  made.append(...children.flat().filter(child => child || child === 0));
  return made;
}

const drawn = new WeakMap();

/**
 * Makes the children of `container` one element for each of `items`, which have a `key`. Only an item that has changed
 * is drawn again, unless `context` has changed too, so the others keep their focus and their selected text.
 */
export function reconcile(container, items, draw, context) {
  const old = drawn.get(container) ?? new Map();
  const focused = document.activeElement;
  let refocus;
  const entries = new Map();
  for (const item of items) {
    const text = JSON.stringify([item, context]);
    const known = old.get(item.key);
    const node = known?.text === text ? known.node : draw(item);
    entries.set(item.key, { text, node });
    if (known?.node.contains(focused)) {
      const parts = top => [top, ...top.querySelectorAll("*")];
      refocus = parts(node)[parts(known.node).indexOf(focused)];
    }
  }
  drawn.set(container, entries);
  const wanted = new Set([...entries.values()].map(entry => entry.node));
  for (const child of [...container.children]) if (!wanted.has(child)) child.remove();
  let next = container.firstElementChild;
  for (const node of wanted) {
    // A row that has moved down is passed over until its turn, so that those which it passed stay where they are.
    if (node !== next && node === next?.nextElementSibling) next = node;
    if (node === next) next = next.nextElementSibling;
    else container.insertBefore(node, next);
  }
  if (refocus !== document.activeElement) refocus?.focus({ preventScroll: true });
}

const ownParameter = /^(q|sort|group|offset|limit|filter\[.*)$/;
const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));
const attempts = 5;

/** One view of a list on a server. It connects at once, and resumes whenever its stream breaks. */
export class LiveList {
  /** The latest screen. */
  screen;
  /** Whether the stream is up. */
  isOnline = false;

  #url; #options; #ticket; #connection; #isClosed = false;
  /** The screen that the server has sent, which `screen` is unless the view is resuming. */
  #latest;
  #online = Promise.withResolvers();
  #lastSend = Promise.resolve();
  /** The parameters that `show` has been given and the server has yet to confirm. */
  #asked; #askedCount = 0;
  /** Pending while the page is in the back/forward cache. */
  #shown;
  #closing = new AbortController();
  /** A proxy can route by this, so that all of a client's requests reach one process. */
  #client = crypto.getRandomValues(new Uint32Array(2)).join("-");

  /**
   * @param url The route that connects. Actions go to it, a slash and the view's id.
   * @param options.draw Called with the screen and this list whenever the screen has changed.
   * @param options.status An element in which to say that the list is offline, or why the server refused something.
   * @param options.parameters The query and the window to start with. Without them, they are kept in the page's URL.
   * @param options.headers More headers for each request.
   */
  constructor(url, options) {
    this.#url = url;
    this.#options = options;
    this.#ticket = { parameters: options.parameters ?? location.search.slice(1) };
    // A browser has few connections to a site, and would leave this one open for a page that it has put aside.
    const { signal } = this.#closing;
    addEventListener("pagehide", () => ((this.#shown = Promise.withResolvers()), this.#goOffline()), { signal });
    addEventListener("pageshow", () => this.#shown?.resolve(), { signal });
    this.#stayConnected();
  }

  /** The query and the window, to change and give to `show`. */
  get parameters() {
    return new URLSearchParams(this.#asked ?? this.#ticket.parameters);
  }

  /** Shows another query or window. */
  async show(parameters) {
    this.#asked = String(new URLSearchParams(parameters));
    this.#askedCount += 1;
    const isDone = await this.post("", { parameters: this.#asked });
    if (--this.#askedCount === 0) {
      if (isDone) this.#ticket.parameters = this.#asked;
      this.#asked = undefined;
    }
    return isDone;
  }

  /** Sends an action, such as `send("toggle", { key })`. */
  send(kind, members) {
    return this.post("", { version: 1, kind, ...members });
  }

  /**
   * Posts JSON to a route beneath the view's own, after all that was sent before and once the list is online.
   * It resolves to whether the server carried it out.
   */
  post(path, message) {
    return (this.#lastSend = this.#lastSend.then(async () => {
      for (let attempt = 1; attempt <= attempts && !this.#isClosed; attempt++) {
        await this.#online.promise;
        const connection = this.#connection;
        const route = `/${this.#ticket.id}${path}`;
        const reply = await this.#fetch(route, message, AbortSignal.timeout(60000)).catch(() => {});
        const error = isOurs(reply) ? undefined : await refusal(reply);
        // Nothing else is sent twice, as it may have been carried out.
        if (error?.code !== "viewGone") return this.#say(error?.message), !error;
        if (connection === this.#connection) this.#goOffline();
      }
      return this.#say("The server has lost this view."), false;
    }));
  }

  /** `text` with the words of the query marked. For a row's title, give the row too, to mark what a search matched. */
  highlight(text, row) {
    const fold = text => text.replace(/[A-Z]+/g, letters => letters.toLowerCase());
    const ranges = [...(row?.matches ?? [])];
    const folded = fold(text);
    for (const word of fold(this.screen.query ?? "").split(/\s+/).filter(Boolean)) {
      for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
        ranges.push([at, at + word.length]);
      }
    }
    const result = element("bdi");
    let done = 0;
    for (const [start, end] of ranges.sort((first, second) => first[0] - second[0])) {
      if (end <= done) continue;
      result.append(text.slice(done, start), element("mark", {}, text.slice(Math.max(start, done), end)));
      done = end;
    }
    result.append(text.slice(done));
    return result;
  }

  /** Makes the children of `container` the screen's rows, calling `draw` for those that have changed. */
  drawRows(container, draw) {
    reconcile(container, this.screen.rows, draw, this.screen.query);
  }

  /** Ends the stream for good. */
  close() {
    this.#isClosed = true;
    this.isOnline = false;
    this.#closing.abort();
    this.#connection.abort();
    this.#online.resolve();
  }

  #fetch(path, message, signal) {
    const headers = { "Content-Type": "application/json", "ListKit-Client": this.#client, ...this.#options.headers };
    return fetch(this.#url + path, { method: "POST", headers, body: JSON.stringify(message), redirect: "manual", signal });
  }

  #say(message) {
    const status = this.#options.status;
    if (status && status.textContent !== (message ?? "")) status.textContent = message ?? "";
  }

  #goOffline() {
    this.#connection.abort();
    if (!this.isOnline) return;
    this.isOnline = false;
    this.#online = Promise.withResolvers();
  }

  async #stayConnected() {
    for (let failures = 0; !this.#isClosed; failures++) {
      const began = Date.now();
      const error = await this.#readStream().catch(() => {});
      if (this.#isClosed) return;
      this.#goOffline();
      this.#say(error?.message ?? "Offline. Reconnecting…");
      if (error?.isFinal && !this.#ticket.state) return this.close();
      // What was refused may be the selection, for its size. The query alone is still worth resuming.
      if (error?.isFinal) this.#ticket = { parameters: this.#ticket.parameters };
      if (Date.now() - began > 10000) failures = 0;
      await pause(Math.min(250 * 2 ** failures, 15000) * (1 - Math.random() / 2));
      await this.#shown?.promise;
    }
  }

  /** Reads one connection to its end. It resolves to the server's refusal, if that was the end. */
  async #readStream() {
    const connection = (this.#connection = new AbortController());
    let watchdog;
    const expectHeartbeat = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), 2000 * (this.#ticket.heartbeat ?? 15));
    };
    try {
      expectHeartbeat();
      const reply = await this.#fetch("", this.#ticket, connection.signal);
      if (reply.status >= 500) return;
      if (!isOurs(reply)) return { ...(await refusal(reply)), isFinal: ![408, 429].includes(reply.status) };
      const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let chunk; !(chunk = await reader.read()).done; expectHeartbeat()) {
        const events = (unread + chunk.value).split("\n\n");
        unread = events.pop();
        // One drawing serves all the events that came together.
        if (events.map(event => this.#take(event)).includes(true)) this.#draw();
      }
    } finally {
      clearTimeout(watchdog);
    }
  }

  /** Takes in one event, and returns whether there is something new to draw. */
  #take(event) {
    const field = name => event.split("\n").find(line => line.startsWith(`${name}: `))?.slice(name.length + 2);
    const name = field("event");
    if (name === "patch") applyPatch(this.#latest, parseJSON(field("data")));
    else if (name === "screen") this.#latest = parseJSON(field("data"));
    else if (name === "view") this.#takeTicket(parseJSON(field("data")));
    if (name !== "patch" && name !== "screen") return false;
    // A view that has resumed keeps its old rows on screen, and its actions waiting, until it has loaded as far again.
    const { state, rows, statuses } = this.#latest;
    const isFilling = state === "loading" || (statuses.append.loading && rows.length < this.screen?.rows.length);
    if (!this.isOnline && this.screen && isFilling) return false;
    this.screen = this.#latest;
    if (!this.isOnline) this.#say();
    this.isOnline = true;
    this.#online.resolve();
    return true;
  }

  #takeTicket(ticket) {
    this.#ticket = ticket;
    if (this.#options.parameters !== undefined) return;
    const others = [...new URLSearchParams(location.search)].filter(([name]) => !ownParameter.test(name));
    const url = new URL(location);
    url.search = [new URLSearchParams(others), ticket.parameters].map(String).filter(Boolean).join("&");
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  }

  #draw() {
    // A mistake in the page's drawing is no reason to drop the stream.
    try {
      this.#options.draw(this.screen, this);
    } catch (error) {
      reportError(error);
    }
  }
}

const isSignIn = reply => reply?.type === "opaqueredirect" || (reply?.ok && /html/.test(reply.headers.get("Content-Type")));

/** Whether the route itself has said yes. Once a sign-in has expired, a redirect or a page answers in its place. */
const isOurs = reply => reply?.ok && !isSignIn(reply);

async function refusal(reply) {
  if (isSignIn(reply)) return { message: "The server wants you to sign in again. Reload the page." };
  const body = await reply?.json().catch(() => {});
  const message = reply ? `The server answered ${reply.status}.` : "The server could not be reached.";
  return body?.error ?? { message };
}
