extension HTMLTable {
    /// Styles for the table and its forms, which include `HTMLRenderer.stylesheet`. On a narrow screen the filters fold
    /// away, and on a phone each row is a card.
    public static let stylesheet: String = [
        HTMLRenderer.stylesheet, documentStyles, controlStyles, filterStyles, barStyles, gridStyles, sheetStyles,
        cardStyles,
    ].joined(separator: "\n")

    private static let documentStyles: String = """
        body:has(> main > .lk-admin) { margin: 0; }
        main:has(> .lk-admin) { max-width: 110rem; margin-block: 1rem; padding: 0 clamp(.5rem, 2vw, 1rem); }
        main:has(> .lk-sheet) { max-width: 64rem; }
        main:has(> .lk-admin) > h1 { margin: 0 0 .75rem; }
        .lk-top {
          display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: .25rem 1rem;
          padding: .375rem clamp(.5rem, 2vw, 1rem); background: #1c2128; color: #e4e8ed; font-size: .875rem;
        }
        .lk-top nav { display: flex; flex-wrap: wrap; gap: .125rem; }
        .lk-top a { padding: .4rem .625rem; border-radius: .375rem; color: inherit; text-decoration: none; }
        .lk-top a:is(:hover, [aria-current]) { background: #ffffff24; }
        #lk-status {
          position: fixed; z-index: 4; inset: auto 1rem 1rem; width: fit-content; margin: auto; padding: .5rem .875rem;
          border-radius: .375rem; background: #ffe88f; color: #1c2128; font-size: .875rem;
        }
        #lk-status:empty { padding: 0; }
        """

    private static let controlStyles: String = """
        .listkit a { color: var(--lk-accent); }
        .listkit.lk-admin { display: flex; flex-direction: column; padding: 0; font-size: .875rem; overflow-wrap: break-word; }
        .lk-admin a { text-decoration: none; }
        .lk-admin a:hover { text-decoration: underline; }
        .lk-admin :is(button, select, textarea, input:not([type=checkbox])):not(.lk-aside) {
          box-sizing: border-box; min-width: 0; max-width: 100%; min-height: 2rem; padding: .25rem .5rem; font: inherit;
          border: 1px solid var(--lk-line); border-radius: .375rem; background: var(--lk-back); color: inherit;
        }
        .listkit.lk-admin button:not(.lk-aside) { padding-inline: .75rem; background: var(--lk-hover); cursor: pointer; white-space: nowrap; }
        .listkit.lk-admin button:hover { border-color: var(--lk-faint); }
        .listkit.lk-admin button.lk-main { border-color: var(--lk-accent); background: var(--lk-accent); color: var(--lk-back); font-weight: 600; }
        .listkit.lk-admin [aria-invalid]:not(.lk-aside) { border-color: var(--lk-error); outline-color: var(--lk-error); }
        .lk-admin [type=checkbox] { flex: none; width: 1rem; height: 1rem; margin: 0; accent-color: var(--lk-accent); }
        .lk-admin .lk-search { display: flex; gap: .375rem; }
        .lk-admin .lk-search input { flex: 1; text-overflow: ellipsis; }
        .lk-admin .lk-search button { flex: none; }
        .lk-admin :is(.lk-hint, .lk-none) { color: var(--lk-faint); }
        .lk-admin .lk-hint { font-size: .8125rem; }
        """

    private static let filterStyles: String = """
        .lk-admin .lk-filters { padding: .75rem; border-bottom: 1px solid var(--lk-line); }
        .lk-admin .lk-filters summary { padding: .375rem 0; font-weight: 600; }
        .lk-admin .lk-filters summary::marker { color: var(--lk-faint); font-size: .75em; }
        .lk-admin .lk-search + .lk-fold { margin-top: .375rem; }
        .lk-admin fieldset { display: grid; grid-template-columns: 100%; gap: .375rem; min-width: 0; margin: 0 0 .5rem; padding: 0; border: 0; }
        .lk-admin .lk-bound { display: flex; align-items: center; gap: .375rem; }
        .lk-admin .lk-bound span { flex: none; min-width: 2rem; color: var(--lk-faint); }
        .lk-admin .lk-bound input { flex: 1; width: 0; }
        .lk-admin .lk-boxes { max-height: 14rem; overflow-y: auto; }
        .lk-admin :is(.lk-boxes, .lk-menu) label { display: flex; align-items: center; gap: .5rem; padding: .2rem 0; }
        .lk-admin .lk-boxes bdi { min-width: 0; }
        .lk-admin button.lk-apply { width: 100%; margin-top: .5rem; }
        @media (min-width: 60rem) {
          .listkit.lk-admin:not(.lk-sheet) { flex-direction: row; align-items: start; }
          .lk-admin .lk-filters { position: sticky; top: 0; flex: none; width: 13rem; border-bottom: 0; }
          .lk-admin .lk-filters + .lk-results { align-self: stretch; border-inline-start: 1px solid var(--lk-line); }
          .lk-admin .lk-fields { max-height: max(100vh - 14.5rem, 10rem); margin-inline-end: -.5rem; padding-inline-end: .5rem; overflow-y: auto; scrollbar-width: thin; }
          .lk-admin .lk-boxes { scrollbar-width: thin; }
          @supports selector(::details-content) {
            .lk-admin .lk-fold > summary { display: none; }
            .lk-admin .lk-fold::details-content { content-visibility: visible; }
          }
        }
        """

