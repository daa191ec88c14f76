#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

/// Runs work that blocks on a thread of its own, so that it never holds up Swift's shared pool.
enum OwnerThread {
    private final class Job {
        let body: @Sendable () -> Void

        init(_ body: @escaping @Sendable () -> Void) {
            self.body = body
        }
    }

    static func run<Value: Sendable>(
        _ body: @escaping @Sendable () throws(TerminalError) -> Value
    ) async -> Result<Value, TerminalError> {
        await withCheckedContinuation { continuation in
            let status = detach(Job { continuation.resume(returning: Result(catching: body)) })
            guard status != 0 else { return }
            let error = TerminalError(.system, failing: "cannot start a thread", number: status)
            continuation.resume(returning: .failure(error))
        }
    }

    /// Gives a signal that was held back its usual effect. This returns only if the program handles or ignores it.
    static func deliver(_ number: Int32) {
        raise(number)
    }

    // Safe: the job is retained once here and released once, by the thread or on failure.
    private static func detach(_ job: Job) -> Int32 {
        let argument = Unmanaged.passRetained(job)
        #if canImport(Glibc)
        var thread: pthread_t = 0
        #else
        var thread: pthread_t?
        #endif
        let status = pthread_create(&thread, nil, { OwnerThread.main($0) }, argument.toOpaque())
        if status != 0 { argument.release() }
        return status
    }

    private static func main(_ argument: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
        pthread_detach(pthread_self())
        // The pool's threads block signals, and a new thread inherits that.
        var none = sigset_t()
        sigemptyset(&none)
        pthread_sigmask(SIG_SETMASK, &none, nil)
        argument.map { Unmanaged<Job>.fromOpaque($0).takeRetainedValue() }?.body()
        return nil
    }
}
