package dev.fixproof.cli.proof;

import static dev.fixproof.cli.client.ApiClient.path;

import dev.fixproof.cli.client.ApiClient;
import dev.fixproof.cli.shell.ExitHook;
import dev.fixproof.cli.terminal.Line;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.json.Json;
import dev.fixproof.core.json.Words;
import dev.fixproof.core.proof.Progress;
import dev.fixproof.core.proof.Proof;
import dev.fixproof.core.proof.Reason;
import dev.fixproof.core.tree.TreeFile;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** Submits patches to a server and waits for them. Those still running when it closes, or on Ctrl-C, are cancelled. */
public final class Verifications implements AutoCloseable {
    private final ApiClient api;
    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final ExitHook canceller;

    public Verifications(ApiClient api) {
        this.api = api;
        this.canceller = new ExitHook(this::cancelRunning);
    }

    /**
     * Returns the verification once it has ended.
     *
     * @param details more fields of the request, such as {@code fixer} and {@code usage}
     */
    public JsonNode submit(String finding, TreeFile patch, Map<String, Object> details, Progress progress) {
        Map<String, Object> body = new HashMap<>(details);
        body.put("patchBase64", Base64.getEncoder().encodeToString(patch.bytes()));
        JsonNode verification = api.post(path("/findings/{}/patches", finding), body);
        String id = verification.path("id").asString();
        running.add(id);
        while (!verification.hasNonNull("outcome")) {
            for (Progress.Side side : Progress.Side.values()) {
                Words.parse(
                                Progress.Step.class,
                                verification
                                        .path("progress")
                                        .path(Words.of(side))
                                        .asString(""))
                        .ifPresent(step -> progress.step(side, step));
            }
            verification = api.get(path("/verifications/{}?wait=1", id));
        }
        running.remove(id);
        return verification;
    }

    /** The proof of a verification that has ended. Only an admin or an engineer is sent its evidence. */
    public static Proof proofIn(JsonNode verification) {
        return verification.hasNonNull("proof")
                ? Json.mapper().treeToValue(verification.path("proof"), Proof.class)
                : BareProof.of(verification);
    }

    /** A verification that has ended, for a person. */
    public static List<Line> lines(String name, JsonNode verification, boolean verbose) {
        Proof proof = proofIn(verification);
        List<Line> lines = new ArrayList<>(ProofPrinter.lines(name, proof, verbose));
        if (proof.evidence() == null && (verbose || proof.reasons().contains(Reason.TARGET_BROKEN))) {
            lines.addAll(ProofPrinter.log(
                    "End of the patched build's log",
                    verification.path("buildLog").asString(""),
                    verbose));
        }
        return lines;
    }

    @Override
    public void close() {
        canceller.close();
    }

    private void cancelRunning() {
        for (String id : running) {
            try {
                api.post(path("/verifications/{}/cancel", id), Map.of());
            } catch (FixproofException endedOrOutOfReach) {
                // The proof then runs to its end on the server, which harms nobody.
            }
        }
    }
}
