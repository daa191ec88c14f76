// The scalars that renderers must not pass on as they are. Both are inlined, as they are asked of every scalar.
extension Unicode.Scalar {
    /// Whether it acts on the text around it: a control character, a line or paragraph separator, or a bidirectional
    /// embedding, override or isolate.
    @inlinable package var isControlling: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }

    /// Whether it is controlling, or is a direction mark. A page isolates each title, so a mark is harmless there and
    /// right-to-left text needs it. On a plain line it reorders what stands beside it.
    @inlinable package var isUnsafeInALine: Bool {
        isControlling || value == 0x61C || value == 0x200E || value == 0x200F
    }
}
