extension HTMLTable {
    /// Styles for the table, which include `HTMLRenderer.stylesheet`. On a narrow screen the filters fold away.
    public static let stylesheet: String =
        HTMLRenderer.stylesheet + """

            main:has(> .lk-admin) { max-width: 84rem; }
            .listkit a { color: var(--lk-accent); }
            .listkit.lk-admin { display: flex; flex-direction: column; padding: 0; font-size: .875rem; }
            .lk-admin a { text-decoration: none; }
            .lk-admin a:hover { text-decoration: underline; }
            .lk-admin :is(button, select, input:not([type=checkbox])) {
              box-sizing: border-box; min-width: 0; min-height: 2rem; padding: .25rem .5rem; font: inherit;
              border: 1px solid var(--lk-line); border-radius: .375rem; background: var(--lk-back); color: inherit;
            }
            .lk-admin button { padding-inline: .75rem; background: var(--lk-hover); cursor: pointer; white-space: nowrap; }
            .lk-admin button:hover { border-color: var(--lk-faint); }
            .lk-admin [type=checkbox] { flex: none; width: 1rem; height: 1rem; margin: 0; accent-color: var(--lk-accent); }
            .lk-admin .lk-filters { padding: .75rem; border-bottom: 1px solid var(--lk-line); }
            .lk-admin .lk-search { display: flex; gap: .375rem; }
            .lk-admin .lk-search input { flex: 1; }
            .lk-admin summary { padding-top: .625rem; font-weight: 600; }
            .lk-admin fieldset { min-width: 0; margin: .875rem 0 0; padding: 0; border: 0; }
            .lk-admin legend { padding: 0 0 .25rem; font-weight: 600; }
            .lk-admin .lk-controls { display: flex; flex-wrap: wrap; gap: .375rem; }
            .lk-admin .lk-controls > * { flex: 1 1 100%; }
            .lk-admin .lk-controls > [type=number] { flex-basis: 40%; width: 0; }
            .lk-admin .lk-bound { display: flex; align-items: center; gap: .375rem; min-width: 0; }
            .lk-admin .lk-bound span { flex: 0 0 2.25rem; color: var(--lk-faint); }
            .lk-admin .lk-bound input { flex: 1; padding-inline: .25rem; font-size: .8125rem; }
            .lk-admin .lk-boxes { max-height: 14rem; overflow-y: auto; }
            .lk-admin .lk-boxes label { display: flex; align-items: center; gap: .5rem; padding: .2rem 0; }
            .lk-admin button.lk-apply {
              position: sticky; bottom: .5rem; width: 100%; margin-top: 1rem;
              border-color: var(--lk-accent); background: var(--lk-accent); color: var(--lk-back); font-weight: 600;
            }
            .lk-admin .lk-results { flex: 1; min-width: 0; }
            .lk-admin :is(.lk-chips, .lk-actions, .lk-pages, .lk-pages nav) {
              display: flex; flex-wrap: wrap; align-items: center; gap: .5rem;
            }
            .lk-admin :is(.lk-actions, .lk-pages) { padding: .75rem; }
            .lk-admin .lk-chips { padding: .75rem .75rem 0; }
            .lk-admin .lk-chips:has(+ .lk-scroll) { padding-bottom: .75rem; }
            .lk-admin .lk-chip { padding: .2rem .625rem; border-radius: 1rem; background: var(--lk-chosen); color: inherit; }
            .lk-admin .lk-chip::after { content: " ×" / ""; color: var(--lk-faint); }
            .lk-admin :is(.lk-grouping, .lk-trail) { padding: .75rem .75rem 0; }
            .lk-admin :is(.lk-grouping, .lk-trail):has(+ .lk-scroll) { padding-bottom: .75rem; }
            .lk-admin .lk-grouping, .lk-admin .lk-grouping div { display: flex; flex-wrap: wrap; align-items: baseline; gap: .25rem .75rem; }
            .lk-admin .lk-grouping summary { display: list-item; padding: .2rem 0; color: var(--lk-accent); font-weight: 400; }
            .lk-admin .lk-lead {
              position: relative; display: flex; align-items: baseline; gap: .5rem;
              margin-inline-start: calc(var(--lk-depth) * 1.25rem); padding-inline-start: 1.25rem;
            }
            .lk-admin .lk-lead > a > bdi { display: inline; }
            .lk-admin .lk-export + .lk-export { margin-inline-start: 1rem; }
            .lk-admin .lk-lead .lk-count { margin: 0; font-weight: 400; }
            .lk-admin .lk-lead .lk-arrow { position: absolute; inset-block-start: -.125rem; inset-inline-start: -.375rem; margin: 0; }
            .lk-admin :is(.lk-group, tfoot) :is(th, td) { font-weight: 600; }
            .lk-admin tfoot { background: var(--lk-hover); }
            .lk-admin p.lk-done { margin: .75rem .75rem 0; padding: .5rem .75rem; border-radius: .375rem; background: var(--lk-chosen); }
            .lk-admin .lk-scroll { position: relative; overflow-x: auto; }
            .lk-admin table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
            .lk-admin :is(th, td) { padding: .4rem .75rem; border-bottom: 1px solid var(--lk-line); text-align: start; }
            .lk-admin td bdi { display: block; width: max-content; max-width: 24rem; overflow-wrap: anywhere; }
            .lk-admin thead th { background: var(--lk-hover); white-space: nowrap; }
            .lk-admin th a { color: inherit; }
            .lk-admin [aria-sort] a { color: var(--lk-accent); }
            .lk-admin [aria-sort=ascending] a::after { content: " ↑" / ""; }
            .lk-admin [aria-sort=descending] a::after { content: " ↓" / ""; }
            .lk-admin tbody tr:hover { background: var(--lk-hover); }
            .lk-admin tbody tr:has(:checked), .lk-admin form:has([name=scope] :not([value=ticked]):checked) tbody tr {
              background: var(--lk-chosen);
            }
            .lk-admin :is(.lk-number, .lk-whole) { font-variant-numeric: tabular-nums; white-space: nowrap; }
            .lk-admin :is(.lk-number, .lk-buttons) { text-align: end; }
            .lk-admin .lk-number bdi { margin-inline-start: auto; }
            .lk-admin .lk-tick { width: 1rem; padding-inline-end: 0; line-height: 0; }
            .lk-admin .lk-buttons { padding-block: .2rem; white-space: nowrap; }
            .lk-admin .lk-buttons button { min-height: 1.625rem; margin-inline-start: .25rem; padding-block: 0; }
            .lk-admin .lk-none, .lk-admin .lk-pages p { color: var(--lk-faint); }
            .lk-admin .lk-pages { justify-content: space-between; font-variant-numeric: tabular-nums; }
            .lk-admin .lk-pages nav { gap: .125rem; }
            .lk-admin .lk-pages nav > * { padding: .3rem .5rem; border-radius: .375rem; }
            .lk-admin [aria-current=page] { background: var(--lk-chosen); font-weight: 600; }
            @media (min-width: 60rem) {
              .listkit.lk-admin { flex-direction: row; }
              .lk-admin .lk-filters { flex: none; width: 15rem; border-bottom: 0; border-inline-end: 1px solid var(--lk-line); }
              @supports selector(::details-content) {
                .lk-admin .lk-filters summary { display: none; }
                .lk-admin .lk-filters details::details-content { content-visibility: visible; }
              }
            }
            """
}
