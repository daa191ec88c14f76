import Foundation
import TestSupport
import Testing

@Suite struct FolderTests {
    static let setup = "mkdir -p d/a/deep d/empty; touch d/a/deep/x d/B d/.hidden; ln -s a d/link; ln -s .. d/a/up"

    @Test(arguments: [
        ("listview d --format plain --depth 1", "d/.hidden d/a d/B d/empty d/link"),
        ("listview d/a/ --format plain", "d/a/deep d/a/deep/x d/a/up"),
        ("listview d/link --format plain --depth 2", "d/link/deep d/link/deep/x d/link/up"),
        ("cd d/a/deep; listview --format plain", "./x"),
        ("listview d --format plain --depth 1 --search X", "d/a d/a/deep d/a/deep/x"),
    ])
    func printsPathsAsFindDoes(script: String, paths: String) throws {
        let output = paths.split(separator: " ").map { $0 + "\n" }.joined()
        #expect(try Workspace(Self.setup).run(script) == Workspace.Result(output: output))
    }

    @Test func linksAreShownAndNotFollowed() throws {
        #expect(try Workspace(Self.setup).run("listview d/a").output == "▾ deep\n└── x\n  up -> ..\n")
    }

    @Test func anEmptyFolderIsStatusOne() throws {
        #expect(try Workspace().run("listview . --format plain") == Workspace.Result(status: 1))
    }

    #if os(Linux)
    @Test func awkwardNamesAndVeryLongPathsAgreeWithFind() throws {
        let workspace = try Workspace(
            #"""
            mkdir d; cd d
            for name in 'a\377' 'a\376' '\303\251' 'e\314\201' 'two\nlines' ' ' '...'; do
                mkdir "$(printf "$name")"; touch "$(printf "$name")/f"
            done
            mkdir -p $(printf '%0200d/' $(seq 45))
            """#)
        let result = try workspace.run(
            "listview d --print0 | sort -z >ours; find d -mindepth 1 -print0 | sort -z | cmp - ours")
        #expect(result.status == 0)
        #expect(workspace.read("ours").split(separator: "\0").count == 59)
        #expect(result.errors.split(separator: "\n").count == 1)
    }

    @Test(.enabled(if: runsLong, "needs LISTKIT_LONG=1"))
    func aFolderPastTheNestingLimitIsAnError() throws {
        let result = try Workspace("mkdir -p $(printf 'd/%.0s' $(seq 1010))").run("listview d --format plain >rows")
        #expect(result.status == 2)
        #expect(result.errors.hasPrefix("listview: d: ") && result.errors.contains("limit"))
    }
    #endif

    @Test(.enabled(if: getuid() != 0 || Program.exists("setpriv"), "root reads every folder, so it needs setpriv"))
    func anUnreadableFolderIsAnErrorRowAndTheRestPrints() throws {
        let workspace = try Workspace("mkdir -p d/shut; touch d/z; chmod 0 d/shut")
        // Without its capabilities, root is held to the permissions like any other owner.
        let listview = (getuid() == 0 ? "setpriv --bounding-set=-all --inh-caps=-all " : "") + "listview"
        let errors = "listview: d/shut: Permission denied\n"
        #expect(
            try workspace.run("\(listview) d --format plain")
                == Workspace.Result(output: "d/shut\nd/z\n", errors: errors, status: 2))
        #expect(try workspace.run("\(listview) d").output == "▾ shut\n└── Error: Permission denied\n  z\n")
        #expect(try workspace.run("\(listview) d/shut") == Workspace.Result(errors: errors, status: 2))
    }

    @Test(.enabled(if: Program.exists("tree"), "needs tree"))
    func treeJSONGivesTheFoldersTree() throws {
        let workspace = try Workspace(Self.setup)
        let found = try workspace.run("find d | sort")
        #expect(try workspace.run("tree -aJ --noreport d | listview --format plain | sort") == found)
    }
}
