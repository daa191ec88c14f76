// What a script adds to ListKit's table: it keeps itself up to date, and its cells can be edited in place.
// The server draws everything. This only fetches that markup and puts it into the page.

const status = document.getElementById("lk-status");
const root = () => document.querySelector("main > .lk-admin");
const parse = html => new DOMParser().parseFromString(html, "text/html");

// A redirect is to a sign-in page, as the server answers this header with none of its own.
const request = (url, options) =>
  fetch(url, { headers: { "ListKit-Client": "table" }, redirect: "manual", signal: AbortSignal.timeout(60000), ...options });

/** Sends a form in the background, with one more pair if there is one. */
function submit(form, ...extra) {
  const url = new URL(form.getAttribute("action") ?? "", location);
  const body = new URLSearchParams([...new FormData(form), ...extra]);
  if (form.getAttribute("method") === "post") return request(url, { method: "POST", body });
  url.search = body;
  return request(url);
}

// MARK: Changing the page

const identity = node => `${node.nodeName} ${node.dataset?.key ?? node.getAttribute?.("id") ?? ""}`;

/** Makes `node` like `wanted`. What stays keeps its focus, its ticks, its typed text and whether it is open. */
function morph(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return;
  }
  if (node.hasAttribute("data-kept") || node.isEqualNode(wanted)) return;
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  const old = Map.groupBy(node.childNodes, identity);
  const pairs = [...wanted.childNodes].map(child => [old.get(identity(child))?.shift(), child]);
  for (const unwanted of [...old.values()].flat()) unwanted.remove();
  let next = node.firstChild;
  for (const [known, child] of pairs) {
    if (known) morph(known, child);
    if (known && known === next) next = next.nextSibling;
    else node.insertBefore(known ?? child, next);
  }
}

let waiting;

/** A row must not slide away from under the pointer on its button, so the news waits until that has left. */
function show(page = waiting) {
  waiting = matchMedia("(hover)").matches && root().querySelector("td.lk-buttons button:hover") ? page : undefined;
  const wanted = page?.querySelector(".lk-admin");
  if (waiting || !wanted) return;
  const focused = document.activeElement;
  morph(root(), wanted);
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  placeEditor();
}

document.addEventListener("pointerover", () => show());

// MARK: Staying up to date

const liveURL = root().dataset.live;
let stream, timer, failures = 0;

function disconnect() {
  stream?.close();
  clearTimeout(timer);
}

function connect() {
  disconnect();
  // A browser has few connections to a site, so a page that no one sees holds none.
  if (!liveURL || document.hidden) return;
  const expectBeat = () => {
    clearTimeout(timer);
    timer = setTimeout(reconnect, 35000);
  };
  stream = new EventSource(liveURL);
  stream.onerror = reconnect;
  stream.addEventListener("beat", expectBeat);
  stream.addEventListener("page", event => {
    expectBeat();
    failures = 0;
    status.textContent = "";
    show(parse(JSON.parse(event.data)));
  });
  expectBeat();
}

/** The server ends each stream after a while, so the first try passes in silence. */
function reconnect() {
  disconnect();
  if (failures > 0) status.textContent = status.dataset.offline;
  timer = setTimeout(connect, Math.min(250 * 2 ** failures++, 15000) * (1 - Math.random() / 2));
}

