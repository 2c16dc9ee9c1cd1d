package dev.fixproof.api.page;

/** A state, in words and in a tone. */
public record Badge(Tone tone, String label) {}
