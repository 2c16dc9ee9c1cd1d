package dev.fixproof.api.index;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The Index as it stood at one moment, with what its fixers have said since. A fixer is given its own part alone. */
public record Edition(@JsonUnwrapped Cover cover, List<Standing> items, List<Reply> replies) {

    /** What an edition is of, and when it was frozen. */
    public record Cover(UUID id, @JsonIgnore long seq, String title, IndexQuery scope, Instant createdAt) {}

    /** A fixer's words, exactly as it sent them. */
    public record Reply(String fixer, String text, Instant createdAt) {}
}
