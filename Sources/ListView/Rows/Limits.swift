/// How much input is accepted. The limits keep an endless or mistaken input from using up the machine's memory.
struct Limits: Sendable {
    /// Bytes of input.
    var inputSize: Int = 1 << 30
    /// Bytes in one line, or in one JSON string or number.
    var lineLength: Int = 16 << 20
    /// Rows, and also lines, since repeated paths and blank lines add no row.
    var rows: Int = 20_000_000
    /// Parts of one path, or JSON arrays and objects open at once.
    var nesting: Int = 1_000_000
    /// Keys and values in one JSON document.
    var values: Int = 100_000_000
    var columns: Int = 2_000

    var inputSizeExceeded: Problem { Problem("over the input size limit of \(Self.size(inputSize))") }
    var lineLengthExceeded: Problem { Problem("over the line length limit of \(Self.size(lineLength))") }
    var rowsExceeded: Problem { Problem("over the row limit of \(Self.grouped(rows))") }
    var valuesExceeded: Problem { Problem("over the limit of \(Self.grouped(values)) values in a document") }
    var columnsExceeded: Problem { Problem("over the column limit of \(Self.grouped(columns))") }
    var nestingExceeded: Problem { Problem("over the nesting limit of \(Self.grouped(nesting)) levels") }

    private static func size(_ bytes: Int) -> String {
        if bytes.isMultiple(of: 1 << 30) { return "\(bytes >> 30) GiB" }
        return bytes.isMultiple(of: 1 << 20) ? "\(bytes >> 20) MiB" : "\(grouped(bytes)) bytes"
    }

    private static func grouped(_ number: Int) -> String {
        number < 1000 ? "\(number)" : "\(grouped(number / 1000)),\(String(1000 + number % 1000).dropFirst())"
    }
}
