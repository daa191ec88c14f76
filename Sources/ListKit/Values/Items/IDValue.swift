#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A model's id with its type erased. Integers, strings and UUIDs stay inline, since `AnyHashable` is slow.
enum IDValue: Hashable, Sendable {
    case integer(Int)
    case string(String)
    case uuid(UInt64, UInt64)
    case other(OtherID)

    init<ID: Hashable & Sendable>(_ id: ID) {
        // Safe: each cast follows a check that the two types are the same, or a UUID is read as its 16 bytes.
        if ID.self == Int.self {
            self = .integer(unsafeBitCast(id, to: Int.self))
        } else if ID.self == String.self {
            self = .string(unsafeBitCast(id, to: String.self))
        } else if ID.self == UUID.self {
            let halves = unsafeBitCast(unsafeBitCast(id, to: UUID.self).uuid, to: Halves.self)
            self = .uuid(halves.0, halves.1)
        } else if let integer = Self.integer(id) {
            self = .integer(integer)
        } else {
            self = .other(OtherID.Typed(id))
        }
    }

    private typealias Halves = (UInt64, UInt64)

    /// Integers of every width are one kind of id, so that a literal finds a row whose id is an `Int64`.
    private static func integer<ID>(_ id: ID) -> Int? {
        func exactly<Integer: BinaryInteger>(_: Integer.Type) -> Int? {
            // Safe: the cast follows a check that the two types are the same.
            ID.self == Integer.self ? Int(exactly: unsafeBitCast(id, to: Integer.self)) : nil
        }
        return exactly(Int32.self) ?? exactly(Int64.self) ?? exactly(UInt32.self) ?? exactly(UInt64.self)
            ?? exactly(UInt.self) ?? exactly(Int16.self) ?? exactly(UInt16.self) ?? exactly(Int8.self)
            ?? exactly(UInt8.self)
    }

    var base: any Hashable & Sendable {
        switch self {
        case .integer(let value): value
        case .string(let value): value
        // Safe: the halves are the 16 bytes of a UUID.
        case .uuid(let first, let second): UUID(uuid: unsafeBitCast((first, second), to: uuid_t.self))
        case .other(let other): other.base
        }
    }

    var text: String {
        switch self {
        case .integer(let value): String(value)
        case .string(let value): value
        case .uuid, .other: (base as? any OptionalID)?.text ?? String(describing: base)
        }
    }

    /// A hash that is seeded per process, as ids come from outside.
    ///
    /// Integers in one run of 16 get neighbouring hashes, so a page of consecutive ids copies few table pages.
    func tableHash(salt: UInt64) -> UInt32 {
        switch self {
        case .integer(let value):
            Self.mix(UInt64(truncatingIfNeeded: value >> 4), salt) &+ UInt32(truncatingIfNeeded: value & 15)
        case .uuid(let first, let second): Self.mix(first, second ^ salt)
        case .string(let value): Self.mix(UInt64(truncatingIfNeeded: value.hashValue), salt)
        case .other(let other): Self.mix(UInt64(truncatingIfNeeded: other.hashValue), salt)
        }
    }

    private static let seeds: (UInt64, UInt64) = (.random(in: .min ... .max), .random(in: .min ... .max))

    static func mix(_ first: UInt64, _ second: UInt64) -> UInt32 {
        let wide = (first ^ seeds.0).multipliedFullWidth(by: second ^ seeds.1)
        let again = (wide.high ^ wide.low).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        return UInt32(truncatingIfNeeded: again.high ^ again.low)
    }
}

/// An id of any other `Hashable` type.
// Unchecked: neither this class nor its one subclass has mutable state.
class OtherID: Hashable, @unchecked Sendable {
    var base: any Hashable & Sendable { 0 }

    func hash(into hasher: inout Hasher) {}

    func isEqual(to other: OtherID) -> Bool { false }

    static func == (left: OtherID, right: OtherID) -> Bool { left.isEqual(to: right) }

    // Unchecked: its one property is a `Sendable` constant.
    final class Typed<ID: Hashable & Sendable>: OtherID, @unchecked Sendable {
        private let id: ID

        init(_ id: ID) { self.id = id }

        override var base: any Hashable & Sendable { id }

        override func hash(into hasher: inout Hasher) { id.hash(into: &hasher) }

        override func isEqual(to other: OtherID) -> Bool { (other as? Typed<ID>)?.id == id }
    }
}

/// Lets an optional id or section key read as its value does, and not as `Optional(…)`.
private protocol OptionalID {
    var text: String { get }
}

extension Optional: OptionalID {
    fileprivate var text: String { map { String(describing: $0) } ?? "" }
}
