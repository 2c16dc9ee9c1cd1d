package dev.fixproof.api.testing;

/** Makes something for the route walk to ask for by id. The walk finds every implementation by itself. */
public interface Specimen {

    /** The path segment before the id: {@code things} for {@code /api/v1/things/{id}}. */
    String segment();

    /** Returns the id of a new one, in the admin's tenant and, if it can, in the project {@code shop} of the finding. */
    String create(Client admin, String findingPath);

    /** False if it belongs to the tenant as a whole, so that a token limited to another project may see it. */
    default boolean belongsToProject() {
        return true;
    }
}
