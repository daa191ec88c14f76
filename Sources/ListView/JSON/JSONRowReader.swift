/// Finds the rows in a stream of JSON tokens. No document is built: fields that mean nothing here are passed over.
struct JSONRowReader {
    private enum Frame {
        /// An array whose elements are rows inside this node.
        case rows(container: Int?)
        /// The object of a node.
        case node(Int)
        /// An object in a node's parent field, whose own id names the parent.
        case parent(of: Int)
    }

    private let limits: Limits
    private var fields: FieldTable
    private var ids: NameTable = NameTable()
    private var linker: RowLinker = RowLinker()
    private var frames: [Frame] = []
    /// The outermost open object and all inside it. They wait for its end, since a title may follow the children.
    private var nodes: [JSONNode] = []
    /// The id of `nodes[0]`.
    private var firstID: Int = 0
    /// The meaning of the last key.
    private var roles: FieldRoles = FieldRoles()
    /// How many containers are open inside a field that is being passed over.
    private var ignoredDepth: Int = 0

    init(keys: JSONKeys, limits: Limits) {
        fields = FieldTable(keys)
        self.limits = limits
    }

    mutating func read(
        _ token: JSONScanner.Token, text: [UInt8], at position: TextPosition, into rows: inout RowCollector
    ) throws {
        if ignoredDepth > 0 {
            ignoredDepth += token == .end ? -1 : token == .beginArray || token == .beginObject ? 1 : 0
        } else if token == .end {
            if case .node(firstID) = frames.removeLast() { try emitNodes(into: &rows) }
        } else {
            switch frames.last ?? .rows(container: nil) {
            case .rows(let container):
                try readElement(token, text: text, at: position, in: container)
                if container == nil, token != .beginObject { try emitNodes(into: &rows) }
            case .node(let id):
                try readField(token, text: text, at: position, of: id)
            case .parent(let id):
                readParentField(token, text: text, of: id)
            }
        }
    }

    mutating func finish(into rows: inout RowCollector) {
        linker.finish(ids: ids, into: &rows)
        guard firstID > 0 else { return }
        for message in fields.unseen { rows.findings.warn(message) }
    }

    private mutating func readElement(
        _ token: JSONScanner.Token, text: [UInt8], at position: TextPosition, in container: Int?
    ) throws {
        if token == .null { return }
        if token == .beginArray { return frames.append(.rows(container: container)) }
        let id = firstID + nodes.count
        guard id < limits.rows else { throw limits.rowsExceeded.at("\(position)") }
        var node = JSONNode(position: position, container: container)
        if token == .beginObject { frames.append(.node(id)) } else { node.title = text.withBytes { Array($0) } }
        nodes.append(node)
    }

    private mutating func readField(
        _ token: JSONScanner.Token, text: [UInt8], at position: TextPosition, of id: Int
    ) throws {
        let index = id - firstID
        switch token {
        case .key:
            roles = fields.roles(of: text)
            nodes[index].hasFields = true
            if roles.titleRank == nil, !roles.isID, nodes[index].isUnnamed, nodes[index].otherKeys.count < 6 {
                nodes[index].otherKeys.append(text.prefix(40).text)
            }
        case .beginArray where roles.isChildren, .beginObject where roles.takesLoneChild:
            nodes[index].hasChildrenField = true
            try readElement(token, text: text, at: position, in: id)
        case .beginObject where roles.isParent:
            frames.append(.parent(of: id))
        case .beginArray, .beginObject:
            ignoredDepth = 1
        default:
            nodes[index].set(roles, to: token, text: text, ids: &ids)
        }
    }

    private mutating func readParentField(_ token: JSONScanner.Token, text: [UInt8], of id: Int) {
        switch token {
        case .key: roles = FieldRoles(isParent: fields.roles(of: text).isID)
        case .beginArray, .beginObject: ignoredDepth = 1
        default: nodes[id - firstID].set(roles, to: token, text: text, ids: &ids)
        }
    }

    private mutating func emitNodes(into rows: inout RowCollector) throws {
        for index in nodes.indices {
            if nodes[index].isUnnamed {
                try passOver(nodes[index], findings: &rows.findings)
                continue
            }
            // Rows that have a parent field and no id refer to each other by title.
            if nodes[index].key == nil, nodes[index].hasParentField {
                nodes[index].key = nodes[index].title?.withBytes { ids.number(of: $0) }
            }
            emit(nodes[index], id: firstID + index, into: &rows)
        }
        firstID += nodes.count
        nodes.removeAll(keepingCapacity: true)
    }

    private mutating func emit(_ node: JSONNode, id: Int, into rows: inout RowCollector) {
        let container = node.container.map { nodes[$0 - firstID] }
        var name = node.title ?? node.key.map(ids.name) ?? []
        name.removeFirst(Self.lengthOfFolder(container, in: name))
        name.withBytes { rows.findings.checkEncoding(of: $0, at: "\(node.position)") }
        // Inside a row that has an id, the nesting already says who the parent is.
        let row = RowLinker.Row(
            id: id, parent: container?.isUnnamed == false ? node.container : nil, name: name, key: node.key,
            parentKey: container?.key == nil ? node.parentKey : nil, isFolder: node.isFolder,
            linkTarget: node.kind == .link ? node.target : nil, position: node.position)
        linker.add(row, into: &rows)
    }

    /// `tree -f` puts the folder's path in front of each name.
    private static func lengthOfFolder(_ container: JSONNode?, in name: [UInt8]) -> Int {
        guard container?.kind == .directory, let folder = container?.title, name.count > folder.count + 1,
            name[folder.count] == .slash, name.starts(with: folder)
        else { return 0 }
        return folder.count + 1
    }

    /// Accepts the objects that are rightly not rows: an envelope around them, and the remarks of `tree -J`.
    private func passOver(_ node: JSONNode, findings: inout Findings) throws {
        if let error = node.error, let container = node.container {
            let folder = nodes[container - firstID].title?.text ?? "\(node.position)"
            return findings.warn("\(folder): \(error)")
        }
        if !node.hasFields || node.kind == .report || (node.hasChildrenField && node.container == nil) { return }
        let others = node.otherKeys.map { "\"\($0)\"" }.joined(separator: ", ")
        let advice = "; choose a field with --title-key or --children-key (it has \(others))"
        throw Problem("this object has no text in \(fields.titleNames)\(others.isEmpty ? "" : advice)")
            .at("\(node.position)")
    }
}
