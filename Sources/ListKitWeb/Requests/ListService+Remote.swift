import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension ListService {
    /// Decodes an action from a client, checks that it is allowed, and sends it.
    ///
    /// A delete or a move needs both its kind in `allowed` and the service's own `canDelete` or `canMove`.
    ///
    /// - Parameters:
    ///   - json: The request's body, such as `{"kind": "toggle", "key": "Folder:7"}`.
    ///   - allowed: The kinds that this client may send. By default, those that edit nothing.
    ///   - sizeLimit: The longest body, in bytes.
    /// - Returns: The action that was sent.
    /// - Throws: A `ListRequestError`, and then nothing has changed.
    @discardableResult
    public func send(
        json: some Collection<UInt8>, allowing allowed: Set<ListAction.Kind> = ListAction.Kind.viewing,
        sizeLimit: Int = 16_384
    ) throws(ListRequestError) -> ListAction {
        let action: ListAction = try decode(json, sizeLimit: sizeLimit)
        guard allowed.contains(action.kind) else {
            throw ListRequestError(.forbiddenAction, "The action “\(action.kind)” is not allowed.")
        }
        guard let error = send(action) else { return action }
        switch error.kind {
        case .unknownKey: throw ListRequestError(.unknownKey, error.description)
        case .invalidQuery: throw ListRequestError(error)
        case .invalidAction: throw ListRequestError(.malformedBody, error.description)
        // The other messages name ids, which a client that knows only keys may not be meant to see.
        default: throw ListRequestError(.refusedAction, "The list refused the action “\(action.kind)” (\(error.kind)).")
        }
    }

    /// Decodes a `ListViewState` that a client kept, and restores it. Keys that name no row wait for one to arrive.
    ///
    /// - Parameters:
    ///   - json: The request's body.
    ///   - sizeLimit: The longest body, in bytes.
    /// - Throws: A `ListRequestError`, and then nothing has changed.
    public func restore(json: some Collection<UInt8>, sizeLimit: Int = 1 << 20) throws(ListRequestError) {
        let state: ListViewState = try decode(json, sizeLimit: sizeLimit)
        if let fault = snapshot.faults(inQueryOf: state).first { throw ListRequestError(fault) }
        restore(state)
    }
}

func decode<Value: Decodable>(_ body: some Collection<UInt8>, sizeLimit: Int) throws(ListRequestError) -> Value {
    try ListRequestError.check(sizeOf: body, limit: sizeLimit)
    do {
        return try JSONDecoder().decodeShallow(Value.self, from: body)
    } catch let error as ListError {
        throw ListRequestError(error.kind == .unknownVersion ? .unknownVersion : .unknownAction, error.description)
    } catch {
        throw ListRequestError(.malformedBody, ListFailure(error).message)
    }
}
