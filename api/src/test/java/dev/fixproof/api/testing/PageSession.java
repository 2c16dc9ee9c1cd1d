package dev.fixproof.api.testing;

/** Lets the route walk visit pages, which know a caller by a session. The walk finds the implementation by itself. */
public interface PageSession {

    /** A client that is signed in with the tenant, role and projects of this token, and passes the CSRF check. */
    Client signIn(Client token);
}
