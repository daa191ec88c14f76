import ListKit

extension PageRequest {
    /// Such as `page 40 under src for 'swift'`. A race's events are named with it, so stored orders depend on it.
    var summary: String {
        let page = cursor.map { "\(direction == .backward ? "previous " : "")page \($0)" } ?? "first page"
        return page + (parent.map { " under \($0.title.asTranscriptText)" } ?? "")
            + (question.text.isEmpty ? "" : " for '\(question.text.asTranscriptText)'")
    }
}
