import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A JSON value. It is the one form that screens are written from and compared in.
///
/// Code here recurses on nesting, which is bounded: a screen's own shape is fixed, and `depthLimit` caps its fields.
enum JSON: Sendable {
    case null
    case bool(Bool)
    case integer(Int64)
    /// An integer above `Int64.max`.
    case unsigned(UInt64)
    case number(Double)
    /// A number that none of the others holds exactly. It is rare, and would make every value larger.
    indirect case decimal(Decimal)
    case string(String)
    case array([JSON])
    case object([Member])

    struct Member: Sendable, Equatable {
        let name: String
        let value: JSON

        static func == (left: Member, right: Member) -> Bool {
            left.name.hasSameBytes(as: right.name) && left.value == right.value
        }
    }

    /// The deepest nesting of a row's fields.
    static let depthLimit: Int = 32

    /// Makes an object of the members that have a value, in the order given.
    init(_ members: KeyValuePairs<String, JSON?>) {
        var present: [Member] = []
        // A row names many members, and has few of them.
        present.reserveCapacity(min(members.count, 6))
        for case (let name, let value?) in members { present.append(Member(name: name, value: value)) }
        self = .object(present)
    }

    init(_ integer: Int) {
        self = .integer(Int64(integer))
    }

    init(_ texts: [String]) {
        self = .array(texts.map(JSON.string))
    }

    /// Each number has one form, so that a screen is equal to itself decoded. This one must be finite.
    init(number: Double) {
        self = Int64(exactly: number).map(JSON.integer) ?? UInt64(exactly: number).map(JSON.unsigned) ?? .number(number)
    }

    init(decimal: Decimal) {
        let digits = decimal.description
        if let whole = Int64(digits).map(JSON.integer) ?? UInt64(digits).map(JSON.unsigned) {
            self = whole
        } else if let number = Double(digits), digits.utf8.count <= 15 || Decimal(string: number.description) == decimal
        {
            // A `Double` keeps any fifteen digits.
            self = .number(number)
        } else {
            self = .decimal(decimal)
        }
    }

    /// A list is written only when it has elements.
    static func list<Element>(_ elements: [Element], _ value: (Element) -> JSON) -> JSON? {
        elements.isEmpty ? nil : .array(elements.map(value))
    }

    /// A flag is written only when it is set.
    static func flag(_ isSet: Bool) -> JSON? {
        isSet ? .bool(true) : nil
    }
}

extension JSON: Equatable {
    static func == (left: JSON, right: JSON) -> Bool {
        switch (left, right) {
        case (.null, .null): true
        case (.bool(let left), .bool(let right)): left == right
        case (.integer(let left), .integer(let right)): left == right
        case (.unsigned(let left), .unsigned(let right)): left == right
        case (.number(let left), .number(let right)): left == right
        case (.decimal(let left), .decimal(let right)): left == right
        case (.string(let left), .string(let right)): left.hasSameBytes(as: right)
        case (.array(let left), .array(let right)): left == right
        case (.object(let left), .object(let right)): left == right
        default: false
        }
    }
}
