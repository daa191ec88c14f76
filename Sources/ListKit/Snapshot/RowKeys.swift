extension ListContents {
    func kind(of type: Any.Type) -> String {
        settings.names?.kind(of: type) ?? ListID.name(of: type)
    }

    func key(of slot: Slot) -> String {
        guard items.forest.identity == .path else { return hidingID(in: ownKey(of: slot)) }
        let above = items.forest.ancestors(of: slot).reversed().reduce("") { key(of: $1, under: $0) }
        return key(of: slot, under: above)
    }

    /// Calls `body` with the key of `top` and of each node beneath it that `isWanted`.
    func forEachKey(from top: Slot, where isWanted: (Slot) -> Bool = { _ in true }, _ body: (Slot, String) -> Void) {
        let outline = projection.source
        var above = [top == .root ? "" : key(of: top)]
        if top != .root, isWanted(top) { body(top, above[0]) }
        for stop in outline.walk(beneath: top, visibleOnly: false) {
            let wanted = isWanted(stop.slot)
            let isNeededBelow = items.forest.identity == .path && outline.tally(under: stop.slot).all > 0
            guard wanted || isNeededBelow else { continue }
            if items.forest.identity == .path { above.removeLast(above.count - 1 - Int(stop.depth)) }
            let key = key(of: stop.slot, under: above[above.count - 1])
            if isNeededBelow { above.append(key) }
            if wanted { body(stop.slot, key) }
        }
    }

    private func ownKey(of slot: Slot) -> String { ownKey(of: items.forest.items[slot]) }

    func ownKey(of box: ItemBox) -> String {
        let id = box.id
        return "\(kind(of: id.type)):\(settings.names?.keyText(of: box) ?? id.value.text)"
    }

    /// Under path identity, the 128-bit FNV-1a hash of the parent's key, a slash and the node's own key.
    func key(of slot: Slot, under parentKey: String) -> String {
        let own = ownKey(of: slot)
        guard items.forest.identity == .path else { return hidingID(in: own) }
        var hash: UInt128 = 0x6C62_272E_07BB_0142_62B8_2175_6295_C58D
        for part in [parentKey, "/", own] {
            for byte in part.utf8 { hash = (hash ^ UInt128(byte)) &* 0x100_0000_0000_0000_0000_013B }
        }
        let digits = (0..<32).map { position in
            let nibble = UInt8(truncatingIfNeeded: hash >> (124 - 4 * position)) & 15
            return nibble + (nibble < 10 ? UInt8(ascii: "0") : UInt8(ascii: "a") - 10)
        }
        return String(decoding: digits, as: UTF8.self)
    }
}

/// Finds rows by key. It is built on first use and shared by the snapshots of one list, so each answer is checked
/// against the snapshot that asks.
final class KeyIndex: Sendable {
    private struct Built: Sendable {
        var ids: [String: ListID] = [:]
        var lastSerial: UInt32 = 0
        /// How many edits had changed the key of a row that was there already.
        var rekeyings: Int = 0
        var hidesIDs: Bool = false
        var revision: Int?
    }

    private let built: Locked<Built> = Locked(Built())

    func slot(of key: String, in contents: ListContents) -> Slot? {
        let key = contents.hidingID(in: key)
        let forest = contents.items.forest
        func checked(_ id: ListID?) -> Slot? {
            id.flatMap(forest.slot(of:)).flatMap { contents.key(of: $0) == key ? $0 : nil }
        }
        let (known, revision) = built.withLock { ($0.ids[key], $0.revision) }
        if let slot = checked(known) { return slot }
        // A batch may yet be thrown away, and its serials and revisions used again, so it leaves nothing here.
        if let own = contents.batchKeyIndex, own !== self { return own.slot(of: key, in: contents) }
        guard revision != contents.revision else { return nil }
        let rekeyings = forest.rearrangements + (contents.settings.names?.hasKeys == true ? forest.itemChanges : 0)
        // The index leaves the lock while it grows, since keys can come from the host's closures.
        var index = built.withLock { stored in
            defer { stored = Built() }
            return stored
        }
        let hidesIDs = !contents.typesWithHiddenIDs.isEmpty
        if index.rekeyings != rekeyings || index.hidesIDs != hidesIDs || (index.revision ?? 0) > contents.revision
            || index.lastSerial > forest.lastSerial || index.ids.count > 2 * forest.count
        {
            index = Built()
        }
        let indexed = index.lastSerial
        let isNew: (Slot) -> Bool = { forest.nodes[$0].serial > indexed }
        contents.forEachKey(from: .root, where: isNew) { slot, key in
            index.ids[key] = forest.rowID(of: slot)
        }
        index.lastSerial = forest.lastSerial
        index.rekeyings = rekeyings
        index.hidesIDs = hidesIDs
        index.revision = contents.revision
        built.withLock { [index] in $0 = index }
        return checked(index.ids[key])
    }
}
