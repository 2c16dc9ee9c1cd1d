package dev.fixproof.api.problem;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A reason not to start, which is the operator's to mend. It is reported without a stack trace. */
public final class Misconfiguration extends RuntimeException {
    private final String remedy;

    public Misconfiguration(String what, String remedy) {
        super(what);
        this.remedy = remedy;
    }

    static final class Report extends AbstractFailureAnalyzer<Misconfiguration> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, Misconfiguration cause) {
            return new FailureAnalysis(cause.getMessage(), cause.remedy, cause);
        }
    }
}
