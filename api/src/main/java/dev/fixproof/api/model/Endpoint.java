package dev.fixproof.api.model;

import dev.fixproof.api.destination.Call;
import org.jspecify.annotations.Nullable;

/** A model that somebody configured. There is no default one. */
record Endpoint(
        Call.ChosenBy chosenBy,
        String baseUrl,
        String model,
        @Nullable String apiKey,
        @Nullable Price price) {
    @Override
    public String toString() {
        return model;
    }
}