    private static let barStyles: String = """
        .lk-admin .lk-results { flex: 1; min-width: 0; }
        .lk-admin :is(.lk-chips, .lk-bar, .lk-actions, .lk-tools, .lk-grouping, .lk-pages, .lk-pages nav) {
          display: flex; flex-wrap: wrap; align-items: center; gap: .5rem;
        }
        .lk-admin :is(.lk-bar, .lk-pages) { justify-content: space-between; padding: .75rem; }
        .lk-admin :is(.lk-chips, .lk-trail) { padding: .75rem .75rem 0; }
        .lk-admin .lk-tools { position: relative; margin-inline-start: auto; }
        .lk-admin .lk-views { display: flex; flex-wrap: wrap; gap: 0 1.25rem; padding: 0 .75rem; border-bottom: 1px solid var(--lk-line); }
        .lk-admin .lk-views a { padding: .625rem 0; color: var(--lk-faint); }
        .lk-admin .lk-views [aria-current] { box-shadow: 0 2px 0 -.5px var(--lk-accent); color: inherit; font-weight: 600; }
        .lk-admin .lk-chip { padding: .2rem .625rem; border-radius: 1rem; background: var(--lk-chosen); color: inherit; overflow-wrap: anywhere; }
        .lk-admin .lk-chip::after { content: " ×" / ""; color: var(--lk-faint); }
        .lk-admin .lk-menu > summary { padding: .3rem .25rem; color: var(--lk-accent); }
        .lk-admin .lk-menu > summary::marker { font-size: .75em; }
        .lk-admin .lk-menu > :not(summary) {
          position: absolute; z-index: 2; top: 100%; inset-inline-end: 0; display: grid; gap: .25rem; width: max-content;
          min-width: 9rem; max-width: 16rem; max-height: 70vh; padding: .75rem; overflow-y: auto;
        }
        .lk-admin .lk-menu > :not(summary), .listkit.lk-popup {
          border: 1px solid var(--lk-line); border-radius: .5rem; background: var(--lk-back); box-shadow: 0 .5rem 1.5rem #0003;
        }
        .lk-admin .lk-menu a { padding: .15rem 0; }
        .lk-admin p.lk-done { margin: .75rem .75rem 0; padding: .5rem .75rem; border-radius: .375rem; background: var(--lk-chosen); }
        .lk-admin .lk-export + .lk-export { margin-inline-start: 1rem; }
        .lk-admin .lk-pages { font-variant-numeric: tabular-nums; }
        .lk-admin .lk-pages p { color: var(--lk-faint); }
        .lk-admin .lk-pages nav { gap: .125rem; }
        .lk-admin .lk-pages nav > * { padding: .3rem .5rem; border-radius: .375rem; }
        .lk-admin [aria-current=page] { background: var(--lk-chosen); font-weight: 600; }
        """

