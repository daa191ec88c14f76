import ListKit

/// Makes the screens of one window, and the patches between them, once for all the connections that show it.
final class ScreenPress: Sendable {
    /// One screen, with the patch from the one before it.
    final class Issue: Sendable {
        let screen: ListScreen
        fileprivate let stamp: Int
        /// Tells it from every other while either is held, without holding a screen.
        fileprivate let identity: Stamp = Stamp()
        private let previous: Stamp?
        private let patch: String?

        fileprivate init(_ screen: ListScreen, stamp: Int, after previous: Issue?) {
            self.screen = screen
            self.stamp = stamp
            self.previous = previous?.identity
            patch = previous.flatMap { $0.screen.patchJSON(to: screen) }
        }

        /// The JSON of the patch from another, or `nil` if they are the same.
        func patch(from older: Issue) -> String? {
            if older === self { return nil }
            return older.identity == previous ? patch : older.screen.patchJSON(to: screen)
        }
    }

    private struct State {
        var maker: ScreenMaker = ScreenMaker()
        var latest: Issue?
    }

    let window: Range<Int>?
    private let fields: ListScreen.Fields?
    private let state: Locked<State> = Locked(State())

    init(window: Range<Int>?, fields: ListScreen.Fields?) {
        self.window = window
        self.fields = fields
    }

    /// The screen of this snapshot, or of a later one of the same list if that has been made.
    func issue(for snapshot: ListSnapshot) -> Issue {
        state.withLock { state in
            if let latest = state.latest, latest.stamp >= snapshot.stamp { return latest }
            let screen = state.maker.screen(of: snapshot, window: window, fields: fields)
            let issue = Issue(screen, stamp: snapshot.stamp, after: state.latest)
            state.latest = issue
            return issue
        }
    }
}

extension ListScreen {
    fileprivate func patchJSON(to next: ListScreen) -> String? {
        let patch = patch(to: next)
        return patch.isEmpty ? nil : patch.json
    }
}
