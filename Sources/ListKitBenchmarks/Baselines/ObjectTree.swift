#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

/// The usual way to hold an outline: a class for each node, flattened again after every change.
final class ObjectTree {
    final class Node {
        let id: Int
        let title: String
        let children: [Node]
        var isOpen: Bool = false

        init(_ model: TreeNode) {
            id = model.id
            title = model.title
            children = model.children?.map(Node.init) ?? []
        }
    }

    let roots: [Node]
    private(set) var rows: [Node] = []

    init(_ models: [TreeNode]) {
        roots = models.map(Node.init)
        flatten()
    }

    func setAllOpen(_ isOpen: Bool) {
        func visit(_ node: Node) {
            node.isOpen = isOpen
            node.children.forEach(visit)
        }
        roots.forEach(visit)
        flatten()
    }

    func toggle(_ node: Node) {
        node.isOpen.toggle()
        flatten()
    }

    func search(_ text: String) {
        func kept(_ node: Node) -> [Node] {
            let below = node.children.flatMap(kept)
            return !below.isEmpty || strstr(node.title.lowercased(), text) != nil ? [node] + below : []
        }
        rows = roots.flatMap(kept)
    }

    private func flatten() {
        func visit(_ node: Node) {
            rows.append(node)
            if node.isOpen { node.children.forEach(visit) }
        }
        rows = []
        roots.forEach(visit)
    }
}
