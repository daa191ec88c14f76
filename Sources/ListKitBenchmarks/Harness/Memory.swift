#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

enum Memory {
    /// The bytes that are resident once the allocator has given back what it can.
    static var inUse: Int {
        #if canImport(Darwin)
        return Int(mstats().bytes_used)
        #else
        // Safe: `malloc_trim` has this signature, and Glibc's module does not declare it.
        if let trim = dlsym(nil, "malloc_trim") {
            _ = unsafeBitCast(trim, to: (@convention(c) (Int) -> Int32).self)(0)
        }
        let file = open("/proc/self/statm", O_RDONLY)
        defer { close(file) }
        var text = [UInt8](repeating: 0, count: 128)
        let length = max(read(file, &text, 128), 0)
        let pages = String(decoding: text[..<length], as: UTF8.self).split(separator: " ").dropFirst().first
            .flatMap { Int($0) }
        check(pages != nil, "the resident size could not be read")
        return (pages ?? 0) * Int(getpagesize())
        #endif
    }

    /// The most that this process has had resident.
    static var peak: Int {
        var usage = rusage()
        #if canImport(Darwin)
        getrusage(RUSAGE_SELF, &usage)
        return usage.ru_maxrss
        #elseif canImport(Glibc)
        getrusage(RUSAGE_SELF.rawValue, &usage)
        return usage.ru_maxrss * 1024
        #else
        getrusage(RUSAGE_SELF, &usage)
        return usage.ru_maxrss * 1024
        #endif
    }

    /// How many bytes the value that `make` returns holds on to.
    static func held<Value>(by make: () throws -> Value) rethrows -> Samples {
        let before = inUse
        let value = try make()
        return withExtendedLifetime(value) { Samples([Double(inUse - before)]) }
    }
}
