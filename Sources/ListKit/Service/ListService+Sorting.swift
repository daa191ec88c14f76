extension ListService {
    /// Sorts by a client's text, such as `-cents,customer`: through the query if that has this schema, and otherwise
    /// among the rows that have loaded.
    package func sort(by text: String, of schema: Schema) -> ListError? {
        guard snapshot.question.terms?.schema !== schema else { return send(.sort(by: text)) }
        return attempt { draft, _ throws(ListError) in
            var terms = Terms(schema)
            try terms.setSort(SortKey.names(in: text))
            var order = terms.siblingOrder
            order?.isOfQuery = false
            draft.setOrder(order)
        }
    }

    /// Keeps rows selected when a sort through the source unloads them, or goes back to what the options say.
    package func setSelectionOutlivesSorts(_ isOn: Bool) {
        withDraft { $0.contents.selectionOutlivesRows = isOn || $0.options.selectionOutlivesRows }
    }
}

extension ListSnapshot {
    /// Whether a search orders the rows, so that a sort decides only its ties.
    package var isRanked: Bool { frame.contents.projection.search?.ranking != nil }

    /// The field that the rows are sorted by first, if there is one.
    package var sortKey: SortKey? {
        (frame.contents.projection.sorted?.order.keys ?? question.terms?.keysInForce)?.first
    }
}
