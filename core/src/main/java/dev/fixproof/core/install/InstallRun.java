package dev.fixproof.core.install;

import dev.fixproof.core.check.Scripts;
import dev.fixproof.core.check.Tail;
import dev.fixproof.core.fault.ErrorCode;
import dev.fixproof.core.fault.FixproofException;
import dev.fixproof.core.kit.Kit;
import dev.fixproof.core.sandbox.Cell;
import dev.fixproof.core.sandbox.CellSpec;
import dev.fixproof.core.sandbox.Command;
import dev.fixproof.core.sandbox.Exit;
import dev.fixproof.core.sandbox.Limit;
import dev.fixproof.core.sandbox.Limits;
import dev.fixproof.core.sandbox.Loopback;
import dev.fixproof.core.tree.Tree;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One run of a kit's {@code install}, in a cell with no flag and no kit.
 *
 * @param failure as words that complete "the install ..."; null if it succeeded
 * @param mayLackFiles true if it might succeed with more of the source
 */
record InstallRun(String log, @Nullable String failure, boolean mayLackFiles) {
    static final long MAX_BYTES = 1L << 30;

    private static final int LEAST_PIDS = 256;
    /** Download caches are dropped: nothing can be fetched later, and they would double the size. */
    private static final String PACK = """
            cd /tmp && rm -rf .npm .cache/pip .cache/uv .cache/yarn .cache/go-build hsperfdata_* node-compile-cache
            cd / && rm -rf app/%s && tar cf - ./app ./tmp
            """.formatted(ClientSettings.FOLDER);
    /** How package managers report a registry in trouble, which the gateway cannot see through TLS. */
    private static final Pattern OUTAGE = Pattern.compile(
            "\\bE(429|5\\d\\d|TIMEDOUT|CONNRESET|IDLETIMEOUT)\\b|(?i:(status( code)?|error|http|got):? (429|5\\d\\d)\\b"
                    + "|\\b(429 too many|500 internal|502 bad gateway|503 service|504 gateway)|too many 5\\d\\d"
                    + "|read timed out|connection reset|socket hang up|PKIX path|certificate.verify.failed"
                    + "|premature end of (content-length|chunk)|remote host terminated the handshake|failed to respond"
                    + "|RemoteDisconnected|IncompleteRead|TLS handshake timeout|spurious network error"
                    + "|self.signed.cert|unable.to.(get|verify).*(issuer|certificate|signature)|unknown authority)");

    /** What is installed lies in memory, so the cell has room for the most that is allowed. */
    static CellSpec cellFor(String tenant, Kit kit, Tree given) {
        Limits usual = kit.limits();
        Limits limits = new Limits(
                usual.memoryBytes() + 2 * MAX_BYTES, Math.max(usual.pids(), LEAST_PIDS), usual.cpus(), MAX_BYTES);
        return new CellSpec(
                tenant,
                kit.image(),
                limits,
                CellSpec.roomFor(given.bytesOnDisk()),
                Map.of(),
                CellSpec.KitPlace.NOWHERE);
    }

    /** Writes a tar of the result to {@code packed}. A registry's trouble is thrown, being no fault of the code. */
    static InstallRun in(
            Cell cell, Kit kit, Kit.Install install, Tree given, InstallSettings settings, OutputStream packed)
            throws IOException {
        Tree authorities = ClientSettings.authorities(settings.certificates());
        if (!cell.app().upload(given.overlay(authorities))) {
            return new InstallRun("", "could not be given its files", false);
        }
        Tail stdout = new Tail();
        Exit exit;
        Gateway gateway = new Gateway(settings);
        try (gateway;
                Loopback.Listener wayOut = cell.loopback().listen(gateway::serve)) {
            Map<String, String> env = ClientSettings.variables(
                    kit.env(), wayOut.port(), !authorities.files().isEmpty());
            exit = cell.app().run(Command.shell(install.run(), env, install.timeout()), stdout);
        }
        String log = stdout.followedBy(exit.stderr());
        if (!exit.succeeded()) {
            // Throws if the relay was lost, which would otherwise pass for the code's own failure.
            cell.app().limitsHit();
            return failed(exit, log, gateway, install.timeout());
        }
        Exit pack = cell.app().run(Command.shell(PACK, Map.of(), install.timeout()), packed, MAX_BYTES);
        if (pack.succeeded()) {
            return new InstallRun(log, null, false);
        }
        boolean tooLarge = pack.limitsHit().contains(Limit.OUTPUT);
        return new InstallRun(
                log + pack.stderr(), tooLarge ? "left more than 1 GiB" : "left files that cannot be read", false);
    }

    static InstallRun failed(Exit exit, String log, Gateway gateway, Duration timeout) {
        Optional<String> refusal = gateway.refusal();
        // Installs often call hosts that they can do without, so a refusal does not explain away a registry that is
        // down.
        if (refusal.isPresent() && gateway.outage().isEmpty()) {
            return new InstallRun(log, "failed because " + refusal.get(), false);
        }
        Optional<String> trouble = Scripts.trouble(exit, timeout);
        Optional<String> outage = gateway.outage()
                .or(() -> log.lines().filter(OUTAGE.asPredicate()).findFirst().map(Tail::lastLine))
                .or(() -> trouble.filter(unused -> exit.limitsHit().contains(Limit.TIME))
                        .map("it "::concat));
        if (outage.isPresent()) {
            throw new FixproofException(
                    ErrorCode.REGISTRY_UNAVAILABLE, "The install could not use its registry: " + outage.get());
        }
        return new InstallRun(
                log,
                trouble.orElse("exited with " + exit.code()),
                exit.limitsHit().isEmpty());
    }
}
