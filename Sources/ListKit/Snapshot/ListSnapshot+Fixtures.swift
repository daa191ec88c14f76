extension ListSnapshot {
    /// This snapshot with another load state for a parent, or for the top level. It is for fixtures.
    package func setting(_ loading: ListLoading, of parent: ListID? = nil) -> ListSnapshot {
        var contents = frame.contents
        if let slot = parent.map(frame.forest.slot(of:)) ?? .root { contents.loads.set(loading, at: slot) }
        return ListSnapshot(Frame(contents))
    }
}
