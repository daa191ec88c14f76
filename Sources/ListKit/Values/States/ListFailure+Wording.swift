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
        // Safe: the text is copied at once.
        if let posix = error as? POSIXError { return "\(String(cString: strerror(posix.code.rawValue)))." }
        if let file = error as? CocoaError, let cause = cause(of: file.code) {
            return cause + (file.filePath.map { ": \($0)" } ?? ".")
        }
        let detail = userInfo(of: error)?["NSLocalizedDescription"] as? String
        guard let code = networkCode(of: error) else { return detail ?? String(describing: error) }
        return networkFault(code)?.message ?? "The request failed: \(detail ?? "network error \(code)")."
    }

    static func isTransient(_ error: any Error) -> Bool {
        if let own = error as? ListError { return own.kind.isTransient }
        return networkCode(of: error).flatMap(networkFault)?.isTransient != false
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

    private static func cause(of code: CocoaError.Code) -> String? {
        switch code {
        case .fileNoSuchFile, .fileReadNoSuchFile: "The file does not exist"
        case .fileReadNoPermission, .fileWriteNoPermission: "Permission denied"
        default: nil
        }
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
