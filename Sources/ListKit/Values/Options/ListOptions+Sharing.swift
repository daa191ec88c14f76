#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension ListOptions {
    /// Lists whose options have equal keys behave alike.
    struct SharingKey: Hashable, Sendable {
        fileprivate let switches: [Bool]
        fileprivate let stamps: [Stamp?]
        fileprivate let selectionMode: ListSelectionMode
        fileprivate let loading: ListLoadPolicy
        fileprivate let clock: ObjectIdentifier
        fileprivate let timeZone: TimeZone?
    }

    /// `nil` under path identity, whose ids belong to one list, and for a clock that cannot be told from another.
    var sharingKey: SharingKey? {
        let kind = type(of: clock)
        let isSystems = kind == ContinuousClock.self || kind == SuspendingClock.self
        guard identity != .path, isSystems || kind is AnyClass else { return nil }
        return SharingKey(
            switches: [startsExpanded, isAccordion, selectionOutlivesRows, sortsTitlesNaturally],
            stamps: [closures, matcher.stamp], selectionMode: selectionMode, loading: loading,
            clock: isSystems ? ObjectIdentifier(kind) : ObjectIdentifier(clock as AnyObject), timeZone: timeZone)
    }
}
