import ListKitWeb

/// The client. It draws screens with the markup of `HTMLRenderer`, so that the same stylesheet fits.
let clientPage: HTMLFragment = HTMLRenderer.page(
    title: "ListKit example backend",
    body: #"""
        <style>
        h2 { margin: 1.75rem 0 .25rem; font-size: 1rem; }
        .about { margin: 0; font-size: .875rem; opacity: .75; }
        .about a { color: inherit; }
        .bar { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem; margin: .75rem 0; font-size: .875rem; }
        input, select, button {
          padding: .4rem .75rem; border: 1px solid #8886; border-radius: .375rem;
          background: light-dark(#fff, #171b21); font: inherit;
        }
        input { flex: 1; min-width: 8rem; }
        button:enabled { cursor: pointer; }
        .lk-note button { padding: .15rem .6rem; }
        [role=tree]:focus-visible { outline: none; }
        [role=tree]:focus-visible .focused { outline: 2px solid var(--lk-accent); outline-offset: -2px; }
        </style>
        <p class="about">An example, not a server to deploy. There is also a <a href="/static">page with no script</a>.</p>

        <h2>Live</h2>
        <p class="about">Actions go up; a screen and then patches come down an event stream.</p>
        <div class="bar">
          <input id="search" type="search" placeholder="Search" aria-label="Search">
          <button id="refresh">Refresh</button>
          <label for="upstream">Upstream</label>
          <select id="upstream"><option>working</option><option>stalled</option><option>failing</option></select>
        </div>
        <div id="live" class="listkit"></div>

        <h2>Paged</h2>
        <p class="about">Each page is one request. The server keeps no state.</p>
        <div class="bar"><button id="previous">Previous</button><button id="next">Next</button></div>
        <div id="paged" class="listkit"></div>

        <script type="module">
        const $ = id => document.getElementById(id);

        // Text goes in through append(), never innerHTML, so a title cannot become markup.
        function element(tag, attributes, ...children) {
          const made = document.createElement(tag);
          for (const [name, value] of Object.entries(attributes)) {
            if (name === "onclick") made.onclick = value;
            else if (value !== undefined) made.setAttribute(name, value);
          }
          made.append(...children.filter(Boolean));
          return made;
        }

        // The four operations that ListKit sends. Any JSON Patch library would do as well.
        function applyPatch(root, patch) {
          const locate = pointer => {
            const names = pointer.split("/").slice(1).map(name => name.replaceAll("~1", "/").replaceAll("~0", "~"));
            const last = names.pop();
            return [names.reduce((value, name) => value[name], root), last];
          };
          for (let { op, path, from, value } of patch) {
            if (op === "remove" || op === "move") {
              const [parent, name] = locate(from ?? path);
              value = parent[name];
              Array.isArray(parent) ? parent.splice(name, 1) : delete parent[name];
            }
            if (op !== "remove") {
              const [parent, name] = locate(path);
              Array.isArray(parent) && op !== "replace" ? parent.splice(name, 0, value) : parent[name] = value;
            }
          }
        }

        const button = (label, onclick) => element("button", { onclick }, label);
        const message = (kind, role, text, extra) =>
          element("div", { class: `lk-state lk-${kind}`, role }, element("p", {}, text), extra);

        function draw(target, screen, retry, drawRows) {
          const { state, error, emptyReason } = screen;
          target.dataset.state = state;
          target.replaceChildren(...{
            loading: () => [message(state, "status", "Loading…")],
            empty: () => [message(state, "status", emptyReason === "noData" ? "No items" : "No matches")],
            error: () => [message(state, "alert", error.message, error.retryable && button("Retry", retry))],
            items: drawRows,
          }[state]());
        }

        // The live tree.
        const view = `/views/${crypto.randomUUID()}`;
        let screen, lastPost = Promise.resolve();

        // One request at a time, so that they arrive in the order in which they were made.
        const post = (url, body) => lastPost = lastPost.catch(() => {}).then(() => fetch(url, { method: "POST", body }));
        const send = (kind, more) => post(`${view}/actions`, JSON.stringify({ version: 1, kind, ...more }));

        function note(status, key, depth = 0) {
          const line = (role, kind, ...parts) =>
            element("div", { class: `lk-note ${kind}`, role, style: `--lk-depth:${depth}` }, ...parts);
          if (status?.loading) return line("status", "", "Loading…");
          if (status?.error) return line("alert", "lk-error", status.error.message, button("Retry", () => send("retry", { key })));
          if (status?.hasMore) return line("none", "", button("Load more", () => send("loadMore", { key })));
        }

        function treeItem(row, index) {
          const { key, depth, expanded } = row;
          return element("div", {
            id: `row-${index}`, role: "treeitem", style: `--lk-depth:${depth}`,
            class: `lk-row ${row.selected ? "lk-selected" : ""} ${row.focused ? "focused" : ""}`,
            "aria-level": depth + 1, "aria-expanded": expanded, "aria-selected": !!row.selected,
            onclick: () => { send("focus", { key }); choose(row); },
          }, element("bdi", {}, row.title), row.fields && element("span", { class: "lk-count" }, row.fields.price));
        }

        // The rows, with each open parent's status line after its last child.
        function treeItems(rows) {
          const items = [], open = [];
          for (const [index, row] of [...rows, { depth: 0 }].entries()) {
            while (open.length > row.depth) {
              const { children, key, depth } = open.pop();
              const line = note(children, key, depth + 1);
              if (line) items.push(element("div", { role: "treeitem", "aria-level": depth + 2 }, line));
            }
            if (row.key) items.push(treeItem(row, index));
            if (row.expanded) open.push(row);
          }
          return items;
        }

        const choose = row => send(row.expanded === undefined ? "toggleSelection" : "toggle", { key: row.key });

        function drawLive() {
          const hadFocus = $("live").contains(document.activeElement);
          const focus = screen.rows.findIndex(row => row.focused);
          draw($("live"), screen, () => send("retry"), () => [
            note(screen.statuses.refresh),
            element("div", {
              class: "lk-tree", role: "tree", tabindex: 0, "aria-label": "Shop", "aria-multiselectable": true,
              "aria-activedescendant": focus < 0 ? undefined : `row-${focus}`,
            }, ...treeItems(screen.rows)),
            note(screen.statuses.append),
          ].filter(Boolean));
          if (hadFocus) $("live").querySelector("[role=tree]")?.focus({ preventScroll: true });
        }

        $("live").onkeydown = event => {
          const row = screen.rows.find(row => row.focused);
          const act = {
            ArrowDown: () => send("moveFocus", { count: 1 }),
            ArrowUp: () => send("moveFocus", { count: -1 }),
            ArrowRight: () => row && send("expand", { key: row.key }),
            ArrowLeft: () => row?.expanded ? send("collapse", { key: row.key }) : send("focusParent"),
            " ": () => row && choose(row),
          }[event.key];
          if (act && event.target.role === "tree") { event.preventDefault(); act(); }
        };
        $("search").oninput = () => send("search", { text: $("search").value });
        $("refresh").onclick = () => send("refresh");
        $("upstream").onchange = () => post(`/upstream/${$("upstream").value}`);
        await $("upstream").onchange();

        const events = new EventSource(`${view}/events?limit=200`);
        events.addEventListener("screen", event => { screen = JSON.parse(event.data); drawLive(); });
        events.addEventListener("patch", event => { applyPatch(screen, JSON.parse(event.data)); drawLive(); });

        // The paged list.
        async function showPage(link) {
          const unreachable = { state: "error", error: { message: "The server cannot be reached.", retryable: true } };
          const page = await fetch(`/products${link}`).then(reply => reply.json()).catch(() => unreachable);
          draw($("paged"), page, () => showPage(link), () => [
            element("ul", { role: "list" }, ...page.rows.map(row => element("li", { class: "lk-row" },
              element("bdi", {}, row.title), element("span", { class: "lk-count" }, row.fields.price)))),
          ]);
          for (const side of ["previous", "next"]) {
            $(side).disabled = !page.links?.[side];
            $(side).onclick = () => showPage(page.links[side]);
          }
        }
        showPage("");
        </script>
        """#)
