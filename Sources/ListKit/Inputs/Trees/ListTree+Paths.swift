/// The model of a row that was made from a path: one part of it.
public struct ListPathPart: ListItem, Hashable, CustomStringConvertible {
    /// The text between two separators, or the separator itself for the root of an absolute path.
    public let title: String

    /// The part with this text, for looking a row up with `snapshot[path:]`.
    public init(_ title: String) { self.title = title }

    /// The part itself.
    public var id: ListPathPart { self }

    /// The title.
    public var description: String { title }

    /// Parts compare as bytes, because two spellings of one accent can name two files.
    public static func == (left: ListPathPart, right: ListPathPart) -> Bool {
        left.title.utf8.elementsEqual(right.title.utf8)
    }
}

extension ListTree {
    private struct Child: Hashable {
        let parent: Int32
        let part: ListPathPart
    }

    /// A tree of ``ListPathPart`` rows. Paths may come in any order, and parents need not be named.
    ///
    /// A repeated path is one row. Empty and `.` parts drop out. A path that starts with the separator lies under a
    /// root row, and one that ends with it is a parent even without children.
    public init(paths: some Sequence<String>, separator: String = "/") {
        let traits = ModelTraits<ListPathPart>.identifiable
        let mark = Array(separator.utf8)
        var boxes: [ItemBox] = []
        var parents: [Int32] = []
        var flags: [NodeFlags] = []
        var known: [Child: Int32] = [:]
        for path in paths {
            let bytes = Array(path.utf8)
            let pieces = Self.split(bytes, at: mark)
            let root = pieces.count > 1 && pieces[0].isEmpty ? [mark[...]] : []
            var parent: Int32 = .nowhere
            for piece in root + pieces.filter({ !$0.isEmpty && $0 != [UInt8(ascii: ".")] }) {
                let child = Child(parent: parent, part: ListPathPart(String(decoding: piece, as: UTF8.self)))
                parent = known[child] ?? Int32(boxes.count)
                guard parent == boxes.count else { continue }
                known[child] = parent
                boxes.append(ModelBox(child.part, traits))
                parents.append(child.parent)
                flags.append(.implied)
            }
            if parent != .nowhere, pieces.last?.isEmpty == true { flags[Int(parent)].insert(.parent) }
        }
        self = Self.arranging(boxes, parents: parents, flags: flags).0
        identity = .path
    }

    private static func split(_ bytes: [UInt8], at mark: [UInt8]) -> [ArraySlice<UInt8>] {
        var pieces: [ArraySlice<UInt8>] = []
        var start = 0
        var index = 0
        while !mark.isEmpty, index < bytes.count {
            if bytes[index] == mark[0], bytes[index...].starts(with: mark) {
                pieces.append(bytes[start..<index])
                start = index + mark.count
            }
            index = max(index + 1, start)
        }
        return pieces + [bytes[start...]]
    }
}
