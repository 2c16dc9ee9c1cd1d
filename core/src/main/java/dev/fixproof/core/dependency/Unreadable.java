package dev.fixproof.core.dependency;

/** A manifest or lockfile is not what its name says. It becomes a problem of the {@link Inventory}. */
final class Unreadable extends RuntimeException {
    Unreadable(String why) {
        super(why, null, false, false);
    }
}
