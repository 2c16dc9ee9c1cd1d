package dev.fixproof.core.report;

/** A finding from an earlier scan, which an alert with the same fingerprint may turn out to be. */
public interface Earlier {

    int occurrence();

    /** Its last known line, or 0. */
    int line();

    boolean open();
}
