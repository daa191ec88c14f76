/// Something that a schema says about one field.
public struct ListFieldOption: Sendable {
    let apply: @Sendable (inout Field.Traits) -> Void

    /// A query's text is looked for in this field, which holds text or an integer.
    public static let searched: ListFieldOption = ListFieldOption { $0.isSearched = true }
    /// Rows are counted by their values of this field, which holds text, an integer or a `Bool`.
    public static let faceted: ListFieldOption = ListFieldOption { $0.isFaceted = true }
    /// This number is added up over all the rows that match, and over each group and subtree. See
    /// <doc:Trees#Groups-and-totals>.
    public static let summed: ListFieldOption = ListFieldOption { $0.isSummed = true }
    /// Clients cannot filter by this field.
    public static let unfiltered: ListFieldOption = ListFieldOption { $0.isFiltered = false }
    /// Clients cannot sort by this field.
    public static let unsorted: ListFieldOption = ListFieldOption { $0.isSorted = false }
    /// Clients learn nothing of this field: it is not shown, searched or counted, and only the host's own queries can
    /// filter or sort by it.
    public static let hidden: ListFieldOption = ListFieldOption { $0.isRevealed = false }
    /// A table has no column for this field until its reader chooses one. It can still be filtered and searched.
    public static let unlisted: ListFieldOption = ListFieldOption { $0.isListed = false }
    /// This field holds the row's id. Without this option, the one named `id` does.
    public static let id: ListFieldOption = ListFieldOption { $0.isID = true }

    /// This `Date` is a day with no time, the same for every reader: the one that it falls on in UTC, where a
    /// database's `date` has its midnight.
    public static let day: ListFieldOption = ListFieldOption { $0.isDay = true }

    /// Tables show this number as a size, such as `11.2 MB`.
    public static let bytes: ListFieldOption = ListFieldOption { $0.unit = .bytes }
    /// Tables show this number as a percentage: 0.125 is `12.5%`.
    public static let percent: ListFieldOption = ListFieldOption { $0.unit = .percent }

    /// Tables show this number as an amount of a currency, such as `USD`. If it counts cents, `places` is 2.
    public static func money(_ code: String, places: Int = 0) -> ListFieldOption {
        precondition((0...18).contains(places), "Money has from 0 to 18 decimal places.")
        return ListFieldOption { $0.unit = .money(code: code, places: places) }
    }

    /// Sorts a text field in another order than its usual one. If you give `precedes`, `gt` and `lt` follow it too.
    ///
    /// - Parameters:
    ///   - collation: The database's name for the order, such as `NOCASE` or `en-US-x-icu`.
    ///   - precedes: The order in memory.
    /// - Returns: The option.
    public static func ordered(
        collation: String? = nil, by precedes: (@Sendable (String, String) -> Bool)? = nil
    ) -> ListFieldOption {
        ListFieldOption {
            $0.collation = collation
            $0.precedes = precedes
        }
    }

    /// The column of this `Date` holds its `timeIntervalSince1970`, or whole seconds.
    public static let storedAsSeconds: ListFieldOption = stored(.seconds)
    /// The column of this `Date` holds whole milliseconds since 1970.
    public static let storedAsMilliseconds: ListFieldOption = stored(.milliseconds)

    /// The column of this `Decimal` holds an integer, whose last `places` digits are decimals.
    public static func storedAsInteger(places: Int) -> ListFieldOption { stored(.scaled(places: places)) }

    private static func stored(_ storage: Field.Storage) -> ListFieldOption { ListFieldOption { $0.storage = storage } }
}
