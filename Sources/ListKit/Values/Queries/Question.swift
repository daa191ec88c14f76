#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// All that a list asks of its source: a text, the terms of a query, and the host's own parameters.
///
/// Rows answer one question. When any part of it changes, the newest wins and the old rows never pass for its answer.
package struct Question: Hashable, Sendable {
    package var text: String
    /// `nil` for a list that knows no schema.
    @OutOfLine package var terms: Terms?
    private var parameters: OtherID?

    package init(text: String = "", terms: Terms? = nil) {
        self.text = text
        self.terms = terms
    }

    /// Whether the reader has narrowed the list, so that no rows means no matches.
    package var isNarrowed: Bool { !text.isEmpty || terms?.conditions.contains(where: \.field.isFilterable) == true }

    package var isGrouped: Bool { terms?.groups.isEmpty == false }

    var hasParameters: Bool { parameters != nil }

    var parametersHash: Int? {
        parameters.map { parameters in
            var hasher = Hasher()
            hasher.combine(parameters)
            return hasher.finalize()
        }
    }

    func searching(_ text: String) -> Question {
        var question = self
        question.text = text
        return question
    }

    /// This question with another query or text if `value` is one, and otherwise with other parameters. `zone` is for a
    /// query that names none.
    func asking(_ value: some Hashable & Sendable, in zone: TimeZone? = nil) -> Question {
        var question = self
        if let query = value as? any AnyListQuery {
            question.terms = query.terms
            question.terms?.readersZone = query.terms.readersZone ?? zone
            question.text = query.text
        } else if let text = value as? any StringProtocol {
            question = searching(String(text))
        } else {
            question.parameters = OtherID.Typed(value)
        }
        return question
    }

    /// Whether a row that was made for another question may answer this one. Only the source can match a text.
    func admits(_ item: AnyListItem, madeUnder old: Question) -> Bool {
        guard parameters == old.parameters else { return false }
        return terms == old.terms || terms?.admits(item) ?? true
    }

    /// The reverse of `asking(_:)`.
    func parameters<Value>(as type: Value.Type) -> Value? {
        // Giving nil here would have a source read every folder or account in place of one.
        precondition(
            !(type is any StringProtocol.Type),
            "A text that is given to load(_:) is the query's text. Give your parameters a type of their own.")
        if let query = type as? any AnyListQuery.Type { return query.init(self) as? Value }
        return parameters?.base as? Value
    }

    /// The text and the terms as bytes, to bind a cursor to. Stored cursors depend on them. Only a day and the instant
    /// at which it starts give the same.
    package var signature: String {
        let conditions = (terms?.conditions ?? []).map {
            String(packing: [$0.field.name, $0.test.rawValue] + $0.exactValues.map { $0?.text })
        }
        let groups = terms?.groups.map(\.text) ?? []
        return String(packing: [text, String(packing: terms?.order.map(\.text) ?? [])] + conditions + groups)
    }

    package static func == (left: Question, right: Question) -> Bool {
        left.text == right.text && left.terms == right.terms && left.parameters == right.parameters
    }

    package func hash(into hasher: inout Hasher) {
        hasher.combine(text)
        hasher.combine(terms)
        hasher.combine(parameters)
    }
}

extension Question {
    /// The test by which a list matches the text itself, if there is a text. It looks in the schema's searched fields,
    /// or else has the matcher look at the title.
    func textTest(matcher: ListMatcher) -> (@Sendable (AnyListItem) -> Bool)? {
        guard !SearchWords.all(in: text).isEmpty else { return nil }
        if let schema = terms?.schema, !schema.searched.isEmpty { return Terms(schema).predicate(searching: text) }
        var pattern = matcher.pattern(for: text)
        if let schema = terms?.schema, schema.hidesID {
            pattern.typesWithHiddenIDs = [ListID.identityType(of: schema.itemType)]
        }
        return { [pattern] in pattern.score(of: $0) { [] } != nil }
    }
}

extension Terms {
    /// The test of the conditions and the scopes, if there are any. It gives `nil` for a row of another type.
    var filterTest: (@Sendable (AnyListItem) -> Bool?)? {
        guard !conditions.isEmpty || !scopes.isEmpty else { return nil }
        let passes = predicate(searching: "")
        return { [schema] in schema.describes($0) ? passes($0) : nil }
    }

    /// Whether a row passes all that can be tested in memory, or is of a type that the terms say nothing of.
    func admits(_ item: AnyListItem) -> Bool {
        guard schema.describes(item) else { return true }
        guard conditions.allSatisfy({ $0.holds(for: item) }) else { return false }
        return scopes.isEmpty || !scopes.canBeTested || scopes.predicate(item)
    }
}
