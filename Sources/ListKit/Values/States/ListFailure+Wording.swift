#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

#if canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

// `localizedDescription` is no help: for a plain Swift error it says only that an operation failed. Network
// errors are told by the domain and code that every `Error` has, so that ListKit need not link what defines them.
extension ListFailure {
    static func message(of error: any Error) -> String {
        if let described = (error as? any LocalizedError)?.errorDescription { return described }
        if let decoding = error as? DecodingError { return message(ofDecoding: decoding) }
        if error is CancellationError { return cancelled }
        if let code = systemCode(of: error) { return systemMessage(code) + "." }
        if let file = fileFault(of: error) { return file.message }
        let detail = userInfo(of: error)?["NSLocalizedDescription"] as? String
        guard let code = networkCode(of: error) else { return detail ?? String(describing: error) }
        return networkFault(code)?.message ?? "The request failed: \(detail ?? "network error \(code)")."
    }

    static func isTransient(_ error: any Error) -> Bool {
        if let own = error as? ListError { return own.kind.isTransient }
        if error is DecodingError || error is EncodingError { return false }
        if let code = systemCode(of: error) { return !lastingSystemCodes.contains(code) }
        return (fileFault(of: error) ?? networkCode(of: error).flatMap(networkFault))?.isTransient != false
    }

    /// Whether the list, the network or the system gave up waiting.
    package var isTimeout: Bool {
        (underlying as? ListError)?.kind == .timedOut || Self.networkCode(of: underlying) == -1001
            || Self.systemCode(of: underlying) == ETIMEDOUT
    }

    private static let cancelled: String = "The request was cancelled."

    private static func networkCode(of error: any Error) -> Int? {
        Underscored.code(of: error, inDomain: "NSURLErrorDomain")
    }

    private static func userInfo(of error: any Error) -> [String: Any]? {
        #if canImport(FoundationEssentials)
        return Underscored.userInfo(of: error)
        #else
        return (error as NSError).userInfo
        #endif
    }

    private static func systemCode(of error: any Error) -> Int32? {
        (error as? POSIXError)?.code.rawValue
            ?? Underscored.code(of: error, inDomain: "NSPOSIXErrorDomain").map(Int32.init(clamping:))
    }

    private static let lastingSystemCodes: [Int32] = [
        ENOENT, EACCES, EPERM, ENOTDIR, EISDIR, ELOOP, ENAMETOOLONG, EROFS,
    ]

    // Safe: the text is copied at once.
    private static func systemMessage(_ code: Int32) -> String { String(cString: strerror(code)) }

    /// The codes are those of `CocoaError.Code`, whose file errors lie below 1024.
    private static func fileFault(of error: any Error) -> (message: String, isTransient: Bool)? {
        // On Linux, the cast alone would take an `NSError` of any domain.
        let own = type(of: error) == CocoaError.self ? error as? CocoaError : nil
        let code = own?.code.rawValue ?? Underscored.code(of: error, inDomain: "NSCocoaErrorDomain")
        guard let code, code < 1024 else { return nil }
        let info = (error as? CocoaError)?.userInfo ?? userInfo(of: error)
        let below = (info?["NSUnderlyingError"] as? any Error).flatMap(systemCode(of:))
        let (cause, isTransient) =
            switch code {
            case 4, 260: ("The file does not exist", false)
            case 257, 513: ("Permission denied", false)
            case 259: ("The file is not in the expected format", false)
            case 261, 264: ("The file is not text in the expected encoding", false)
            case 640: ("The disk is full", true)
            default:
                (
                    below.map(systemMessage) ?? "The file could not be \(code < 512 ? "read" : "written")",
                    below.map(lastingSystemCodes.contains) != true
                )
            }
        let path = info?["NSFilePath"] as? String ?? (info?["NSURL"] as? URL)?.path
        return (cause + (path.map { ": \($0)" } ?? "."), isTransient)
    }

    /// The codes are those of `URLError.Code`.
    private static func networkFault(_ code: Int) -> (message: String, isTransient: Bool)? {
        switch code {
        case -999: (cancelled, true)
        case -1000, -1002: ("The address is not valid.", false)
        case -1001: ("The request timed out.", true)
        case -1003, -1006: ("The server could not be found.", true)
        case -1004: ("The server could not be reached.", true)
        case -1005: ("The connection was lost.", true)
        case -1007: ("The server redirected too many times.", false)
        case -1009: ("There is no network connection.", true)
        case -1011, -1017: ("The server gave no valid answer.", true)
        case -1012, -1013: ("The server needs you to sign in.", false)
        case -1015, -1016: ("The server's answer could not be decoded.", false)
        case -1100: ("The file does not exist.", false)
        case -1101: ("The file is a folder.", false)
        case -1102: ("Permission denied.", false)
        case -1207 ... -1200: ("A secure connection could not be made.", false)
        default: nil
        }
    }

    private static func message(ofDecoding error: DecodingError) -> String {
        switch error {
        case .keyNotFound(let key, let context):
            unreadable("“\(key.stringValue)” is missing.", at: context.codingPath)
        case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
            unreadable(context.debugDescription, at: context.codingPath)
        @unknown default:
            String(describing: error)
        }
    }

    private static func unreadable(_ cause: String, at path: [any CodingKey]) -> String {
        let place = path.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: ".")
        return "The data could not be read\(place.isEmpty ? "" : " at \(place)"): \(cause)"
    }
}
