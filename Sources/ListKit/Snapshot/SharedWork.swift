/// What the readers of one list's snapshots work out for a window, and keep for each other for as long as any holds it.
package final class SharedWork: Sendable {
    private struct Entry: Sendable {
        weak var work: (any AnyObject & Sendable)?
    }

    private let entries: Locked<[Range<Int>?: Entry]> = Locked([:])

    package func work<Work: AnyObject & Sendable>(for window: Range<Int>?, make: () -> Work) -> Work {
        entries.withLock { entries in
            if let known = entries[window]?.work as? Work { return known }
            if entries.count == entries.capacity { entries = entries.filter { $0.value.work != nil } }
            let work = make()
            entries[window] = Entry(work: work)
            return work
        }
    }
}

extension ListSnapshot {
    /// Lists that share their results have the same.
    package var sharedWork: SharedWork { frame.contents.settings.sharedWork }

    /// Greater for a later update.
    package var stamp: Int { frame.contents.stamp }

    /// The same for as long as only a feed and its counts have changed the list, and its selection and focus stand.
    package var viewStamp: Int { frame.contents.viewStamp }
}
