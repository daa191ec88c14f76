extension ValuePublisher {
    /// Publishes the values of both publishers as they come, and finishes when both have.
    public func merge(with other: some ValuePublisher<Output>) -> AnyValuePublisher<Output> {
        let inputs = [publisher, other.publisher]
        return AnyValuePublisher { observer in
            let junction = Junction<Output?>(pace: observer.pace)
            let unfinished = Serial(inputs.count)
            let token = junction.start { event in
                if let value = event { return observer.send(value) }
                unfinished.state -= 1
                guard unfinished.state == 0 else { return }
                junction.stop()
                observer.finish()
            }
            for input in inputs { junction.connect(input, as: { .some($0) }, end: .none) }
            return token
        }
    }

    /// Publishes the latest value of each publisher whenever either sends, once both have sent.
    /// It finishes when both have.
    public func combineLatest<Other: Sendable>(
        _ other: some ValuePublisher<Other>
    ) -> AnyValuePublisher<(Output, Other)> {
        typealias Pair = (Output?, Other?)
        let firsts: AnyValuePublisher<Pair> = map { (.some($0), .none) }
        let seconds: AnyValuePublisher<Pair> = other.map { (.none, .some($0)) }
        return firsts.merge(with: seconds).compactMap(state: Pair(.none, .none)) { latest, half in
            if let first = half.0 { latest.0 = .some(first) }
            if let second = half.1 { latest.1 = .some(second) }
            guard case (let first?, let second?) = latest else { return nil }
            return (first, second)
        }
    }
}
