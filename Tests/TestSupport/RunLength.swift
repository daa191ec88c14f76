import Foundation

/// What `LISTKIT_LONG` is set to: 1 for the long runs, and more for that many times their seeds.
private let factor: Int? = ProcessInfo.processInfo.environment["LISTKIT_LONG"].flatMap(Int.init)

/// Whether the long runs were asked for.
package var runsLong: Bool { factor != nil }

/// The size of a test that takes seconds: `short`, unless the long runs were asked for.
package func size(short: Int, long: Int) -> Int { runsLong ? long : short }

/// The seeds of a random test, from 1.
package func seeds(short: Int, long: Int) -> [Int] { Array(1...(factor.map { max($0, 1) * long } ?? short)) }
