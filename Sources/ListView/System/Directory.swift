/// Lists one folder of the file system.
enum Directory {
    struct Item {
        let name: [UInt8]
        let isFolder: Bool
        var linkTarget: String?
    }

    /// The folder's items, in no particular order. Links among them are not followed.
    static func items(at path: [UInt8]) throws -> [Item] {
        let number: Int32 = try openFolder(path)
        guard let stream = fdopendir(number) else {
            defer { close(number) }
            throw Problem.system()
        }
        defer { closedir(stream) }
        var items: [Item] = []
        while true {
            errno = 0
            guard let record: UnsafeMutablePointer<dirent> = readdir(stream) else {
                guard errno == 0 else { throw Problem.system() }
                return items
            }
            // Safe: the name is terminated, and the record stays valid until the next `readdir`. It is read in place
            // because a record is only as long as its name.
            let name: UnsafePointer<CChar> = (UnsafeRawPointer(record) + nameOffset).assumingMemoryBound(to: CChar.self)
            let bytes: [UInt8] = Array(UnsafeRawBufferPointer(start: name, count: strlen(name)))
            guard bytes.count > 2 || !bytes.allSatisfy({ $0 == .dot }) else { continue }
            items.append(item(named: bytes, type: Int(record.pointee.d_type), in: number))
        }
    }

    private static let nameOffset: Int = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0

    private static func item(named name: [UInt8], type: Int, in folder: Int32) -> Item {
        var isFolder: Bool = type == DT_DIR
        var isLink: Bool = type == DT_LNK
        // Some file systems leave the type out of the listing.
        var status: stat = stat()
        if type == DT_UNKNOWN, name.withCString({ fstatat(folder, $0, &status, AT_SYMLINK_NOFOLLOW) }) == 0 {
            (isFolder, isLink) = (status.isType(S_IFDIR), status.isType(S_IFLNK))
        }
        guard isLink else { return Item(name: name, isFolder: isFolder) }
        var target: [CChar] = Array(repeating: 0, count: Int(PATH_MAX))
        let length: Int = name.withCString { readlinkat(folder, $0, &target, Int(PATH_MAX)) }
        let bytes: [UInt8] = target.prefix(max(length, 0)).map { UInt8(truncatingIfNeeded: $0) }
        return Item(name: name, isFolder: false, linkTarget: bytes.text)
    }

    /// Opens a path of any length, by taking one that is too long for the system in several steps.
    private static func openFolder(_ path: [UInt8]) throws -> Int32 {
        var folder: Int32 = AT_FDCWD
        var rest: ArraySlice<UInt8> = path[...]
        repeat {
            let cut: Int? = rest.count < PATH_MAX ? nil : rest.prefix(Int(PATH_MAX) - 1).lastIndex(of: .slash)
            let step: [UInt8] = Array(rest[..<(cut.map { $0 + 1 } ?? rest.endIndex)])
            let next: Int32 = step.withCString { openat(folder, $0, O_RDONLY | O_DIRECTORY | O_CLOEXEC) }
            let code: Int32 = errno
            if folder != AT_FDCWD { close(folder) }
            guard next >= 0 else { throw Problem.system(code) }
            folder = next
            rest = rest.dropFirst(step.count).drop { $0 == .slash }
        } while !rest.isEmpty
        return folder
    }
}
