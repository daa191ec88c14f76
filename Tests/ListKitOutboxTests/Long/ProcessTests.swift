import Foundation
import ListKitTesting
import TestSupport
import Testing

/// A real process with an outbox, which reports what it adds and what its server gets.
@Suite(.timeLimit(.minutes(20))) struct ProcessTests {
    /// It takes each key once.
    struct Server {
        var keys: Set<Substring> = []
        var taken: [Int] = []
        var added: [Int] = []
        var faults: [String] = []

        mutating func hear(_ output: String) {
            for line in output.split(separator: "\n") {
                let words = line.split(separator: " ")
                guard let number = Int(words[1]) else {
                    faults.append(String(line))
                    continue
                }
                if words[0] == "added" { added.append(number) }
                guard words[0] == "sent", keys.insert(words[2]).inserted else { continue }
                taken.append(number)
                if words.count > 3, words[3] != "saved-\(number - 1)" { faults.append(String(line)) }
            }
        }
    }

    let folder = Folder()
    let program = Bundle(for: Folder.self).productsFolder.appending(path: "OutboxProcess").path

    /// Kills the process as soon as it has printed some lines, and gives all that it printed.
    func run(from number: Int, killingAfter lineCount: Int) async throws -> String {
        try await onOwnThread { [program, file = folder.file.path] in
            let (process, pipe) = try Program([program, file, "\(number)"]).start()
            var output = Data()
            while output.count(where: { $0 == 10 }) < lineCount {
                let more = pipe.availableData
                guard !more.isEmpty else { break }
                output += more
            }
            kill(process.processIdentifier, SIGKILL)
            output += try pipe.readToEnd() ?? Data()
            process.waitUntilExit()
            return String(decoding: output, as: UTF8.self)
        }
    }

    @Test func afterKillsAtRandomTheServerHasEveryEditThatWasAddedOnceAndInOrder() async throws {
        var (server, random) = (Server(), SeededGenerator(seed: 1))
        let kills = 200
        for round in 0..<kills {
            server.hear(try await run(from: round * 10_000, killingAfter: Int.random(in: 0...40, using: &random)))
        }
        server.hear(try await Program([program, folder.file.path, "drain"]).output())

        #expect(server.faults.isEmpty)
        #expect(server.added.count > 3 * kills)
        #expect(Set(server.added).subtracting(server.taken).isEmpty)
        #expect(zip(server.taken, server.taken.dropFirst()).allSatisfy(<))
        #expect(try Data(contentsOf: folder.file).isEmpty)
    }

    @Test func anotherProcessCannotHaveTheFile() async throws {
        let outbox = try ListOutbox(ListFeed<Job>(), file: folder.file) { (_: JobEdit, _) in }
        let output = try await Program([program, folder.file.path, "drain"]).output()
        #expect(output == "failed Another outbox has the file \(folder.file.path) open.\n")
        withExtendedLifetime(outbox) {}
    }

    /// No kill can show this, as the system's cache outlives the process.
    @Test(.enabled(if: Program(["strace", "-o", "/dev/null", "true"]).succeeds(), "needs strace"))
    func anEditIsFlushedToTheDiskBeforeAddReturns() async throws {
        try FileManager.default.createDirectory(at: folder.url, withIntermediateDirectories: true)
        let trace = folder.url.appending(path: "trace")
        // The limit on a file's size ends the program after a few edits.
        let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$1\" 0"
        let strace = ["strace", "-f", "-e", "trace=pwrite64,fsync,write", "-o", trace.path]
        _ = try await Program(strace + ["sh", "-c", script, program, folder.file.path]).output()

        var (lastCalls, beforeReturning) = ([Substring: Substring](), Set<Substring?>())
        for line in try String(contentsOf: trace, encoding: .utf8).split(separator: "\n") {
            let words = line.split { $0 == " " || $0 == "(" }
            if words[1] == "pwrite64" || words[1] == "fsync" { lastCalls[words[0]] = words[1] }
            if line.contains(#"write(1, "added"#) { beforeReturning.insert(lastCalls.removeValue(forKey: words[0])) }
        }
        #expect(beforeReturning == ["fsync"])
    }

    @Test func aFullDiskMakesAddThrowAndChangesNothing() async throws {
        // The limit on a file's size stands in for the disk's. It is reached in the middle of a line.
        let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" \"$1\" 0"
        var server = Server()
        server.hear(try await Program(["sh", "-c", script, program, folder.file.path]).output())
        let rest = try await Program([program, folder.file.path, "drain"]).output()
        server.hear(rest)

        #expect(server.faults == ["failed The file \(folder.file.path) could not be written: File too large."])
        #expect(rest.contains("opened 0"))
        #expect(server.taken == server.added)
    }
}

extension Bundle {
    fileprivate var productsFolder: URL {
        bundleURL.pathExtension == "xctest" ? bundleURL.deletingLastPathComponent() : bundleURL
    }
}
