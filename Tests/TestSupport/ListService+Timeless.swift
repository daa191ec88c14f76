import ListKitTesting

extension ListService {
    /// A list whose time stands still. One of offsets reads its last page again after ten seconds, which on a busy
    /// machine can pass between two lines of a test.
    package static func timeless(source: ListSource, options: ListOptions = ListOptions()) -> ListService {
        var options = options
        options.clock = ManualClock()
        return ListService(source: source, options: options)
    }
}
