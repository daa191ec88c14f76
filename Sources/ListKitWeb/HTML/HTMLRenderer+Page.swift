import ListKit

extension HTMLRenderer {
    /// Styles for the default presenters, light and dark by the reader's setting.
    ///
    /// Its rules reach only into `.listkit`. To change the colours, set the `--lk-` properties there.
    public static let stylesheet: String = """
        .listkit {
          color-scheme: light dark;
          --lk-back: #fff; --lk-text: #1c2128; --lk-faint: #5f6975; --lk-line: #dde1e6; --lk-hover: #f3f5f7;
          --lk-accent: #0b62d6; --lk-chosen: #e2edfd; --lk-mark: #ffe88f; --lk-error: #bd2130;
          padding: .375rem; border: 1px solid var(--lk-line); border-radius: .625rem;
          background: var(--lk-back); color: var(--lk-text); font: .9375rem/1.4 system-ui, sans-serif;
          overflow-wrap: anywhere;
        }
        @media (prefers-color-scheme: dark) {
          .listkit {
            --lk-back: #171b21; --lk-text: #e4e8ed; --lk-faint: #98a2ae; --lk-line: #313842; --lk-hover: #20262e;
            --lk-accent: #6cabff; --lk-chosen: #1b3150; --lk-mark: #665214; --lk-error: #ff8d91;
          }
        }
        .listkit ul, .listkit p { margin: 0; padding: 0; list-style: none; }
        .listkit bdi { min-height: 1lh; white-space: pre-wrap; }
        .listkit mark { border-radius: .125rem; background: var(--lk-mark); color: inherit; }
        .listkit :focus-visible { outline: 2px solid var(--lk-accent); outline-offset: -2px; }
        .listkit .lk-row, .listkit .lk-note {
          display: flex; align-items: baseline; gap: .5rem; padding: .4rem .625rem; border-radius: .375rem;
          padding-inline-start: calc(.625rem + var(--lk-depth, 0) * 1.25rem);
        }
        .listkit .lk-aside { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
        .listkit .lk-row:hover { background: var(--lk-hover); }
        .listkit .lk-row.lk-selected { background: var(--lk-chosen); }
        .listkit .lk-tree .lk-row::before, .listkit .lk-tree .lk-note::before {
          content: ""; flex: none; box-sizing: border-box; width: .45rem; height: .45rem; margin-inline: .15rem;
          border: solid transparent; border-width: 0 2px 2px 0; translate: 0 -.1rem; rotate: -45deg;
        }
        .listkit summary, .listkit [aria-expanded] { cursor: pointer; }
        .listkit .lk-tree summary.lk-row::before, .listkit .lk-tree .lk-row[aria-expanded]::before {
          border-color: var(--lk-faint);
        }
        .listkit .lk-tree [open] > summary.lk-row::before, .listkit .lk-tree .lk-row[aria-expanded=true]::before {
          rotate: 45deg; translate: 0 -.2rem;
        }
        .listkit .lk-tree .lk-row:has(> .lk-arrow)::before { display: none; }
        .listkit .lk-arrow {
          display: grid; place-content: center; flex: none; align-self: center; width: 1.5rem; height: 1.5rem;
          margin: -.25rem -.375rem; scroll-margin-top: 40vh;
        }
        .listkit .lk-arrow::before {
          content: ""; box-sizing: border-box; width: .45rem; height: .45rem;
          border: solid var(--lk-faint); border-width: 0 2px 2px 0; rotate: -45deg;
        }
        .listkit .lk-arrow.lk-open::before { rotate: 45deg; }
        .listkit .lk-count, .listkit .lk-level, .listkit .lk-note { color: var(--lk-faint); font-size: .85em; }
        .listkit .lk-count, .listkit .lk-level { flex: none; font-variant-numeric: tabular-nums; }
        .listkit .lk-count { margin-inline-start: auto; }
        .listkit .lk-header { margin-bottom: .375rem; padding: .5rem .625rem; border-bottom: 1px solid var(--lk-line); }
        .listkit .lk-header > :not(:last-child) { color: var(--lk-faint); }
        .listkit .lk-header > :last-child { font-weight: 600; }
        .listkit .lk-state {
          display: grid; justify-items: center; align-content: center; gap: .75rem; min-height: 12rem; padding: 1rem;
          color: var(--lk-faint); text-align: center;
        }
        .listkit .lk-state::before {
          content: ""; box-sizing: border-box; width: 2rem; height: 2rem; border: 2px dashed; border-radius: 50%;
        }
        .listkit .lk-state.lk-empty::before { width: 2.75rem; border-radius: .375rem; }
        .listkit .lk-state.lk-loading::before {
          border: 3px solid var(--lk-line); border-top-color: var(--lk-accent); animation: lk-spin .9s linear infinite;
        }
        .listkit .lk-error { color: var(--lk-error); }
        .listkit p.lk-offline { padding: .5rem .75rem; border-radius: .375rem; background: var(--lk-mark); }
        .listkit p.lk-offline:empty { padding: 0; }
        .listkit .lk-state.lk-error::before { content: "!" / ""; border-style: solid; font: 700 1.1rem/1.75rem system-ui; }
        @keyframes lk-spin { to { rotate: 1turn; } }
        @media (prefers-reduced-motion: reduce) { .listkit .lk-state.lk-loading::before { animation: none; } }
        \(indents)
        """

    /// The styles of the document around a list.
    static let pageStyles: String = """
        :root { color-scheme: light dark; background: #f6f7f9; color: #1c2128; font-family: system-ui, sans-serif; }
        @media (prefers-color-scheme: dark) { :root { background: #0e1116; color: #e4e8ed; } }
        html { scrollbar-gutter: stable; }
        main { max-width: 46rem; margin: 2rem auto; padding: 0 .5rem; }
        h1 { font-size: 1.375rem; overflow-wrap: anywhere; }

        """

    private static var indents: String {
        (1...RowWriter.indentLimit).map { ".listkit [data-depth='\($0)'] { --lk-depth: \($0); }" }.joined(
            separator: "\n")
    }

    /// Returns a whole HTML document that shows `snapshot` under the heading `title`.
    public func page(_ snapshot: ListSnapshot, title: String) -> HTMLFragment {
        HTMLRenderer.page(title: title, body: render(snapshot))
    }

    /// Returns a whole HTML document around `body`, with the stylesheet in it. It loads nothing from elsewhere.
    public static func page(title: String, body: HTMLFragment) -> HTMLFragment {
        document(title: title, head: inlining(stylesheet), body: "<main>\n<h1>\(title)</h1>\n\(body)\n</main>")
    }

    static func inlining(_ styles: String) -> HTMLFragment {
        "<style>\n\(HTMLFragment(trustedMarkup: pageStyles + styles))\n</style>"
    }

    static func document(title: String, language: String = "en", head: HTMLFragment, body: HTMLFragment) -> HTMLFragment
    {
        """
        <!DOCTYPE html>
        <html lang="\(language)">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>\(title)</title>
        \(head)
        </head>
        <body>
        \(body)
        </body>
        </html>

        """
    }
}
