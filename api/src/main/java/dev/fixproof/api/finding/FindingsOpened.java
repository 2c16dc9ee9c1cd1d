package dev.fixproof.api.finding;

import java.util.List;
import java.util.UUID;

/** Findings are new, or their alerts have returned. Published in the transaction that opened them. */
public record FindingsOpened(String project, List<UUID> ids) {}
