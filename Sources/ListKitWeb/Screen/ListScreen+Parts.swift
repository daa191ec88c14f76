extension ListScreen {
    /// The part of an error that the host chose to reveal.
    public struct Failure: Sendable, Equatable {
        /// What to show a person.
        public let message: String
        /// A name for programs to act on.
        public internal(set) var code: String?
        /// Whether asking again may help.
        public internal(set) var isRetryable: Bool = false
        /// How many seconds to wait before asking again.
        public internal(set) var retryAfter: Int?

        var value: JSON {
            JSON([
                "message": .string(message), "code": code.map(JSON.string), "retryable": .flag(isRetryable),
                "retryAfter": retryAfter.map(JSON.init),
            ])
        }
    }

    /// How one kind of load stands.
    public struct Status: Sendable, Equatable {
        /// Whether a request is in flight.
        public internal(set) var isLoading: Bool = false
        /// Why the last request failed.
        public internal(set) var error: Failure?
        /// Whether there is more to ask for.
        public internal(set) var hasMore: Bool = false

        var value: JSON {
            JSON(["loading": .flag(isLoading), "error": error?.value, "hasMore": .flag(hasMore)])
        }
    }

    /// The loads of the level on screen.
    public struct Statuses: Sendable, Equatable {
        /// Loading from the start.
        public internal(set) var refresh: Status = Status()
        /// Loading the next page.
        public internal(set) var append: Status = Status()
        /// Loading the previous page.
        public internal(set) var prepend: Status = Status()

        var value: JSON {
            JSON(["refresh": refresh.value, "append": append.value, "prepend": prepend.value])
        }
    }

    /// Ways to the pages on either side.
    public struct Neighbours: Sendable, Equatable {
        /// The page after this one, if there is one.
        public let next: String?
        /// The page before this one, if the source can go back.
        public let previous: String?
        /// The first page. Only the links of a source with a schema have it.
        public internal(set) var first: String?
        /// The last page, on the same terms.
        public internal(set) var last: String?

        var value: JSON {
            JSON([
                "next": next.map(JSON.string), "previous": previous.map(JSON.string), "first": first.map(JSON.string),
                "last": last.map(JSON.string),
            ])
        }
    }

    /// Where the reader has drilled to.
    public struct Header: Sendable, Equatable {
        /// One node on the way down.
        public struct Level: Sendable, Equatable {
            /// The node's key.
            public let key: String
            /// The node's title.
            public let title: String
        }

        /// The title of the node whose children are on screen; none at the top level.
        public let title: String?
        /// The nodes from the top down to that one. Of a longer path, only the last 64.
        public let path: [Level]
        /// Whether the `back` action does anything.
        public let canGoBack: Bool
        /// Whether the `forward` action does anything.
        public let canGoForward: Bool

        static let pathLimit: Int = 64

        var value: JSON {
            JSON([
                "title": title.map(JSON.string),
                "path": .array(path.map { JSON(["key": .string($0.key), "title": .string($0.title)]) }),
                "canGoBack": .flag(canGoBack), "canGoForward": .flag(canGoForward),
            ])
        }
    }
}
