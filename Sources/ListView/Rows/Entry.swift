import ListKit

/// One row: a line, a part of a path, a JSON object or a file.
///
/// Ids are numbers that the readers hand out, so names that `String` calls equal (two normal forms, or two names
/// that are not UTF-8) stay separate rows.
struct Entry: ListItem {
    /// What few rows have, kept out of line so that a million rows stay small.
    private final class Extras: Sendable {
        let originalName: [UInt8]?
        let kind: Kind

        init(originalName: [UInt8]?, kind: Kind) {
            self.originalName = originalName
            self.kind = kind
        }
    }

    enum Kind: Equatable {
        case plain
        /// A folder of the file system, whose children are read when they are wanted.
        case folder
        case link(target: String)
    }

    /// The name as it is shown.
    let title: String
    private let extras: Extras?
    private let number: Int32
    private var parentNumber: Int32

    init(id: Int, parent: Int?, name: Bytes, kind: Kind = .plain) {
        let valid: String? = String(validating: name, as: UTF8.self)
        title = valid ?? name.text
        if valid != nil, case .plain = kind {
            extras = nil
        } else {
            extras = Extras(originalName: valid == nil ? Array(name) : nil, kind: kind)
        }
        number = Int32(id)
        parentNumber = Int32(parent ?? -1)
    }

    var id: Int { Int(number) }

    var parent: Int? {
        get { parentNumber < 0 ? nil : Int(parentNumber) }
        set { parentNumber = Int32(newValue ?? -1) }
    }

    var kind: Kind { extras?.kind ?? .plain }

    /// Whether the title has replacement marks for bytes that are not UTF-8.
    var isRepaired: Bool { extras?.originalName != nil }

    /// Appends the name exactly as it was read.
    func appendName(to bytes: inout [UInt8]) {
        if let original: [UInt8] = extras?.originalName {
            bytes.append(contentsOf: original)
        } else {
            var text: String = title
            text.withUTF8 { bytes.append(contentsOf: $0) }
        }
    }
}
