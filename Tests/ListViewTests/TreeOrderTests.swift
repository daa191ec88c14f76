import Testing

@testable import ListView

@Suite struct TreeOrderTests {
    struct Row: Equatable {
        let path: String
        let parent: String?
        var isFolder: Bool
    }

    /// The children of each parent, as a list that is given the batches in turn would hold them.
    func families(_ batches: [RowBatch]) -> [String?: [Row]] {
        var rows: [Row] = []
        var places: [Int: Int] = [:]
        for batch in batches {
            for entry in batch.entries {
                if let parent = entry.parent, places[parent] == nil { Issue.record("\(entry.id) precedes its parent") }
                if places.updateValue(rows.count, forKey: entry.id) != nil { Issue.record("\(entry.id) is used twice") }
                let parent = entry.parent.flatMap { places[$0] }.map { rows[$0].path }
                rows.append(Row(path: "\(parent ?? "")/\(entry.title)", parent: parent, isFolder: entry.isFolder))
            }
            for place in batch.lateFolders.compactMap({ places[$0] }) { rows[place].isFolder = true }
        }
        return Dictionary(grouping: rows, by: \.parent)
    }

    @Test(arguments: [0, 300, 3000])
    func reorderingKeepsEveryRowAndTheOrderOfSiblings(sortedCount: Int) throws {
        var parser = InputParser(InputSettings(format: .paths))
        var order = TreeOrder()
        var given: [RowBatch] = []
        var passed: [RowBatch] = []
        for line in 0..<3000 {
            let number = line < sortedCount ? line : line * 7919 % 5003
            let path = "\(number / 500)/\(number / 20)" + (line % 7 == 0 ? "/" : "/\(number)")
            try parser.read((path + "\n").utf8)
            guard line % 50 == 49 else { continue }
            given.append(try parser.takeRows())
            passed += given.suffix(1).compactMap { order.pass($0) }
        }
        #expect(passed.count == sortedCount / 50)
        order.finish { passed.append($0) }
        let isSameTree = families(passed) == families(given)
        #expect(isSameTree)
    }
}
