#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

/// Knows whether this thread is inside a commit, where editing any service could deadlock.
enum CommitGuard {
    private static let key: pthread_key_t = {
        var key = pthread_key_t()
        pthread_key_create(&key, nil)
        return key
    }()

    static func enter() {
        guard pthread_getspecific(key) == nil else {
            fatalError(
                """
                A ListService was edited from inside a commit: a batch, a predicate, a comparator or a matcher. \
                Code there may only read. In a batch, edit the list that the batch is given.
                """)
        }
        // Safe: the pointer is only a flag, and is never followed.
        pthread_setspecific(key, UnsafeRawPointer(bitPattern: 1))
    }

    static func leave() {
        pthread_setspecific(key, nil)
    }
}
