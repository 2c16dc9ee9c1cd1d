package dev.fixproof.api.hotspot;

import java.time.LocalDate;

/**
 * A file that has had findings.
 *
 * @param score orders files by how likely their next finding is; it is no probability
 * @param recentFindings those of the last 90 days
 */
public record Hotspot(String path, double score, long findings, long recentFindings, LocalDate lastFoundOn) {}
