/// Tells of the writes that may change a source's answer to a question, for a reader that keeps no rows and asks again.
package struct SourceWatch: Sendable {
    private let readers: [FeedLog.Reader]

    /// `wake` is called for the first such write, and then not until `takeNews` has been. Dropping the watch ends it.
    package init(_ source: ListSource, asking question: Question, wake: @escaping @Sendable () -> Void) {
        let subscriber = FeedLog.Subscriber(wake: wake, readNow: wake, item: { _ in nil }, allItems: { [] })
        var released: [any Sendable] = []
        readers = source.followings.map { following in
            let reader = following.log.subscribe(subscriber).reader
            // In a tree, a row that fails the query may still be shown, or be summed in one that is.
            guard source.hasChildren == nil, let scopes = following.ownScopes, var terms = following.terms(of: question)
            else { return reader }
            terms.scopes += scopes
            let query = QueryKey(terms, searching: question.text)
            terms.scopes.removeAll { ![$0].canBeTested }
            let testable = QueryKey(terms, searching: following.knows.text ? question.text : "")
            _ = reader.follow(
                query, on: FeedRoute(query: testable, isExact: false, isCounted: true), releasing: &released)
            return reader
        }
    }

    /// Whether there have been writes since the last call.
    @discardableResult
    package func takeNews() -> Bool {
        var released: [any Sendable] = []
        return readers.count { !$0.read(releasing: &released).isEmpty } > 0
    }
}
