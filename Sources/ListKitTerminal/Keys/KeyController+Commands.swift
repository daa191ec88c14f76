import ListKit

extension KeyController {
    func actions(for command: KeyCommand, in snapshot: ListSnapshot) -> [ListAction] {
        switch command {
        case .previous: [.moveFocus(.previous)]
        case .next: [.moveFocus(.next)]
        case .first: [.moveFocus(.first)]
        case .last: [.moveFocus(.last)]
        case .pageUp: [.moveFocus(.by(-max(1, pageSize)))]
        case .pageDown: [.moveFocus(.by(max(1, pageSize)))]
        case .closeAll: [.collapseAll()]
        case .selectAll: [snapshot.isSearched ? .selectMatches() : .selectAll]
        case .back: [.goBack]
        case .forward: [.goForward]
        case .close: [closing(snapshot.focusedRow)]
        case .loadMore: [.loadMore(nearest(in: snapshot) { $0.expansion == .open && $0.loading.hasMore }?.id)]
        case .refresh: [hasFailure(in: snapshot) ? .retry() : .refresh()]
        default: snapshot.focusedRow.map { actions(for: command, on: $0, in: snapshot) } ?? []
        }
    }

    private func actions(for command: KeyCommand, on row: ListRow, in snapshot: ListSnapshot) -> [ListAction] {
        switch command {
        case .accept
        where picking != .none && (row.isSelectable || (picking == .multiple && snapshot.selectedCount > 0)): []
        case .accept where row.expansion == .leaf: [.activate()]
        case .open where row.expansion == .leaf: []
        case .accept: [drills ? .enter() : .toggle()]
        case .open where drills: [.enter()]
        case .open where row.expansion == .closed: [.expand()]
        case .open: row.visibleChildCount > 0 ? [.moveFocus(.next)] : []
        case .enter: [.enter()]
        case .openSiblings: [.expandSiblings()]
        case .detail: [.toggleDetail()]
        // A single pick is the focused row, and a mark on another would say otherwise.
        case .select where picking != .single: [.toggleSelection()] + (searchesAtOnce ? [.moveFocus(.next)] : [])
        case .selectPrevious, .selectNext:
            snapshot.selectionMode != .multiple
                ? []
                : (row.isSelected ? [] : [.select()]) + [
                    .moveFocus(command == .selectNext ? .next : .previous), .selectRange(),
                ]
        default: []
        }
    }

    private func closing(_ row: ListRow?) -> ListAction {
        guard let row, !drills else { return .goBack }
        return row.expansion == .open ? .collapse() : row.depth > 0 ? .moveFocus(.parent) : .goBack
    }

    private func hasFailure(in snapshot: ListSnapshot) -> Bool {
        seesFailure || snapshot.loading.failure != nil || nearest(in: snapshot) { $0.loading.failure != nil } != nil
    }

    /// The focused row, or else the nearest of its ancestors, that passes `test`.
    private func nearest(in snapshot: ListSnapshot, where test: (ListRow) -> Bool) -> ListRow? {
        snapshot.focusedRow.flatMap { test($0) ? $0 : $0.ancestors.first(where: test) }
    }
}
