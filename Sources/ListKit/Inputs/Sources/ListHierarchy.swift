/// A hierarchy that answers questions about one node at a time. Only what is opened is asked for.
///
/// The functions may be written without `async` or `throws`.
public protocol ListHierarchy: Sendable {
    /// What names a node, in the whole hierarchy.
    associatedtype ID: Hashable & Sendable

    /// The node whose children are the top-level rows. It is not a row itself.
    var rootID: ID { get }

    /// How many children a node has. With none it is a leaf.
    func childCount(of id: ID) async throws -> Int

    /// The child at an index below ``childCount(of:)``.
    func childID(at index: Int, of id: ID) async throws -> ID

    /// The parent of a node; `nil` for the root or an unknown id.
    func parentID(of id: ID) async throws -> ID?

    /// What a node's row is called.
    func title(of id: ID) async throws -> String
}

/// The model of a row that came from a ``ListHierarchy``.
public struct ListHierarchyNode<ID: Hashable & Sendable>: ListItem, Equatable {
    /// The node's id in its hierarchy.
    public let id: ID
    /// Its title.
    public let title: String
    /// How many children it had when it was read.
    public let childCount: Int
}

extension ListSource {
    /// The nodes of a hierarchy as ``ListHierarchyNode`` rows, `pageSize` children at a time.
    ///
    /// A node whose number of children changes while they are being read fails with
    /// ``ListError/Kind/inconsistentSource``, and keeps the rows that it has until it is refreshed.
    public static func hierarchy<Hierarchy: ListHierarchy>(_ hierarchy: Hierarchy, pageSize: Int = 200) -> ListSource {
        var source = pages { try await hierarchy.page(for: $0, size: max($0.pageSize ?? pageSize, 1)) }
            .withChildren { (node: ListHierarchyNode<Hierarchy.ID>) in node.childCount > 0 }
        source.ancestry = hierarchy.ancestry(of:)
        return source
    }
}

/// A place among a node's children, with how many there were when the first page was read.
private struct ChildCursor: Hashable, Codable, Sendable {
    let offset: Int
    let count: Int
}

extension ListHierarchy {
    private func rowID(_ id: ID) -> ListID { ListID(ListHierarchyNode<ID>.self, id) }

    fileprivate func page(for request: PageRequest<ChildCursor>, size: Int) async throws -> ListPage<ChildCursor> {
        let parent = request.parent?.as(ListHierarchyNode<ID>.self)?.id ?? rootID
        let count = try await childCount(of: parent)
        let start = request.cursor?.offset ?? 0
        func check(_ other: Int) throws {
            guard other != count || count < 0 else { return }
            let cause =
                count < 0 ? "This node has \(count) children" : "This node has both \(other) and \(count) children"
            throw ListError(.inconsistentSource, cause, ids: [rowID(parent)])
        }
        try check(request.cursor?.count ?? count)
        guard (0...count).contains(start) else { throw ListError.invalidCursor }
        let end = start + min(size, count - start)
        var nodes: [ListHierarchyNode<ID>] = []
        for index in start..<end {
            try Task.checkCancellation()
            let id = try await childID(at: index, of: parent)
            guard id != rootID else { throw ListError.ownAncestor(rowID(id)) }
            nodes.append(
                ListHierarchyNode(id: id, title: try await title(of: id), childCount: try await childCount(of: id)))
        }
        try check(try await childCount(of: parent))
        return ListPage(nodes, next: end < count ? ChildCursor(offset: end, count: count) : nil, totalCount: count)
    }

    @Sendable
    fileprivate func ancestry(of row: ListID) async throws -> [ListID] {
        var path: [ListID] = []
        var seen: Set<ID> = []
        var current = row.type == ListHierarchyNode<ID>.self ? row.as(ID.self) : nil
        while let id = current, id != rootID {
            guard seen.insert(id).inserted else { throw ListError.ownAncestor(rowID(id)) }
            guard path.count < 100_000 else {
                throw ListError(.nodeLimit, "This node has over 100000 ancestors", ids: [row])
            }
            try Task.checkCancellation()
            path.append(rowID(id))
            current = try await parentID(of: id)
        }
        return path.reversed()
    }
}

extension ListError {
    static func ownAncestor(_ id: ListID) -> ListError {
        ListError(.cycle, "The source names this row among its own descendants", ids: [id])
    }
}
