import ListKitTesting
import TestSupport

@testable import ListKit

// What can happen in a run. A step is the seed of its own choices, so that leaving one out does not change the rest.
extension MixedRun {
    mutating func take(_ step: UInt64) async throws {
        var random = SeededGenerator(seed: step)
        let requests = requests
        switch random.below(20) {
        case 0...6:
            if let (id, request) = random.pick(requests) { try await deliver(id, request) }
        case 7:
            guard let (id, request) = random.pick(requests) else { return }
            if random.oneIn(3) {
                service.receive(.failure(ListFailure(Boom())), of: id)
                try check(after: "request \(id) fails")
            } else {
                try await serve(id, request)
                try check(after: "the server reads request \(id)")
            }
        case 8...10:
            guard let change = change(&random), let call = try? service.beginCall(change.onList) else { return }
            calls.append(Call(number: call, change: change, succeeded: isReadOnly || random.oneIn(3) ? false : nil))
            try check(after: "call \(call): \(change.name)")
        case 11:
            if !calls.isEmpty { try execute(through: random.below(calls.count)) }
        case 12, 13:
            if !calls.isEmpty { try end(callAt: random.below(calls.count)) }
        case 14:
            guard !isReadOnly, let change = change(&random) else { return }
            try execute(through: calls.count - 1)
            let isPossible =
                (try? service.withDraft { draft -> Bool in
                    var trial = draft
                    try change.onList(&trial)
                    return true
                }) == true
            guard isPossible, change.onServer() else { return }
            if !calls.isEmpty { didOvertake = true }
            try service.withDraft { draft in
                try change.onList(&draft)
                guard let (old, new) = change.saved, let slot = draft.forest.slot(of: ListID(old)) else { return }
                _ = draft.replace(slot, with: AnyListItem(item: new).box)
            }
            try check(after: "plain: \(change.name)")
        case 15:
            guard isShared else { return }
            let name = changeServer(&random)
            try check(after: name)
        case 16, 17:
            let name = load(&random)
            try check(after: name)
        default:
            let name = look(&random)
            try check(after: name)
        }
    }

    /// The server makes edits in the order in which they were made, though its replies come in any order.
    private mutating func execute(through last: Int) throws {
        for index in calls.indices where index <= last && calls[index].succeeded == nil {
            calls[index].succeeded = calls[index].change.onServer()
            try check(after: "the server takes call \(calls[index].number): \(calls[index].succeeded == true)")
        }
    }

    mutating func end(callAt index: Int) throws {
        if calls[index].succeeded == nil { try execute(through: index) }
        let call = calls.remove(at: index)
        if index > 0 { didOvertake = true }
        if call.succeeded == true {
            service.confirmCall(call.number, saved: call.change.saved.map { AnyListItem(item: $0.as).box })
        } else {
            service.failCall(call.number)
        }
        try check(after: "call \(call.number) \(call.succeeded == true ? "succeeds" : "fails")")
    }

    private func row(_ random: inout SeededGenerator, where test: (Doc) -> Bool = { _ in true }) -> (
        id: ListID, doc: Doc
    )? {
        // A reader who edits a saved row before hearing that it was saved races with that reply, which is then the
        // newer word.
        let unheard = calls.compactMap(\.change.saved?.as.id)
        return random.pick(
            service.snapshot.depthFirst().filter { !unheard.contains($0.item.as(Doc.self)?.id ?? -1) }.compactMap {
                row in
                row.item.as(Doc.self).flatMap { test($0) ? (row.id, $0) : nil }
            })
    }

