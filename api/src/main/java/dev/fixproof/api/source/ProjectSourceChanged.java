package dev.fixproof.api.source;

import dev.fixproof.api.access.Caller;

/** A project has a new default source. Published in that transaction. Findings that pinned the old one keep it. */
public record ProjectSourceChanged(String project, String digest, Caller by) {}
