package dev.fixproof.core.report;

import java.util.List;
import java.util.function.Consumer;

/** Reads one format. Keys come in any order, so a reader first gathers whatever its results refer to. */
interface FormatReader {

    /** Streams the results, the same ones on every call. */
    void read(Consumer<Draft> drafts);

    List<Scan> scans();
}
