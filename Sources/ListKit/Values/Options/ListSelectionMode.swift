/// How many rows can be selected at once.
public enum ListSelectionMode: Sendable {
    /// No row can be selected.
    case none
    /// Selecting a row deselects the one before.
    case single
    /// Any number of rows can be selected.
    case multiple
}

/// How many of a parent's selectable descendants are selected.
public enum ListSelectionCoverage: Sendable {
    /// Not one, or it has no descendants.
    case noneSelected
    /// At least one, but not all.
    case someSelected
    /// Every one. A parent with descendants that have not loaded is not covered by the loaded ones alone.
    case allSelected
}