    private static let gridStyles: String = """
        .lk-admin .lk-scroll { position: relative; overflow-x: auto; }
        .lk-admin table { width: 100%; border-collapse: collapse; }
        .lk-admin :is(th, td) { padding: .4rem .625rem; border-bottom: 1px solid var(--lk-line); text-align: start; }
        .lk-admin td bdi { display: block; max-width: 26rem; }
        .lk-admin tr { background: var(--lk-back); }
        .lk-admin :is(thead, tfoot) tr, .lk-admin tbody tr:hover { background: var(--lk-hover); }
        .lk-admin th a { color: inherit; }
        .lk-admin [aria-sort] a { color: var(--lk-accent); }
        .lk-admin [aria-sort=ascending] a::after { content: "\\a0↑" / ""; }
        .lk-admin [aria-sort=descending] a::after { content: "\\a0↓" / ""; }
        .lk-admin tbody tr:has(:checked), .lk-admin .lk-results:has([name=scope] :not([value=ticked]):checked) tbody tr {
          background: var(--lk-chosen);
        }
        .lk-admin :is(.lk-number, .lk-whole) { font-variant-numeric: tabular-nums; }
        .lk-admin :is(.lk-number, .lk-whole) bdi { white-space: nowrap; }
        .lk-admin :is(.lk-number, .lk-buttons) { text-align: end; }
        .lk-admin .lk-number bdi { max-width: none; }
        .lk-admin .lk-tick { width: 1rem; padding-inline: .75rem 0; line-height: 0; }
        :root:not(.lk-scripted) .lk-all { visibility: hidden; }
        .lk-admin .lk-buttons { position: sticky; inset-inline-end: 0; padding-block: .2rem; background: inherit; white-space: nowrap; }
        .lk-admin .lk-buttons > * + * { margin-inline-start: .5rem; }
        .listkit.lk-admin .lk-buttons button:not(.lk-aside) { min-height: 1.625rem; padding: 0 .5rem; }
        .lk-admin .lk-lead {
          position: relative; display: flex; align-items: baseline; gap: .5rem;
          margin-inline-start: calc(var(--lk-depth, 0) * 1.25rem); padding-inline-start: 1.25rem;
        }
        .lk-admin .lk-lead .lk-count { margin: 0; font-weight: 400; }
        .lk-admin .lk-lead .lk-arrow { position: absolute; inset-block-start: -.125rem; inset-inline-start: -.375rem; margin: 0; }
        .lk-admin :is(.lk-group, tfoot) :is(th, td) { font-weight: 600; }
        .lk-scripted .lk-admin [data-edit]:hover { box-shadow: inset 0 0 0 1px var(--lk-accent); cursor: text; }
        """

    private static let sheetStyles: String = """
        .lk-admin .lk-heading { display: flex; flex-wrap: wrap; align-items: baseline; gap: .5rem 1rem; padding: .75rem 1rem; }
        .lk-admin .lk-heading :is(h2, h3) { min-width: 0; margin: 0; font-size: 1.125rem; }
        .lk-admin .lk-heading h3 { font-size: 1rem; }
        .lk-admin .lk-heading form { display: flex; flex-wrap: wrap; gap: .5rem; }
        .lk-admin .lk-heading > a { margin-inline-start: auto; }
        .lk-admin .lk-form { display: grid; grid-template-columns: 100%; gap: .5rem; padding: 1rem; border-top: 1px solid var(--lk-line); }
        .lk-admin section { padding-bottom: .75rem; border-top: 1px solid var(--lk-line); }
        .lk-admin section .lk-state { min-height: 6rem; }
        .lk-admin .lk-line { display: grid; grid-template-columns: 11rem minmax(0, 30rem); align-items: baseline; gap: .125rem 1rem; }
        .lk-admin .lk-line > :first-child { color: var(--lk-faint); }
        .lk-admin .lk-line > div { display: grid; grid-template-columns: 100%; gap: .25rem; }
        .lk-admin .lk-finish { display: flex; align-items: baseline; gap: 1rem; margin-top: .5rem; }
        .lk-admin .lk-question { font-weight: 600; }
        .lk-admin .lk-titles { columns: 2 14rem; max-width: 42rem; margin-bottom: .5rem; }
        .lk-admin p.lk-alert { padding: .5rem .75rem; border: 1px solid; border-radius: .375rem; }
        .listkit.lk-admin.lk-popup { position: absolute; z-index: 3; box-sizing: border-box; width: min(22rem, 100vw - 1rem); }
        .lk-admin.lk-popup .lk-form { flex: 1; min-width: 0; padding: .75rem; border: 0; }
        .lk-admin.lk-popup .lk-line { grid-template-columns: 100%; }
        """

    private static let cardStyles: String = """
        @media (max-width: 44rem) {
          .lk-admin .lk-line { grid-template-columns: 100%; }
          .lk-admin :is(table, thead, tbody, tfoot) { display: block; }
          .lk-admin tr { display: flex; flex-wrap: wrap; gap: .125rem 1rem; padding: .5rem .75rem; border-bottom: 1px solid var(--lk-line); }
          .listkit.lk-admin tr > :is(th, td) { padding: 0; border: 0; text-align: start; }
          .lk-admin td:empty, .lk-admin thead th:not(:has(a, input)) { display: none; }
          .lk-admin thead tr:not(:has(a, input)), :root:not(.lk-scripted) .lk-admin thead .lk-tick { display: none; }
          .lk-admin td[data-label] { display: grid; grid-template-columns: 38% minmax(0, 1fr); gap: .5rem; width: 100%; }
          .lk-admin td[data-label]::before { content: attr(data-label); color: var(--lk-faint); font-weight: 400; }
          .lk-admin tr > .lk-tick { align-self: center; }
          .lk-admin tbody .lk-tick, .lk-admin tbody .lk-buttons { order: 1; margin-top: .25rem; }
          .lk-admin tbody .lk-buttons { position: static; margin-inline-start: auto; white-space: normal; }
        }
        """
}
