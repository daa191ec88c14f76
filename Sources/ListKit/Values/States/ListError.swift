/// Something wrong with the data or the request that ListKit was given.
///
/// An edit that cannot be made throws one. One that was worked around is sent to ``ListService/diagnostics``. One
/// that stops a load is the ``ListFailure/underlying`` error.
public struct ListError: Error, Hashable, Sendable, CustomStringConvertible {
    /// What kind of thing went wrong.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        /// A name that stays the same across releases.
        public let rawValue: String

        /// The kind with this name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The name.
        public var description: String { rawValue }

        /// An id was already there.
        public static let repeatedID: Kind = Kind(rawValue: "repeatedID")
        /// No row has this id.
        public static let unknownID: Kind = Kind(rawValue: "unknownID")
        /// Several rows have this id; use ``ListRow/id``.
        public static let ambiguousID: Kind = Kind(rawValue: "ambiguousID")
        /// No row has this key.
        public static let unknownKey: Kind = Kind(rawValue: "unknownKey")
        /// Two types have one name, so their keys can clash; give one of them a kind.
        public static let kindClash: Kind = Kind(rawValue: "kindClash")
        /// A row names a parent that does not exist.
        public static let orphan: Kind = Kind(rawValue: "orphan")
        /// A row would be its own ancestor.
        public static let cycle: Kind = Kind(rawValue: "cycle")
        /// An index or offset lies outside the rows.
        public static let outOfRange: Kind = Kind(rawValue: "outOfRange")
        /// The list does not allow this now, or not for this row.
        public static let refused: Kind = Kind(rawValue: "refused")
        /// An action is of no known kind, or lacks something that its kind needs.
        public static let invalidAction: Kind = Kind(rawValue: "invalidAction")
        /// Stored data is of a format version that this release does not know.
        public static let unknownVersion: Kind = Kind(rawValue: "unknownVersion")
        /// Some stored data is cut or damaged, or no longer decodes.
        public static let damagedData: Kind = Kind(rawValue: "damagedData")
        /// Another outbox has the file open, in this process or another.
        public static let inUse: Kind = Kind(rawValue: "inUse")
        /// A cursor's text is not one that the source gives out.
        public static let invalidCursor: Kind = Kind(rawValue: "invalidCursor")
        /// The source gave a cursor that it had given before.
        public static let repeatedCursor: Kind = Kind(rawValue: "repeatedCursor")
        /// Too many pages in a row added nothing.
        public static let emptyPages: Kind = Kind(rawValue: "emptyPages")
        /// So many rows are newer than the loaded ones that they were not all read. A refresh starts again from them.
        public static let gap: Kind = Kind(rawValue: "gap")
        /// The source contradicted itself.
        public static let inconsistentSource: Kind = Kind(rawValue: "inconsistentSource")
        /// Expanding stopped at its limit of nodes.
        public static let nodeLimit: Kind = Kind(rawValue: "nodeLimit")
        /// A filter, a sort or a search names something that the schema does not allow, or is over a limit.
        public static let invalidQuery: Kind = Kind(rawValue: "invalidQuery")
        /// A query that the source does not answer needs more rows than ``ListLoadPolicy/readLimit``.
        public static let readLimit: Kind = Kind(rawValue: "readLimit")
        /// A row is no longer as it was when an edit of it was made, so the edit was not saved.
        public static let conflict: Kind = Kind(rawValue: "conflict")
        /// A search found nothing among rows that have no title but their ids.
        public static let untitled: Kind = Kind(rawValue: "untitled")
        /// The source took longer than the policy allows.
        public static let timedOut: Kind = Kind(rawValue: "timedOut")

        var isTransient: Bool { self == .timedOut || self == .emptyPages || self == .nodeLimit }
    }

    /// What kind of thing went wrong.
    public let kind: Kind
    /// The rows that it concerns.
    public let ids: [ListID]
    /// A sentence that names the cause and the first few ids.
    public let description: String

    package init(_ kind: Kind, _ cause: String, ids: [ListID] = []) {
        let named = ids.prefix(8).map(\.description).joined(separator: ", ")
        let more = ids.count > 8 ? " and \(ids.count - 8) more" : ""
        self.kind = kind
        self.ids = ids
        self.description = ids.isEmpty ? "\(cause)." : "\(cause): \(named)\(more)."
    }
}
