import Foundation
import ListKitTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct FileTests {
    let folder = Folder()
    let edits: [JobEdit] = [.delete(1), .place(2, column: "a\n“b”", rank: 0.1), .finishAll]

    /// Its clock never moves, and its server never answers.
    func open<Mutation: ListMutation>(_ type: Mutation.Type = JobEdit.self, at file: URL? = nil) throws -> ListOutbox<
        Mutation
    > {
        try ListOutbox(ListFeed(), file: file ?? folder.file, clock: ManualClock()) { (_: Mutation, _) in
            throw SimulatedError()
        }
    }

    func written() throws -> Data {
        let outbox = try open()
        for edit in edits { try outbox.add(edit, after: .seconds(1)) }
        return try Data(contentsOf: folder.file)
    }

    func names() throws -> [String] { try FileManager.default.contentsOfDirectory(atPath: folder.url.path).sorted() }

    @Test func version1OpensWholeAndIsWhatIsWritten() throws {
        let fixture = try Data(
            contentsOf: URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Fixtures/outbox-v1.txt"))
        let line = try String(decoding: written(), as: UTF8.self).split(separator: "\n")[0]
        #expect(
            line.wholeMatch(of: /[0-9a-f]{8} \{"edit":\{"delete":\{"_0":1\}\},"key":"[0-9A-F-]{36}","version":1\}/)
                != nil)
        try fixture.write(to: folder.file)
        let outbox = try open()
        #expect(outbox.initialDiagnostics.isEmpty)
        #expect(
            outbox.waiting.map(\.mutation) == [
                .finish(7, true), .finish(7, false), .add(Job(id: -1, rank: 1.5, column: "café")),
            ])
        #expect(outbox.waiting.map(\.id.uuidString.last) == ["2", "3", "4"])
        try outbox.discard(outbox.waiting[0])
        #expect(outbox.waiting.count == 1)
    }

    @Test func aCutAnywhereLosesOnlyWhatWasCutOff() throws {
        let whole = try written()
        let ends = whole.indices.filter { whole[$0] == 10 && $0 > 0 && whole[$0 - 1] != 10 }
        for size in stride(from: 0, through: whole.count, by: size(short: 5, long: 1)) {
            try whole.prefix(size).write(to: folder.file)
            var outbox = try Optional(open())
            let kept = Array(edits.prefix(ends.count { $0 <= size }))
            try outbox?.add(.delete(9), after: .seconds(1))
            outbox = nil
            #expect(try open().waiting.map(\.mutation) == kept + [.delete(9)], "\(size)")
        }
    }

    @Test(arguments: [0x00, 0x0A, 0x0D, 0x2D, 0x31, 0xFF] as [UInt8])
    func aDamagedByteLosesAtMostItsOwnEditAndThatIsReported(byte: UInt8) throws {
        let whole = try written()
        for index in stride(from: 0, to: whole.count, by: size(short: 11, long: 1)) {
            var damaged = whole
            damaged[index] = byte
            try damaged.write(to: folder.file)
            let outbox = try open()
            let kept = outbox.waiting.map(\.mutation)
            #expect(kept.count >= 2 && kept == edits.filter(kept.contains), "\(index)")
            #expect(kept.count == 3 || outbox.initialDiagnostics.first?.kind == .damagedData, "\(index)")
        }
    }

    @Test func aCaseThatTheAppHasRemovedIsSetAsideOnceAndReported() throws {
        enum Later: ListMutation, Equatable {
            case delete(Int)
            case finishAll

            func apply(to jobs: inout ListEdits<Job>) {}
        }
        _ = try written()
        var outbox = try Optional(open(Later.self))
        #expect(outbox?.waiting.map(\.mutation) == [.delete(1), .finishAll])
        #expect(
            outbox?.initialDiagnostics.map { $0.description.hasPrefix("Line 4 of \(folder.file.path) was moved") } == [
                true
            ])
        #expect(try String(contentsOf: folder.url.appending(path: "edits.damaged"), encoding: .utf8).contains("“b”"))
        outbox = nil
        #expect(try open(Later.self).initialDiagnostics.isEmpty)
    }

    /// So a kill in the middle of it leaves either the old file or the new.
    @Test func aRewriteChangesNoByteOfTheOldFile() throws {
        let damaged = try Data("junk\n".utf8) + written()
        try damaged.write(to: folder.file)
        let old = try FileHandle(forReadingFrom: folder.file)
        #expect(try open().waiting.map(\.mutation) == edits)
        #expect(try Data(contentsOf: folder.file) != damaged)
        #expect(try old.readToEnd() == damaged)
    }

    @Test func anErrorOfTheAppsOwnInDecodingSetsOnlyThatEditAside() throws {
        struct Strict: ListMutation {
            init(from decoder: any Decoder) throws {
                if try JobEdit(from: decoder) == .finishAll { throw SimulatedError() }
            }

            func apply(to jobs: inout ListEdits<Job>) {}
        }
        _ = try written()
        #expect(try open(Strict.self).waiting.count == 2)
    }

    @Test func lineEndsAndRepeatsThatACopyBringsLoseNothing() throws {
        let text = try String(decoding: written(), as: UTF8.self)
        for copy in [
            text.replacing("\n", with: " \r\n"), text.replacing("\n", with: "\r"), "\u{FEFF}" + text, text + text,
        ] {
            try Data(copy.utf8).write(to: folder.file)
            #expect(try open().waiting.map(\.mutation) == edits)
        }
    }

    @Test func anUndoneEditStaysUndoneWhateverIsCutOff() throws {
        var outbox = try Optional(open())
        let first = try outbox?.add(.delete(1), after: .seconds(1))
        try outbox?.add(.delete(2))
        let size = try Data(contentsOf: folder.file).count
        first?.undo()
        outbox = nil
        try Data(contentsOf: folder.file).prefix(size).write(to: folder.file)
        #expect(try open().waiting.map(\.mutation) == [.delete(2)])
    }

    @Test func aLaterVersionIsRefusedAndLeftAsItIs() throws {
        let json = #"{"version":2}"#
        let sum = SHA256.digest(Array(json.utf8)).prefix(4).map { String(format: "%02x", $0) }.joined()
        let contents = try Data("junk\n".utf8) + written() + Data("\(sum) \(json)\n".utf8)
        try contents.write(to: folder.file)
        #expect(throws: ListError.self) { try open() }
        #expect(try Data(contentsOf: folder.file) == contents)
    }

    /// Writes a file of edits with right checksums. Each is the inverse of the one whose index is given.
    func write(undoing originals: [Int]) throws {
        let keys = originals.map { _ in UUID() }
        let lines = zip(keys, originals).map { key, original in
            let json = #"{"edit":{"finishAll":{}},"key":"\#(key)","undoes":"\#(keys[original])","version":1}"#
            return SHA256.digest(Array(json.utf8)).prefix(4).map { String(format: "%02x", $0) }.joined() + " " + json
        }
        try FileManager.default.createDirectory(at: folder.url, withIntermediateDirectories: true)
        try Data(lines.joined(separator: "\n").utf8).write(to: folder.file)
    }

    @Test(arguments: [[0], [1, 0], [2, 0, 1]])
    func editsThatUndoEachOtherInACircleCanBeDiscarded(originals: [Int]) throws {
        try write(undoing: originals)
        let outbox = try open()
        #expect(outbox.waiting.count == originals.count)
        try outbox.discard(outbox.waiting[0])
        #expect(outbox.waiting.isEmpty)
    }

    @Test func onlyItsOwnerCanReadItAndAResetLeavesNothing() throws {
        try (written() + Data("junk".utf8)).write(to: folder.file)
        try FileManager.default.setAttributes([.posixPermissions: 0o644], ofItemAtPath: folder.file.path)
        let outbox = try open()
        func attributes(_ key: FileAttributeKey) throws -> [Int?] {
            try names().map {
                try (FileManager.default.attributesOfItem(atPath: folder.url.path + "/" + $0)[key] as? NSNumber)?
                    .intValue
            }
        }
        #expect(try attributes(.posixPermissions) == [0o600, 0o600, 0o600])
        try outbox.reset()
        #expect(try names() == ["edits", "edits.lock"])
        #expect(try attributes(.size) == [0, 0])
    }

    @Test func oneOutboxHasAFileAtATimeByAnyName() throws {
        var first = try Optional(open())
        let link = folder.url.appending(path: "link")
        try FileManager.default.createSymbolicLink(at: link, withDestinationURL: folder.file)
        for name in [folder.file, link] {
            #expect(#expect(throws: ListError.self) { try open(at: name) }?.kind == .inUse)
        }
        try first?.add(.delete(1))
        first = nil
        #expect(try open(at: link).waiting.count == 1)
    }

    @Test func aFolderInItsPlaceIsAnErrorThatNamesIt() throws {
        try FileManager.default.createDirectory(at: folder.file, withIntermediateDirectories: true)
        let failure = #expect(throws: ListFailure.self) { try open() }
        #expect(failure?.message == "The file \(folder.file.path) could not be opened: Is a directory.")
    }

    @Test func theFileStaysSmallBehindAnEditThatIsStuck() throws {
        var outbox = try Optional(open())
        try outbox?.add(.delete(1), after: .seconds(1))
        for _ in 1...1_100 { try outbox?.add(.delete(2)).undo() }
        try outbox?.add(.delete(3))
        outbox = nil
        #expect(try Data(contentsOf: folder.file).count < 20_000)
        #expect(try open().waiting.map(\.mutation) == [.delete(1), .delete(3)])
    }
}
