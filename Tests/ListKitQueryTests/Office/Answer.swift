import Foundation
import Testing

/// A whole reply, and what a browser would make of it.
struct Answer {
    let status: Int
    let headers: [String: String]
    let text: String

    /// The ids of the table's rows.
    var ids: [Int] { text.matches(of: /<tr data-key="\w+:(\d+)"/).compactMap { Int($0.1) } }
    var alerts: [String] { text.matches(of: /role="alert"[^>]*>([^<]*)/).map { $0.1.unescaped } }
    var chips: [String] { text.matches(of: /class="lk-chip"[^>]*><bdi>([^<]*)/).map { $0.1.unescaped } }
    var headings: [String] { text.matches(of: /<th scope="col"[^>]*>(?:<a [^>]*>)?([^<]+)/).map { $0.1.unescaped } }
    var code: String? { text.firstMatch(of: /"code":"(\w+)"/).map { String($0.1) } }

    /// The text of a column's cells, with plain spaces.
    func cells(_ title: String) -> [String] {
        text.matches(of: /<td[^>]* data-label="([^"]*)"[^>]*>(.*?)<\/td>/).filter { $0.1 == title }.map {
            $0.2.replacing(/<[^>]*>/, with: "").unescaped.replacing(/\s/, with: " ")
        }
    }

    /// What the last form that posts would send, before any button.
    func form() throws -> (action: String, pairs: [(name: String, value: String)]) {
        let form = try #require(text.matches(of: /(?s)<form method="post"[^>]*action="([^"]*)"(.*?)<\/form>/).last)
        let inputs = form.2.matches(of: /<input [^>]*name="([^"]*)"[^>]* value="([^"]*)"/).map { ($0.1, $0.2) }
        let areas = form.2.matches(of: /(?s)<textarea [^>]*name="([^"]*)"[^>]*>\n(.*?)<\/textarea>/).map {
            ($0.1, $0.2)
        }
        let selects = form.2.matches(of: /<select [^>]*?name="([^"]*)"[^>]*>(.*?)<\/select>/).map { select in
            let options = select.2.matches(of: /value="([^"]*)"( selected)?/)
            return (select.1, (options.first { $0.2 != nil } ?? options[0]).1)
        }
        let pairs = (inputs + areas + selects).map { ($0.unescaped, $1.unescaped.replacing(/\R/, with: "\r\n")) }
        return (form.1.unescaped, pairs)
    }

    func box(_ field: String) throws -> String? { try form().pairs.first { $0.name == "set[\(field)]" }?.value }
}

extension StringProtocol {
    var unescaped: String {
        [("lt", "<"), ("gt", ">"), ("quot", "\""), ("#39", "'"), ("#10", "\n"), ("#13", "\r"), ("amp", "&")]
            .reduce(String(self)) { $0.replacingOccurrences(of: "&\($1.0);", with: $1.1) }
    }

    var percentEncoded: String { utf8.map { String(format: "%%%02X", $0) }.joined() }
}
