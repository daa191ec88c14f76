import ListKitTerminal

#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

extension Benchmark {
    static let draw: Benchmark = Benchmark("draw") {
        func openTree(_ count: Int) -> ListService {
            ListService(TreeNode.roots(count: count), children: \.children, options: ListOptions(startsExpanded: true))
        }
        let many = 1_000_000
        let few = 1_000
        let tree = openTree(many)
        let (printed, looped) = try printing(tree.snapshot)
        return [
            Comparison("Print a tree of 1M rows", printed, against: "a loop over its titles", looped),
            Comparison(
                "Draw 50 rows in the middle of 1M", window(in: ListService(Row.many(many))), against: "of 1,000 rows",
                window(in: ListService(Row.many(few))), goal: .within(1.5)),
            Comparison(
                "Draw 50 rows in the middle of a tree of 1M", window(in: tree), against: "of 1,000 rows",
                window(in: openTree(few)), goal: .within(1.5)),
        ]
    }

    /// A frame as a session draws it: 80 cells wide, with a focused row, down to its escape sequences.
    private static func window(in service: ListService) -> Samples {
        let middle = service.snapshot.rows.count / 2
        service.focusedID = service.snapshot.rows[middle].id
        let snapshot = service.snapshot
        let renderer = ListTextRenderer()
        var frame = ""
        let samples = Samples.time(operations: 200) {
            for _ in 0..<200 { frame = renderer.render(snapshot, window: middle - 25..<middle + 25, width: 80).escaped }
        }
        let lines = frame.split(separator: "\n")
        check(lines.count == 50 && lines[25].contains(snapshot.rows[middle].title), "the window shows other rows")
        return samples
    }

    /// The renderer, and the least that any printer must do: write each title, indented.
    private static func printing(_ snapshot: ListSnapshot) throws -> (Samples, Samples) {
        let sink = open("/dev/null", O_WRONLY)
        defer { close(sink) }
        let output = TerminalOutput(fileDescriptor: sink)
        let printed = try Samples.time(rounds: 5) {
            check(try ListTextRenderer().write(snapshot, to: output), "the tree was not printed")
        }
        let looped = try Samples.time(rounds: 5) {
            var block: [UInt8] = []
            for row in snapshot.rows {
                block += repeatElement(UInt8(ascii: " "), count: 2 * row.depth)
                block += row.title.utf8
                block.append(UInt8(ascii: "\n"))
                guard block.count >= 1 << 16 else { continue }
                try output.write(bytes: block)
                block.removeAll(keepingCapacity: true)
            }
            try output.write(bytes: block)
        }
        return (printed, looped)
    }
}