    private mutating func change(_ random: inout SeededGenerator) -> Change? {
        let server = server
        let folder = random.oneIn(2) ? nil : row(&random, where: \.isFolder)
        let isFirst = random.oneIn(2)
        let version = random.int(1...99)
        let group = random.below(3)
        let kind = random.below(6)
        guard kind > 0 else {
            lastID += 4
            let draft = Doc(id: lastID, group: group, isFolder: random.oneIn(5))
            let saved =
                random.oneIn(2) ? draft : Doc(id: lastID + 2, version: 1, group: group, isFolder: draft.isFolder)
            return Change(
                name:
                    "insert \(draft.title) as \(saved.title) \(isFirst ? "first" : "last") in \(folder?.doc.title ?? "the top")",
                onList: { list in
                    let tree = list.arrange([AnyListItem(item: draft).box], isPlaced: folder != nil)
                    list.add(tree, under: try list.require(parent: folder?.id), at: isFirst ? .first : .last)
                },
                onServer: { server.add(saved, under: folder?.doc.id, first: isFirst) },
                saved: saved == draft ? nil : (draft, saved))
        }
        guard let (id, doc) = row(&random) else { return nil }
        switch kind {
        case 1:
            // Under path identity, a row in another section is another row.
            let changesGroup = random.oneIn(3) && id.serial == 0
            let new = Doc(id: doc.id, version: version, group: changesGroup ? group : doc.group, isFolder: doc.isFolder)
            return Change(
                name: "update to \(new.title) in group \(new.group)",
                onList: { $0.update(try $0.require(id), to: AnyListItem(item: new).box) },
                onServer: { server.update(doc.id) { $0 = new } })
        case 2:
            return Change(
                name: "change \(doc.title) to v\(version)",
                onList: { list in
                    _ = try list.require(id)
                    _ = list.patch(id) { (doc: inout Doc) in doc.version = version }
                },
                onServer: { server.update(doc.id) { $0.version = version } })
        case 3:
            // In a sectioned list, the top level holds only headers.
            guard folder != nil || !isSectioned else { return nil }
            return Change(
                name: "move \(doc.title) \(isFirst ? "first" : "last") in \(folder?.doc.title ?? "the top")",
                onList: {
                    try $0.move($0.require(id), to: $0.require(parent: folder?.id), at: isFirst ? .first : .last)
                },
                onServer: { server.move(doc.id, to: folder?.doc.id, first: isFirst) })
        default:
            return Change(
                name: "remove \(doc.title)", onList: { _ = $0.remove(ids: [id]) }, onServer: { server.remove(doc.id) })
        }
    }

    private mutating func changeServer(_ random: inout SeededGenerator) -> String {
        guard let id = random.pick(server.ids) else { return "the server is empty" }
        let folder = random.pick([nil] + server.ids.filter { server[$0]?.doc.isFolder == true }) ?? nil
        switch random.below(5) {
        case 0: server.remove(id)
        case 1: server.move(id, to: folder, first: random.oneIn(2))
        case 2: server.update(id) { $0.isFolder = true }
        case 3: server.update(id) { $0.version += 100 }
        default:
            lastID += 4
            server.add(Doc(id: lastID + random.below(2), group: random.below(3)), under: folder, first: random.oneIn(2))
        }
        return "someone else changes \(id) or \(folder ?? -1)"
    }

    private mutating func load(_ random: inout SeededGenerator) -> String {
        let parent = random.oneIn(2) ? nil : row(&random, where: \.isFolder)?.id
        guard !random.oneIn(16) else {
            service.cancelLoading()
            return "cancel loading"
        }
        let action = random.one(of: [
            ListAction.refresh(parent), .refresh(), .loadMore(parent), .loadMore(parent), .loadMore(), .loadMore(),
            .loadPrevious(parent), .retry(), .query(random.oneIn(2) ? "" : "even"),
        ])
        service.send(action)
        return "\(action.kind) \(action.text ?? (action.row == nil ? "" : "\(parent ?? .root)"))"
    }

    private mutating func look(_ random: inout SeededGenerator) -> String {
        let id = row(&random)?.id ?? .root
        let folder = row(&random, where: \.isFolder)?.id ?? id
        switch random.below(12) {
        case 0:
            let start = random.below(6)
            service.reportVisibleRows(start..<start + 4)
            return "show from \(start)"
        case 1 where random.oneIn(3):
            let digit = random.one(of: ["", "1", "2"])
            if digit.isEmpty { service.clearFilter() } else { service.filter { !$0.title.contains(digit) } }
            return "hide '\(digit)'"
        case 1:
            let text = random.one(of: ["", "", "1", "v0"])
            service.search(text)
            return "search '\(text)'"
        case 2:
            guard let view = savedView.take() else {
                savedView = service.snapshot.viewState
                return "save the view"
            }
            service.restore(view)
            return "restore the view"
        case 3 where random.oneIn(2):
            service.selectAllMatching()
            return "select all that match"
        default:
            let action = random.one(of: [
                ListAction.toggle(folder), .expand(folder), .expand(folder), .expandAll(), .expandAll(), .collapseAll(),
                .toggleSelection(id), .toggleSelection(id), .focus(id), .enter(folder), .goBack, .sortByTitle,
                .clearSort,
            ])
            service.send(action)
            return "\(action.kind) \(action.row.map { "\($0)" } ?? "")"
        }
    }
}
