package dev.fixproof.core.fault;

/** The stable code of a fault, which says whose problem it is. */
public enum ErrorCode {
    INVALID_KIT(Blame.INPUT),
    INVALID_SOURCE(Blame.INPUT),
    INVALID_ARCHIVE(Blame.INPUT),
    INVALID_REPORT(Blame.INPUT),
    INVALID_INPUT(Blame.INPUT),
    UNSAFE_PATH(Blame.INPUT),
    TOO_LARGE(Blame.INPUT),

    ENGINE_UNAVAILABLE(Blame.INFRASTRUCTURE),
    IMAGE_UNAVAILABLE(Blame.INFRASTRUCTURE),
    CONTAINER_LOST(Blame.INFRASTRUCTURE),
    REGISTRY_UNAVAILABLE(Blame.INFRASTRUCTURE),
    SERVICE_FAILED(Blame.INFRASTRUCTURE),
    BASELINE_UNSTABLE(Blame.INFRASTRUCTURE),
    CANCELLED(Blame.INFRASTRUCTURE),
    INTERNAL(Blame.INFRASTRUCTURE);

    /** Input faults are the caller's to mend. Infrastructure faults are retried, and say nothing of a patch. */
    public enum Blame {
        INPUT,
        INFRASTRUCTURE
    }

    private final Blame blame;

    ErrorCode(Blame blame) {
        this.blame = blame;
    }

    public Blame blame() {
        return blame;
    }
}
