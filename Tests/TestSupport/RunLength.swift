import Foundation

/// What `LISTKIT_LONG` is set to: 1 for the long runs, and more for that many times their seeds.
private let factor: Int? = ProcessInfo.processInfo.environment["LISTKIT_LONG"].flatMap(Int.init)

/// Whether the long runs were asked for.
package var runsLong: Bool { factor != nil }

/// The size of a test that takes seconds: `short`, unless the long runs were asked for.
package func size(short: Int, long: Int) -> Int { runsLong ? long : short }

/// The seeds of a long run: the `rare` ones, which have each found a fault, and then `count` from 1.
package func seeds(_ count: Int, rare: [Int] = []) -> [Int] { rare + (1...max(factor ?? 1, 1) * count) }

/// The seeds of a random test that always runs: `short` of them, unless the long runs were asked for.
package func seeds(short: Int, long: Int) -> [Int] { runsLong ? seeds(long) : seeds(short) }
