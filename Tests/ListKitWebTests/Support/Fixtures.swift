import Foundation

func fixture(_ name: String) throws -> String {
    try String(contentsOf: Programs.tests.appendingPathComponent("Fixtures/\(name)"), encoding: .utf8)
}

func fixtureLines(_ name: String) throws -> [String] {
    try fixture(name).split(separator: "\n").map(String.init)
}
