#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

/// One workload: a name to run it by, and the comparisons that it makes.
struct Benchmark: Sendable {
    let name: String
    let measure: @Sendable () async throws -> [Comparison]

    init(_ name: String, measure: @escaping @Sendable () async throws -> [Comparison]) {
        self.name = name
        self.measure = measure
    }

    /// Runs the benchmarks that `arguments` name, or all, and prints a table.
    static func run(_ benchmarks: [Benchmark], arguments: [String]) async {
        let names = benchmarks.map(\.name)
        if let unknown = arguments.first(where: { !names.contains($0) }) {
            let isHelp = unknown == "--help" || unknown == "-h"
            let usage =
                "usage: swift run -c release ListKitBenchmarks [NAME...]\nnames: \(names.joined(separator: " "))"
            print(isHelp ? usage : "There is no benchmark called “\(unknown)”.\n\(usage)")
            exit(isHelp ? 0 : 2)
        }
        #if DEBUG
        print("This is a debug build, so the figures mean nothing. Add -c release.\n")
        #endif
        print(Comparison.tableHeader)
        for benchmark in benchmarks where arguments.isEmpty || arguments.contains(benchmark.name) {
            do {
                for comparison in try await benchmark.measure() { print(comparison.tableRow) }
            } catch {
                check(false, "\(benchmark.name) threw \(error)")
            }
            fflush(nil)
        }
        print("\nPeak memory of this process: \(Unit.bytes.format(Double(Memory.peak)))")
    }
}

/// Stops the run if a result is wrong. Checking each one also keeps the optimiser from dropping the work.
func check(_ isRight: Bool, _ what: @autoclosure () -> String) {
    guard !isRight else { return }
    print("Wrong result: \(what())")
    exit(1)
}
