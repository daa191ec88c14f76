/// Turns the rows of a tree into a flat list of their whole paths.
struct Flattener {
    private let separator: [UInt8]
    private let limits: Limits
    private var paths: [Int: [UInt8]] = [:]
    private var size: Int = 0

    init(separator: [UInt8], limits: Limits) {
        self.separator = separator
        self.limits = limits
    }

    mutating func flatten(_ batch: RowBatch) throws -> RowBatch {
        var flat = RowBatch()
        for index in batch.indices {
            let prefix = batch.parent(at: index).flatMap { paths[$0] }.map { $0 + separator } ?? []
            let title = batch.withTitle(at: index) { prefix + $0 }
            // The paths of a deep tree are far longer than its names.
            size += title.count
            guard size <= limits.inputSize else { throw limits.inputSizeExceeded.at("the paths of the tree") }
            paths[batch.id(at: index)] = title.dropLast(batch.valueLength(at: index))
            flat.add(rowAt: index, of: batch, id: batch.id(at: index), parent: nil, path: prefix)
        }
        return flat
    }
}