document.addEventListener("visibilitychange", connect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", event => event.persisted && connect());
connect();

// MARK: Editing in place

/** The open editor, which lies over its cell and outside the table, so that news leaves it alone. */
let editor;

function closeEditor() {
  editor?.popup.remove();
  editor?.link.focus({ preventScroll: true });
  editor = undefined;
}

/** It follows its cell as rows move, and stays where it is if the row has left. */
function placeEditor() {
  if (!editor?.cell.isConnected) return;
  const box = editor.cell.getBoundingClientRect();
  const room = document.documentElement.clientWidth - editor.popup.offsetWidth - 8;
  editor.popup.style.top = `${box.top + scrollY}px`;
  editor.popup.style.left = `${Math.max(Math.min(box.left, room), 8) + scrollX}px`;
}

/** Shows the part of a row's own form that is for the editor's field. It returns whether the page had that form. */
function fillEditor(page) {
  const form = page.querySelector("form.lk-form");
  if (!form) return false;
  // An error about another field has no box here to stand beside.
  for (const line of form.querySelectorAll(".lk-line")) {
    if (line.dataset.field !== editor.field) line.replaceWith(...line.querySelectorAll(".lk-error"));
  }
  form.setAttribute("action", new URL(form.getAttribute("action"), editor.url));
  form.querySelector("label")?.prepend(page.querySelector("h2").textContent, ": ");
  editor.popup.replaceChildren(form);
  const control = form.querySelector("[name^='set[']");
  control?.focus();
  control?.select?.();
  editor.popup.scrollIntoView({ block: "nearest" });
  return true;
}

function complain(message) {
  const note = Object.assign(document.createElement("p"), { className: "lk-error lk-alert", role: "alert" });
  note.textContent = message;
  editor.popup.querySelector(".lk-alert")?.remove();
  editor.popup.querySelector("form").prepend(note);
}

async function openEditor(cell) {
  closeEditor();
  const link = cell.parentElement.querySelector(".lk-row-link");
  const popup = Object.assign(document.createElement("div"), { className: "listkit lk-admin lk-popup", role: "dialog" });
  const opened = (editor = { popup, cell, link, url: link.href, field: cell.dataset.edit });
  const html = await request(opened.url).then(reply => reply.text(), () => "");
  if (editor !== opened) return;
  popup.ariaLabel = link.ariaLabel;
  document.body.append(popup);
  placeEditor();
  // The row's own page says what is wrong.
  if (!fillEditor(parse(html))) location.assign(opened.url);
}

async function save(form) {
  const saving = editor;
  if (saving.isSaving) return;
  saving.isSaving = true;
  const reply = await submit(form).catch(() => {});
  const page = parse((await reply?.text().catch(() => {})) ?? "");
  saving.isSaving = false;
  if (reply?.status === 204) {
    closeEditor();
    if (!liveURL) show(parse(await request(location.href).then(again => again.text(), () => "")));
  } else if (!fillEditor(page)) {
    const isUnanswered = !reply || reply.status >= 500;
    const reason = page.querySelector(".lk-admin [role=alert]")?.textContent;
    complain(reason ?? (isUnanswered ? status.dataset.unanswered : status.dataset.signedOut));
  }
}

// MARK: Finding a related row

let lastSearch;

/** Fills in the choices that a box's text finds, from what the server answers to its form. */
async function find(box) {
  const search = (lastSearch = {});
  await new Promise(resolve => setTimeout(resolve, 200));
  if (search !== lastSearch) return;
  const extra = box.form.getAttribute("method") === "post" ? [["find", "1"]] : [];
  const html = await submit(box.form, ...extra).then(reply => reply.text(), () => "");
  const found = parse(html).getElementById(box.dataset.finds);
  if (search !== lastSearch || !found) return;
  // A select shows its choices at once as a list.
  if (found.options) found.size = Math.min(Math.max(found.options.length, 2), 8);
  found.toggleAttribute("data-kept", true);
  box.form.querySelector(`#${box.dataset.finds}`).replaceWith(found);
  found.closest(".lk-popup")?.scrollIntoView({ block: "nearest" });
}

// MARK: Events

/** The editor or the page whose form has text that is not saved. */
let typedIn = null;

addEventListener("beforeunload", event => {
  if (typedIn?.isConnected) event.preventDefault();
});

document.addEventListener("click", event => {
  const { target } = event;
  for (const menu of document.querySelectorAll(".lk-menu[open]")) menu.open = menu.contains(target);
  if (target.closest("main .lk-cancel")) typedIn = null;
  if (editor?.popup.contains(target)) {
    if (!target.closest(".lk-cancel") || editor.isSaving) return;
    event.preventDefault();
    return closeEditor();
  }
  // What was typed is not thrown away by a stray click.
  if (editor?.popup.contains(typedIn) || editor?.isSaving) return;
  const cell = target.closest("[data-edit]");
  if (cell && !target.closest("a, button, input, select, textarea") && getSelection().isCollapsed) openEditor(cell);
  else closeEditor();
});

document.addEventListener("keydown", event => {
  if (event.key === "Escape" && !editor?.isSaving) closeEditor();
  if (event.key === "Enter" && event.target.matches(".lk-form [data-finds]")) event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (target.closest(".lk-form")) typedIn = target.closest(".lk-popup, main");
  if (target.matches("[data-finds]")) find(target);
  if (!target.matches(".lk-all")) return;
  for (const box of target.closest("table").querySelectorAll("[name=key]")) box.checked = target.checked;
});

document.addEventListener("submit", event => {
  const { target: form, submitter } = event;
  const isFinding = submitter?.name === "find";
  if (!isFinding && form.matches("main .lk-form")) typedIn = null;
  if (isFinding) find(submitter.previousElementSibling);
  else if (editor?.popup.contains(form)) save(form);
  else return;
  event.preventDefault();
});

// Empty boxes mean nothing, and would make the address long.
document.addEventListener("formdata", ({ target: form, formData }) => {
  if (!form.matches(".lk-filters")) return;
  for (const [name, value] of [...formData]) if (!value && /^(q$|filter\[|lk-find-)/.test(name)) formData.delete(name);
}, true);

document.documentElement.classList.add("lk-scripted");
